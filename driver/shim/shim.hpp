#pragma once

#include "driver/plan/context.hpp"

namespace nvcc_shim {

// One call from start to end: settings, plan, launch, closing line.
Exit run_as_nvcc(Machine& machine, const Strings& arguments);

// Appends the lines to the file that the `log` setting names, in one write, so that concurrent
// calls do not interleave. A log that cannot be written gets a warning and does not stop the build.
void append_to_log(Context& context, const Strings& lines);

}  // namespace nvcc_shim
