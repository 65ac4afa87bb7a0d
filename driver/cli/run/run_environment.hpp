#pragma once

#include "driver/plan/context.hpp"

namespace nvcc_shim {

// Our environment, with every way of finding a toolkit leading to a view of that same toolkit.
// Build trees remember the views' paths, so they are made with the user's data and not in the
// cache.
Environment environment_with_views(Context& context);

}  // namespace nvcc_shim
