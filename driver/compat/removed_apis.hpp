// What CUDA has removed or changed, what to use instead, and how the `compat` repair restores it.
// docs/removed-names.md has the same rows.
#pragma once

#include <span>

#include "env/cuda/releases.hpp"

namespace nvcc_shim {

enum class RestoredBy {
  nothing,  // it cannot be had exactly
  header,   // `code` names one of ours
  macro,    // `code` is its definition, which may start with the parameters (a, b)
  file,     // a header of that name; `code` names the one that it includes
};

struct RemovedApi {
  // Between spaces, with their namespace or struct. One that ends with * means all that start so.
  std::string_view names;
  Release since;
  std::string_view replacement;
  RestoredBy restored_by = RestoredBy::nothing;
  std::string_view code{};
  // The function is still there, with other parameters.
  bool is_changed = false;
  // Shows the cause in an error that has none of the names, and what a message then calls it.
  std::string_view pattern{};
  std::string_view subject{};
};

std::span<const RemovedApi> removed_apis();

inline constexpr std::string_view device_fields_header = "device_fields.h";

}  // namespace nvcc_shim
