// ccache or sccache, beneath the shim or above it.
#pragma once

#include "driver/plan/plan.hpp"

namespace nvcc_shim {

// Runs a compile under the cache beneath, and lets either cache see all that affects the output.
// Throws FatalError if the `launcher` setting's program is missing.
void serve_caches(Context& context, Plan& plan);

// Whether settings or variables make the shim build something that the real nvcc's arguments do not
// show.
bool has_hidden_inputs(const Context& context);

// Everything besides the command line that decides what the shim builds, for a cache above it.
std::string fingerprint(Context& context);

}  // namespace nvcc_shim
