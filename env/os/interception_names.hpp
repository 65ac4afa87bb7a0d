// What `nvcc-shim run`, its preloaded library and the shim tell each other.
#pragma once

namespace nvcc_shim {

// "LIBRARY:REPORT:SHIM", three paths. The shim tells `run` about each call in REPORT.
inline constexpr const char* run_variable = "_NVCC_SHIM_RUN";
// REPORT alone, on Windows.
inline constexpr const char* report_variable = "_NVCC_SHIM_REPORT";
// The nvcc that the build started, as it spelled it. Behind sccache it may be a bare name, a script
// or a view's.
inline constexpr const char* intercepted_variable = "_NVCC_SHIM_INTERCEPTED";
// The shim stands in for a host compiler. Its last two arguments are that program and its argv[0].
inline constexpr const char* host_call_variable = "_NVCC_SHIM_HOST_CALL";

// With it CMake 4 takes a project that asks for less. Any other project does not notice.
inline constexpr const char* cmake_minimum_variable = "CMAKE_POLICY_VERSION_MINIMUM";
inline constexpr const char* cmake_minimum = "3.5";

}  // namespace nvcc_shim
