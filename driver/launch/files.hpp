#pragma once

#include <expected>

#include "driver/plan/plan.hpp"

namespace nvcc_shim {

// Stops at the first that cannot be created, and gives its path.
std::expected<void, std::string> create_files(Machine& machine, const PlannedFiles& files);

}  // namespace nvcc_shim
