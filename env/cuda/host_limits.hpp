#pragma once

#include "env/cuda/toolkit.hpp"

namespace nvcc_shim {

// The host compilers that a toolkit's crt/host_config.h accepts. Zero is no known limit.
struct HostLimits {
  int newest_gcc = 0;
  int newest_clang = 0;
  int oldest_msvc = 0;  // as _MSC_VER
  int newest_msvc = 0;

  static HostLimits parse(std::string_view host_config);
};

std::string host_config_path(const Machine& machine, const Toolkit& toolkit);

// From the installed header, which users sometimes edit.
HostLimits host_limits(const Prober& prober, const Toolkit& toolkit);

}  // namespace nvcc_shim
