#pragma once

#include "env/base/text.hpp"

namespace nvcc_shim {

// As the `disable` setting, `plan` and the log spell them.
inline constexpr auto repair_names = std::to_array<std::string_view>(
    {"repeats",   "flags",    "commas",    "language", "lambdas",  "targets", "temp",
     "variables", "layout",   "libraries", "autorun",  "compiler", "lto",     "isystem",
     "glibc",     "includes", "compat",    "paths",    "threads",  "steps"});

// A name that is not in the list does not compile.
struct RepairName {
  consteval RepairName(const char* name) : text(*std::ranges::find(repair_names, name)) {}

  std::string_view text;
};

}  // namespace nvcc_shim
