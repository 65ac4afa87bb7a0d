// Where nvcc keeps its temp files, and whether it can.
#pragma once

#include "env/os/machine.hpp"

namespace nvcc_shim {

// Whether nvcc can put the path, unquoted, into any of its shell commands.
bool is_plain_path(Os os, std::string_view path);

// The one that nvcc uses under those variables.
std::string temp_directory_in(const Environment& environment, Os os);

// Why nvcc cannot be trusted with `directory` for its temp files, as a predicate: "is full".
std::optional<std::string> temp_directory_problem(const Machine& machine,
                                                  const std::string& directory);

void set_temp_directory(Environment& environment, Os os, const std::string& directory);

}  // namespace nvcc_shim
