#pragma once

#include "env/cuda/toolkit.hpp"

namespace nvcc_shim {

// Makes the absolute path `view` a view of the toolkit, or brings a view up to date. The user's own
// settings and files in it stay, and nothing is written or removed through a link. Throws
// FatalError for a folder that holds something else. Returns the links that this system could not
// make.
Strings make_view(Machine& machine, const Toolkit& toolkit, const std::string& shim,
                  const std::string& view);

}  // namespace nvcc_shim
