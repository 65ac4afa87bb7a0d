// The `cuda` setting holds for headers and libraries too, whichever toolkit's a build names.
#pragma once

#include "driver/plan/plan.hpp"

namespace nvcc_shim {

// Linux. Does nothing without that setting.
void use_chosen_toolkit(Context& context, Plan& plan);

// The same for the entries of one variable.
void use_chosen_toolkit(Context& context, Environment& environment, std::string_view variable);

}  // namespace nvcc_shim
