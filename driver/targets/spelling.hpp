// Targets as -gencode, -arch and -code spell them.
#pragma once

#include "driver/command/command_line.hpp"
#include "driver/targets/mapping.hpp"

namespace nvcc_shim {

struct SpelledTargets {
  TargetRequest request{};
  std::vector<const Argument*> sources{};  // the -gencode or -arch behind each gencode
};

// Nothing if some target is malformed, since nvcc will then reject the command whatever we do.
// The result points into the command line.
std::optional<SpelledTargets> read_targets(const CommandLine& command_line);

// Changes only the arguments whose gencodes the mapping changed.
void write_targets(CommandLine& command_line, const SpelledTargets& spelled,
                   const TargetMapping& mapping);

}  // namespace nvcc_shim
