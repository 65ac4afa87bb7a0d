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

// What marks a line as a command that runs nvcc.
inline constexpr std::array<std::string_view, 4> command_patterns{"nvcc -", "nvcc.exe\"",
                                                                  "nvcc.exe -", "nvcc\" -"};
// Flags that some advice depends on, wherever a log shows them.
inline constexpr std::array<std::string_view, 6> flag_patterns{
    "-std=c++", "std:c++", "-rdc=true", "NO_HALF_", "-allow-unsupported-compiler", "HostX86\\x86"};

// A failed call has a context and a plan, and a command under `run` only a context. A saved log has
// neither: it may come from another machine.
struct Failure {
  const ScanResult& scan;
  Context* context = nullptr;
  const Plan* plan = nullptr;
  Exit exit{.code = 1};

  // Empty for a log, and for a command that could not be read.
  const CommandLine& command_line() const;
  // Whether the call's arguments, or the commands in a log, have that text.
  bool has_flag(std::string_view text) const;
  // 17 for C++17, if the command names a standard.
  std::optional<int> standard() const;
  bool is_on_windows() const;
  // The toolkit in use, if this machine has it.
  std::optional<Toolkit> toolkit() const;
  // Those installed besides it, newest first.
  std::vector<Toolkit> other_toolkits() const;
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
  // "a CUDA before 13.0", or such a one that is installed and the command that uses it.
  std::string toolkit_before(Release removal) const;
};

// "`nvcc-shim run --cuda 12.4 -- COMMAND`"
std::string command_for_toolkit(const Toolkit& toolkit);

}  // namespace nvcc_shim
