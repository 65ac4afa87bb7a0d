// The target rules: one pure function from the requested targets to the built ones.
#pragma once

#include <functional>

#include "driver/targets/support.hpp"

namespace nvcc_shim {

struct TargetPolicy {
  enum class Deprecated { automatic, drop, keep };

  Deprecated deprecated = Deprecated::keep;
  bool local_only = false;
  bool too_new_as_ptx = false;

  bool operator==(const TargetPolicy&) const = default;
};

struct TargetRequest {
  enum class Keyword { none, all, native };  // a word in -arch; `all` includes all-major

  Gencodes gencodes{};
  Keyword keyword = Keyword::none;
  bool is_single = false;       // -ptx and -cubin take one target and are never widened
  bool is_lto_compile = false;  // takes one -arch and no -gencode
};

struct TargetMapping {
  // What replaces each requested gencode, in order.
  std::vector<Gencodes> replacements{};
  bool replaces_keyword = false;
  Gencodes additions{};  // where no requested gencode has a place for them
  // Set instead of the above: a GPU that the request served and this toolkit cannot.
  int unsupported_gpu = 0;

  Gencodes all() const;
};

// The GPUs that must run the result. Called only when a decision depends on them.
using GpuLookup = std::function<std::vector<int>()>;

TargetMapping map_targets(const TargetRequest& request, const Support& support,
                          const TargetPolicy& policy, const GpuLookup& find_gpus);

// Its `targets = local` rule: keeps the one cubin that each GPU would load, and builds one for a
// GPU that has none.
void narrow_to_gpus(TargetMapping& mapping, const Support& support, const std::vector<int>& gpus);

}  // namespace nvcc_shim
