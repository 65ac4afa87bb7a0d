#pragma once

#include "driver/steps/compilation.hpp"

namespace nvcc_shim {

// nvcc's, when any step fails under --threads.
inline constexpr int parallel_failure_status = 255;

// Does what nvcc would, with its steps overlapped or reused. `log` gets each step's time. Throws
// Error if it cannot go on for a reason of its own; the call then belongs to nvcc.
Exit run_steps(Context& context, const Compilation& compilation, const OutputSink& show,
               Strings& log);

}  // namespace nvcc_shim
