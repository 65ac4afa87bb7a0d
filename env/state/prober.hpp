#pragma once

#include "env/os/machine.hpp"
#include "env/state/probe_cache.hpp"
#include "env/state/temp_dir.hpp"

namespace nvcc_shim {

struct ProbeOutput {
  Exit exit;
  std::string text;  // stdout and stderr together

  // False for a failure that may be transient, such as a full disk.
  bool is_conclusive() const;
};

// Without nvcc's flag variables, and with English messages.
Environment probe_environment(Environment environment);

// Runs a command with no input. A program that cannot be started has exit code 127.
ProbeOutput capture(Machine& machine, const Command& command,
                    std::optional<std::chrono::seconds> timeout = {});

// Runs probes: short commands that show what a tool supports.
struct Prober {
  Machine& machine;
  ProbeCache& cache;
  TempDir& temp_dir;

  // Captures the command inside the temp directory, with a time limit.
  ProbeOutput run(Command command, std::chrono::seconds timeout = std::chrono::seconds(10)) const;
};

}  // namespace nvcc_shim
