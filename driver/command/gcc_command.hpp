// A command of GCC or Clang, as far as it has the same options as nvcc.
#pragma once

#include "driver/command/command_line.hpp"

namespace nvcc_shim {

// Any other word is kept as an unknown option or an operand, so `words()` gives them all back.
CommandLine parse_gcc_command(const Strings& words);

}  // namespace nvcc_shim
