#pragma once

#include "env/os/machine.hpp"

namespace nvcc_shim {

inline constexpr std::chrono::seconds state_lifetime = std::chrono::days(30);
inline constexpr std::size_t max_state_files = 1000;

// Removes our files that have outlived the lifetime, and the oldest past either limit.
void prune_directory(Machine& machine, const std::string& directory,
                     bool (*is_ours)(std::string_view name), std::size_t max_files,
                     std::uint64_t max_bytes);
// The same for the probe cache.
void prune_state(Machine& machine, const std::string& directory);

}  // namespace nvcc_shim
