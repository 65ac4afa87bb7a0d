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

// Below, `program` may name a build's program, whose Python environment then counts as active.

// The first on PATH, else CUDA_HOME's or CUDA_PATH's. Else one in the usual places: that which
// suits the active PyTorch, or the newest.
std::optional<Toolkit> find_toolkit(const Prober& prober, const std::string& program = {});

// Every toolkit that any of those would find, each once, newest first.
std::vector<Toolkit> installed_toolkits(const Prober& prober, const std::string& program = {});

// The CUDA that the active PyTorch was built with. Nothing if it has none.
std::optional<Release> pytorch_release(const Machine& machine, const std::string& program);

// That release, else the first with its major version: PyTorch's builder refuses any other.
std::optional<Toolkit> toolkit_for_pytorch(const std::vector<Toolkit>& toolkits, Release release);

// Where find_toolkit looks, for a message.
std::string searched_places(const Machine& machine);

}  // namespace nvcc_shim
