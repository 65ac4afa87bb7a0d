#pragma once

#include "driver/command/command_line.hpp"
#include "env/os/machine.hpp"

namespace nvcc_shim {

// The step after which nvcc stops.
enum class Phase {
  query,  // --version and the like, or no input at all
  clean,
  dependencies,
  preprocess,
  host_source,
  device_code,  // one .ptx, .cubin or similar, for one target
  fatbin,
  object,
  library,
  device_link,
  link,
};

enum class InputKind { cuda_source, host_source, device_code, linkable };

// What a command line asks for.
struct Intent {
  Phase phase = Phase::query;
  Strings inputs{};
  std::string language{};  // from -x
  bool is_dry_run = false;
  bool runs_program = false;
  bool links_device_code = false;
  bool compiles_cuda = false;
  // It can fail and be run again: no stream is read or gets more than dependency rules, and it is
  // no dry run.
  bool is_repeatable = false;
  // Some option is not in the table, so anything here may be incomplete.
  bool is_uncertain = false;
  Strings outputs{};
  Strings dependency_files{};  // for Phase::dependencies, empty means stdout

  InputKind kind_of(const Paths& paths, std::string_view input) const;
  bool prints_rules() const { return phase == Phase::dependencies && dependency_files.empty(); }
  bool builds() const { return phase > Phase::clean; }
};

// Whether CMake, Meson or a configure script makes the call to learn whether it fails.
bool is_build_probe(const Machine& machine, const Intent& intent);

Intent intent_of(const Paths& paths, const CommandLine& command_line);

}  // namespace nvcc_shim
