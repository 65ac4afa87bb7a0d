// How a call's host compiler is chosen and set up, for the repairs that depend on it.
#pragma once

#include "driver/repairs/repairs.hpp"
#include "env/gcc/compile_test.hpp"

namespace nvcc_shim {

// The compiler that the call would compile with now. Its program is empty if there is none.
Compiler compiler_in_effect(const RepairContext& call);

// The flags and folders of the call that decide whether a compiler works.
CompileTest compile_test_for(const RepairContext& call);

CompileTestResult test_compiler_in_effect(const RepairContext& call);

}  // namespace nvcc_shim
