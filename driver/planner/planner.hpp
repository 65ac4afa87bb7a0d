// Planning runs cached probes and reserves the temp directory. It creates nothing else.
#pragma once

#include "driver/plan/plan.hpp"

namespace nvcc_shim {

// Finds nvcc and reads the command, once: an options file may be a pipe. A command that we cannot
// read is left to nvcc. Throws FatalError if it must not be run.
Plan original_plan(Context& context, const Strings& arguments);

// For a GCC or a Clang that a build under `run` has started.
Plan host_plan(Context& context, Command compiler);

// Each repair edits a copy. One that throws is skipped and the others still apply. FatalError
// propagates.
Plan repaired_plan(Context& context, Plan plan);

}  // namespace nvcc_shim
