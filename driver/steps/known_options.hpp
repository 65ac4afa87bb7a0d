#pragma once

#include "driver/steps/graph.hpp"

namespace nvcc_shim {

// Throws Error for an option that is not known to leave a step of that kind reading only its inputs
// and writing only its outputs, whatever they are named.
void check_options(Step::Kind kind, const Strings& words);

}  // namespace nvcc_shim
