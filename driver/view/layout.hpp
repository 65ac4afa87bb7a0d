#pragma once

#include <map>

#include "env/cuda/toolkit.hpp"

namespace nvcc_shim {

// The links of a view: each one's path inside the view, with forward slashes, and its target.
using ViewLinks = std::map<std::string, std::string>;

// Whatever the toolkit's layout, the view has NVIDIA's: bin, include, lib64 and nvvm.
ViewLinks view_links(const Machine& machine, const Toolkit& toolkit, const std::string& view);

}  // namespace nvcc_shim
