#pragma once

#include "driver/plan/plan.hpp"

namespace nvcc_shim {

// For a call through a view. Puts the toolkit's own folders in the place of the view's, which would
// otherwise end up in line information, dependency files and runpaths.
void leave_view(Context& context, Plan& plan);

}  // namespace nvcc_shim
