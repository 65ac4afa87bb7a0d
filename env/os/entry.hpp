#pragma once

#include "env/os/machine.hpp"

namespace nvcc_shim {

// Each executable defines this. The platform's entry point calls it with the arguments after the
// program's name, and ends the process the way the result says.
Exit program_main(Machine& machine, const Strings& arguments);

// Printed when an exception leaves program_main.
inline constexpr const char* internal_error_format = "nvcc-shim : error NVS1000: %s\n";

}  // namespace nvcc_shim
