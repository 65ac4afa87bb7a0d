#pragma once

#include "env/gcc/compiler.hpp"

namespace nvcc_shim {

// These name the user's preferred compilers, best first.
inline constexpr std::array preferred_compiler_variables{"CUDAHOSTCXX", "CXX"};

// The folders that may hold compilers. Their stamps tell when one is installed or removed.
Strings compiler_directories(const Machine& machine, const Environment& environment);

// Every C++ compiler that runs, each once, in the order we prefer them: the variables', then GCC
// and Clang, each newest first.
std::vector<Compiler> installed_compilers(const Prober& prober, const Environment& environment);

}  // namespace nvcc_shim
