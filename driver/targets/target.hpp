#pragma once

#include "env/cuda/releases.hpp"

namespace nvcc_shim {

// sm_90a, compute_75 or lto_80. A GPU is named by the same kind of number: 86 for 8.6.
struct Target {
  enum class Kind : std::size_t { cubin, ptx, lto };

  Kind kind = Kind::cubin;
  int number = 0;
  char suffix = '\0';  // 'a': this GPU only; 'f': its family only

  static std::optional<Target> parse(std::string_view name);
  std::string name() const;
  std::string version() const;  // "90a"
  Target as(Kind other) const { return {other, number, suffix}; }
  bool runs_on(int gpu) const;

  bool operator==(const Target&) const = default;
};

// One -gencode: compile as `arch`, then embed each of `codes`.
struct Gencode {
  Target arch;
  std::vector<Target> codes;

  bool operator==(const Gencode&) const = default;
};

using Gencodes = std::vector<Gencode>;

std::vector<Target> codes_of(const Gencodes& gencodes);

// What the driver would load on that GPU: the newest cubin that fits, else the newest PTX.
std::optional<Target> best_code_for(int gpu, const std::vector<Target>& codes);

// Counting its suffix. Nothing for a target that never existed, as far as we know.
std::optional<Release> first_release_with(const Target& target);
// Nothing while the newest release has it.
std::optional<Release> last_release_with(const Target& target);
bool is_plausible_gpu(int number);

}  // namespace nvcc_shim
