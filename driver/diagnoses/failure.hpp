#pragma once

#include "driver/plan/plan.hpp"
#include "driver/scan/scan_result.hpp"

namespace nvcc_shim {

// What stands before the toolkit's version in a log, most trustworthy first.
inline constexpr std::array<std::string_view, 8> release_patterns{"identification is NVIDIA ",
                                                                  "BuildCustomizations\\CUDA ",
                                                                  "tools, release ",
                                                                  "Toolkit\\CUDA\\v",
                                                                  "Toolkit/CUDA/v",
                                                                  "/cuda-1",
                                                                  "/cuda/1",
                                                                  "__CUDACC_VER_MAJOR__="};
// What marks a line as naming a target.
inline constexpr std::array<std::string_view, 2> target_patterns{"compute_", "arch=sm_"};

// A failed call, or a saved log. A log has no context or plan: it may come from another machine.
struct Failure {
  const ScanResult& scan;
  Context* context = nullptr;
  const Plan* plan = nullptr;
  Exit exit{.code = 1};

  // Empty for a log, and for a command that could not be read.
  const CommandLine& command_line() const;
  // The CUDA release in use, as far as the call or the log tells.
  std::optional<Release> release() const;
  // "CUDA 12.4", or "this CUDA toolkit".
  std::string toolkit_title() const;
  // "sm_120 requires CUDA 12.8 or later; found CUDA 12.4"
  std::string requires_release(std::string_view feature, Release first) const;
  // The lowest GPU target of the call, or the lowest that a log mentions.
  std::optional<int> lowest_target() const;
  // To end a remedy with: a sentence about the repair for this problem. Empty if the call had it
  // on.
  std::string advise_repair(RepairName repair) const;
  // A sentence that names an installed toolkit of that release or later and says how to switch to
  // it, or else one that says what to install.
  std::string advise_toolkit(Release oldest) const;
};

}  // namespace nvcc_shim
