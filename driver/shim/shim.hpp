#pragma once

#include "env/os/machine.hpp"

namespace nvcc_shim {

// One call from start to end: settings, plan, launch, closing line.
Exit run_as_nvcc(Machine& machine, const Strings& arguments);

}  // namespace nvcc_shim
