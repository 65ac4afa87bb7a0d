// GCC, Clang and their like, on Linux.
#pragma once

#include "env/cuda/host_limits.hpp"

namespace nvcc_shim {

struct Compiler {
  enum class Family { gcc, clang };

  std::string program;
  bool compiles_cpp = false;  // false leaves the rest empty
  bool lacks_cpp = false;     // known to lack it, as opposed to a failed probe
  Family family = Family::gcc;
  int major = 0;
  std::string target{};  // "x86_64-linux-gnu"
  Strings include_dirs{};
  Strings parts{};  // files and folders whose change can change how it compiles

  std::string wrapped{};    // the driver that runs, if `program` is a script or a cache's link
  std::string signature{};  // changes with a wrapper's flags

  bool is_unusable() const { return program.empty() || lacks_cpp; }
  bool is_within(const HostLimits& limits) const {
    const int newest = family == Family::clang ? limits.newest_clang : limits.newest_gcc;
    return newest == 0 || major <= newest;
  }
  // "gcc 12"
  std::string title() const;
};

// The file that nvcc runs for a -ccbin value, or with none for its default `tool`: "gcc" compiles,
// "g++" links. Nothing if there is no such program.
std::optional<std::string> resolve_compiler(const Machine& machine, const Environment& environment,
                                            const std::string& ccbin, std::string_view tool);

// The variables that change what a compiler finds, for the key of a cached result.
Strings compiler_variables(const Environment& environment);

// A wrapper is asked every time, since anything can change what it runs.
Compiler describe_compiler(const Prober& prober, const Environment& environment,
                           const std::string& program);

// Whether two target triples differ only in vendor and spelling.
bool is_same_target(std::string_view a, std::string_view b);

}  // namespace nvcc_shim
