#pragma once

#include "driver/plan/context.hpp"

namespace nvcc_shim {

// Appends the lines to the file that the `log` setting names, in one write, so that concurrent
// calls do not interleave. A log that cannot be written gets a warning and does not stop the build.
void append_to_log(Context& context, const Strings& lines);

}  // namespace nvcc_shim
