#pragma once

#include <map>

#include "driver/command/command_line.hpp"
#include "env/cuda/toolkit.hpp"

namespace nvcc_shim {

// For all the options files of one call together.
inline constexpr std::size_t max_options_file_bytes = 8 << 20;
inline constexpr std::size_t max_options_file_words = 250'000;
inline constexpr std::size_t max_options_files = 1000;

// The options that a toolkit lists and our table lacks, by each of their names.
using NewerOptions = std::map<std::string, OptionKind, std::less<>>;
NewerOptions newer_options_of(const Prober& prober, const Toolkit& toolkit);

// Reads `argv`, the flag variables and options files as nvcc will. Throws Error where nvcc will
// reject them itself and past the limits above, or FatalError if it has emptied a pipe by then.
CommandLine parse_command_line(const Machine& machine, const Environment& environment,
                               const Strings& argv, const NewerOptions& newer = {});

}  // namespace nvcc_shim
