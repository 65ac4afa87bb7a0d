// ccache or sccache beneath the shim.
#pragma once

#include "driver/plan/plan.hpp"

namespace nvcc_shim {

// Runs a compile under the `launcher` setting's program, which must see all that affects the
// output. Throws FatalError if that program is missing.
void add_launcher(Context& context, Plan& plan);

// Everything besides the command line that decides what the shim builds, for a cache above it.
std::string fingerprint(Context& context);

}  // namespace nvcc_shim
