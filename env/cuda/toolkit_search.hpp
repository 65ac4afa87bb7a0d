#pragma once

#include "env/cuda/toolkit.hpp"

namespace nvcc_shim {

inline constexpr std::array<const char*, 2> home_variables{"CUDA_HOME", "CUDA_PATH"};

// The toolkit at `place`: an nvcc, its folder, or a toolkit's top folder. Nothing if there is none,
// or if it is a shim or a compiler cache's link. A view stands for the toolkit behind it.
std::optional<Toolkit> toolkit_at(const Prober& prober, const std::string& place);

std::optional<Toolkit> toolkit_on_path(const Prober& prober);

// ccache, if the first nvcc on PATH besides this program is a link to it. Otherwise empty.
std::string ccache_on_path(const Machine& machine);

// The first on PATH, else CUDA_HOME's, CUDA_PATH's, or the newest in the usual places.
std::optional<Toolkit> find_toolkit(const Prober& prober);

// Every toolkit that any of those would find, each once, newest first.
std::vector<Toolkit> installed_toolkits(const Prober& prober);

// Where find_toolkit looks, for a message.
std::string searched_places(const Machine& machine);

}  // namespace nvcc_shim
