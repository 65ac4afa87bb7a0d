#include "driver/targets/support.hpp"

namespace nvcc_shim {

Support::Support(const Toolkit& toolkit) : toolkit_(toolkit) {
  for (const auto& version : toolkit.targets) {
    for (const int number : numbers_in(version)) append_unique(numbers_, number);
  }
  std::ranges::sort(numbers_);
  good_ = numbers_;
  std::erase_if(good_, [&](int number) { return has(toolkit.deprecated, number); });
  if (good_.empty()) good_ = numbers_;
}

SupportLevel Support::level(const Target& target) const {
  if (has(toolkit_.targets, target.version())) {
    return has(good_, target.number) ? SupportLevel::good : SupportLevel::deprecated;
  }
  const auto first = first_release_with(target);
  if (!first) return SupportLevel::invalid;
  return *first > toolkit_.release ? SupportLevel::too_new : SupportLevel::removed;
}

int Support::at_most(int number) const {
  const auto found = std::ranges::find_last_if(
      numbers_, [&](int one) { return one == number || (one < number && !is_jetson(one)); });
  return found.empty() ? numbers_.front() : found.front();
}

Target Support::current_name(Target target) const {
  const int renamed = renamed_target(target.number);
  if (renamed != 0 && level(target) == SupportLevel::removed) target.number = renamed;
  return target;
}

}  // namespace nvcc_shim
