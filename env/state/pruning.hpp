#pragma once

#include "env/os/machine.hpp"

namespace nvcc_shim {

inline constexpr std::chrono::seconds state_lifetime = std::chrono::days(30);
inline constexpr std::size_t max_state_files = 1000;

// Removes what is older than that from the state directory, and the oldest files past that count.
void prune_state(Machine& machine, const std::string& directory);

}  // namespace nvcc_shim
