// Build tools do not know our settings, so changing one rebuilds nothing. The state directory lists
// what was compiled in each tree, under which result of the settings, so that the user can be told.
#pragma once

#include "driver/plan/plan.hpp"

namespace nvcc_shim {

// The file that lists the call's objects. Empty if they need not be listed.
std::string tree_record_for(Context& context, const Plan& original, const Plan& repaired);

struct BuildTree {
  Machine& machine;
  std::string record;
  Strings outputs;

  // A warning if objects that asked for the same targets in this folder got others, or another
  // toolkit.
  Findings check() const;
  // After the call has succeeded.
  void record_outputs() const;
};

}  // namespace nvcc_shim
