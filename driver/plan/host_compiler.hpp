// Which host compiler nvcc runs: the one that -ccbin names, else NVCC_CCBIN's, else its default. A
// site's nvcc script may choose too.
#pragma once

#include "driver/plan/plan.hpp"
#include "env/gcc/compiler.hpp"

namespace nvcc_shim {

inline constexpr const char* ccbin_variable = "NVCC_CCBIN";

// As the user wrote it. Nothing if nvcc will use its default.
std::optional<std::string> requested_compiler(Context& context, const Plan& plan);

// The program that compiles; on Windows it may be its folder, and need not exist. Nothing if none
// is found.
std::optional<std::string> find_host_compiler(Context& context, const Plan& plan);
// The same on Linux, described. Its program is empty if there is none.
Compiler describe_host_compiler(Context& context, const Plan& plan);
// The program that links, on Linux.
std::optional<std::string> find_host_linker(Context& context, const Plan& plan);

}  // namespace nvcc_shim
