#pragma once

#include "driver/repairs/repairs.hpp"
#include "env/msvc/visual_studio.hpp"

namespace nvcc_shim {

// The cl.exe that the call asks for, or a replacement if that cannot work. Nothing for a compiler
// that we do not recognise, and where none is installed.
std::optional<Msvc> choose_msvc(RepairContext& call);

}  // namespace nvcc_shim
