#pragma once

#include "driver/settings/repair_names.hpp"
#include "driver/targets/mapping.hpp"
#include "env/cuda/releases.hpp"
#include "env/os/machine.hpp"

namespace nvcc_shim {

inline constexpr std::string_view setting_prefix = "NVCC_SHIM_";

// Paths are absolute. An empty or absent value means the default.
struct Settings {
  std::string nvcc{};
  std::optional<Release> cuda{};  // never with `nvcc`; a minor version below zero means the newest
  std::optional<std::vector<int>> gpus{};
  TargetPolicy targets{};
  std::optional<int> threads{};             // 1 for "off"
  std::optional<std::string> launcher{};    // empty for "none"
  std::uint64_t reuse_bytes = 512U << 20U;  // 0 for "off"
  Strings disable{};
  std::string log{};
  std::string state_dir{};

  std::string nvcc_source{};  // where `nvcc` or `cuda` was set, for messages
  std::string view{};         // the top folder of the toolkit view that we were called through
  Strings files{};            // the settings files that were read

  bool chooses_toolkit() const { return !nvcc.empty() || cuda; }
  // sccache, or a program that we do not know.
  bool has_other_launcher() const {
    return launcher && !launcher->empty() && Paths{Os::windows}.stem(*launcher) != "ccache";
  }
  bool disables(RepairName repair) const {
    return has(disable, repair.text) || has(disable, "all");
  }
};

// From NVCC_SHIM_<NAME>, then the view's file, then the user's. Throws FatalError on a wrong one.
Settings load_settings(const Machine& machine);
// As if the `cuda` setting came last. Does nothing for an empty release.
void choose_release(const Machine& machine, Settings& settings, const std::string& release);
// Those that the shim at that path would have.
Settings load_settings(const Machine& machine, const std::string& shim);

}  // namespace nvcc_shim
