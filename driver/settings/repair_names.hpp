#pragma once

#include <array>
#include <string_view>
#include <utility>

namespace nvcc_shim {

enum class Repair : std::size_t {
  repeats,
  flags,
  commas,
  lto,
  targets,
  temp,
  variables,
  layout,
  autorun,
  compiler,
  isystem,
  glibc,
  paths,
  threads
};

// As the `disable` setting, `plan` and the log spell them, in the order above.
inline constexpr auto repair_names = std::to_array<std::string_view>(
    {"repeats", "flags", "commas", "lto", "targets", "temp", "variables", "layout", "autorun",
     "compiler", "isystem", "glibc", "paths", "threads"});

constexpr std::string_view name_of(Repair repair) {
  return repair_names.at(std::to_underlying(repair));
}

}  // namespace nvcc_shim
