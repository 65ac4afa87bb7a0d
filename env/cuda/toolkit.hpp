#pragma once

#include "env/cuda/releases.hpp"
#include "env/state/prober.hpp"

namespace nvcc_shim {

// Set for an nvcc that may be a wrapper. A shim that sees it has been reached in a loop.
inline constexpr std::string_view loop_variable = "_NVCC_SHIM_CALLED_ME";
inline constexpr std::string_view loop_message = "leads back to nvcc-shim";

// One nvcc and what it reports about itself. What it does not report is empty.
struct Toolkit {
  std::string nvcc;           // the program to run, which may be a wrapper script
  bool is_wrapper = false;    // nvcc.profile is not beside it
  std::string root{};         // the parent of the real executable's folder
  std::string include_dir{};  // holds cuda_runtime.h
  std::string version{};      // "13.0.88"
  Release release{};
  Strings targets{};  // as in sm_<target>: "75", "90a"
  std::vector<int> deprecated{};
  std::string options{};  // every option's names and each "-std=c++17", between spaces

  bool is_known() const { return release.major != 0; }
  // Its headers, libraries and tools lie all over /usr, two levels above its root.
  bool has_debian_layout() const { return include_dir.ends_with("/../../include"); }
  bool has_option(std::string_view name) const;
  // "CUDA 13.0"
  std::string title() const { return "CUDA " + release.text(); }
};

// Nothing if running `nvcc` would start a shim.
std::optional<Toolkit> describe_toolkit(const Prober& prober, const std::string& nvcc);

// Whether a file or folder of that name in an include folder looks like NVIDIA's.
bool is_cuda_header(std::string_view name);
bool holds_other_toolkits_headers(const Machine& machine, const Toolkit& toolkit,
                                  const std::string& directory);

// On Linux. NVIDIA's wheels lack the unversioned libcudart.so that build systems look for.
bool has_runtime_link(const Machine& machine, const Toolkit& toolkit);

enum class OptionKind { unknown, flag, takes_value };

// From nvcc's own parser: --help omits some options, and the values of others.
OptionKind probe_option(const Prober& prober, const Toolkit& toolkit, const std::string& name);

// The parts of describe_toolkit that parse nvcc's output.
Strings targets_in_help(std::string_view help);
std::string options_in_help(std::string_view help);
std::vector<int> deprecated_in_warning(std::string_view output, const Strings& targets);

}  // namespace nvcc_shim
