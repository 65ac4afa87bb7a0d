#pragma once

#include "driver/targets/target.hpp"
#include "env/cuda/toolkit.hpp"

namespace nvcc_shim {

enum class SupportLevel { good, deprecated, removed, too_new, invalid };

// How well one toolkit supports each target.
class Support {
 public:
  // The toolkit must list at least one target.
  explicit Support(const Toolkit& toolkit);

  SupportLevel level(const Target& target) const;
  SupportLevel level(int gpu) const { return level(Target{.number = gpu}); }

  // Supported without deprecation, ascending.
  const std::vector<int>& good() const { return good_; }
  int lowest_good() const { return good_.front(); }
  // The newest supported number that is not above `number`, or else the oldest. A Jetson's stands
  // for no other.
  int at_most(int number) const;
  // The name by which this toolkit knows a renamed target; any other comes back unchanged.
  Target current_name(Target target) const;

 private:
  const Toolkit& toolkit_;
  std::vector<int> numbers_;
  std::vector<int> good_;
};

}  // namespace nvcc_shim
