// What CUDA 12 and 13 removed or changed, and what to use instead.
#pragma once

#include <span>

#include "env/cuda/releases.hpp"

namespace nvcc_shim {

struct RemovedApi {
  std::string_view pattern;  // in the line of the compiler's error
  std::string_view name;     // empty if it is the pattern
  Release since;
  std::string_view replacement;
};

std::span<const RemovedApi> removed_apis();

}  // namespace nvcc_shim
