// How each shell sets a variable, so that any value stays text.
#pragma once

#include "env/os/machine.hpp"

namespace nvcc_shim {

struct Shell {
  std::string_view names;  // between spaces
  // No value unsets the variable. Throws Error for one that this shell cannot be given.
  std::string (*assignment)(const Machine& machine, const std::string& name,
                            const std::optional<std::string>& value);
  bool reads_code_page = false;  // and not UTF-8
};

// Throws Error if there is none.
Shell shell_named(const std::string& name);

// The name of the shell that started us, as far as that can be told.
std::string calling_shell(const Machine& machine);

}  // namespace nvcc_shim
