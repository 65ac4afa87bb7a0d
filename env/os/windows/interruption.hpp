// Turns Ctrl-C and its relatives into an event, so that we clean up before ending.
#pragma once

#include "env/os/windows/win32.hpp"

namespace nvcc_shim::interruption {

// The first call starts watching. Make it before creating anything that needs cleaning up.
HANDLE event();
void throw_if_raised();

}  // namespace nvcc_shim::interruption
