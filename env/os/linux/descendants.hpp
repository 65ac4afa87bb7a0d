#pragma once

#include "env/os/machine.hpp"

namespace nvcc_shim {

// Sends `signal` to every process below us, kills those still alive after a short grace period, and
// waits for them. Daemons that left our process group, such as sccache's server, are left running.
void end_descendants(const Machine& machine, int signal);

}  // namespace nvcc_shim
