#pragma once

#include "env/os/machine.hpp"

namespace nvcc_shim {

// Lowers the figures to the limits of our control group and of each group above it, version 1 or 2.
Capacity within_cgroup_limits(const Machine& machine, Capacity capacity);

}  // namespace nvcc_shim
