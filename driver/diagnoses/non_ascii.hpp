#pragma once

#include "driver/diagnoses/rules.hpp"

namespace nvcc_shim {

// For a log whose nvcc command, or whose complaint about a file, has a Windows path that is not
// ASCII.
Diagnosis explain_non_ascii_path(const Failure& failure);

}  // namespace nvcc_shim
