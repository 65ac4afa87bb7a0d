// Where this user's files belong. Each is empty if the environment does not say.
#pragma once

#include "env/os/machine.hpp"

namespace nvcc_shim {

std::string user_settings_directory(const Machine& machine);
std::string user_cache_directory(const Machine& machine);
// For what must survive a cleared cache.
std::string user_data_directory(const Machine& machine);

// On Windows, its own folder.
std::string windows_directory(const Machine& machine);

}  // namespace nvcc_shim
