#pragma once

#include "driver/repairs/repairs.hpp"
#include "env/gcc/wrapper_flags.hpp"

namespace nvcc_shim {

struct Replacement {
  Compiler compiler;
  WrapperFlags flags;  // that the broken one added
  bool must_link;      // because only its own runtime library fits its objects
};

// The best installed compiler that works and builds what `broken` would have built. Otherwise the
// reason why there can be none, or an empty text if none is installed.
std::expected<Replacement, std::string> choose_replacement(const RepairContext& call,
                                                           const Compiler& broken);

}  // namespace nvcc_shim
