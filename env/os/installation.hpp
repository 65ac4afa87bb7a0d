#pragma once

#include "env/os/machine.hpp"

namespace nvcc_shim {

// Below the prefix. It is outside bin/, where it would overwrite or shadow a real nvcc.
inline constexpr std::string_view installed_shim = "libexec/nvcc-shim/nvcc";

// The top folder of the installation or build tree that this executable belongs to. For a wheel,
// that is its Python environment.
std::string own_prefix(const Machine& machine);

}  // namespace nvcc_shim
