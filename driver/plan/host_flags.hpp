// What a call tells its host compiler, on Linux.
#pragma once

#include "driver/plan/plan.hpp"
#include "env/gcc/compile_test.hpp"

namespace nvcc_shim {

// The words of -Xcompiler and of forwarded options, and of the @files among them.
Strings host_flags(const Machine& machine, const CommandLine& command_line);

// The flags and folders of the call that decide whether a compiler works. It refers to the plan.
CompileTest compile_test_for(Context& context, const Plan& plan, const CommandLine& command_line);

inline bool is_lto_flag(std::string_view word) {
  return word == "-flto" || word.starts_with("-flto=");
}
// Whether those flags end up asking for link-time optimisation.
bool asks_for_lto(const Strings& flags);

}  // namespace nvcc_shim
