#pragma once

#include "env/msvc/visual_studio.hpp"

namespace nvcc_shim {

// What vcvarsall.bat sets for that compiler, with only the added folders in PATH; or why the script
// failed and what it printed. It runs in a clean environment, once until the toolset or SDK
// changes.
std::expected<Environment, std::string> load_vcvars(const Prober& prober, const Msvc& msvc);

// Whether INCLUDE has the C library's headers, which since 2015 come with the Windows SDK.
bool has_c_headers(const Machine& machine, const Environment& environment);

// Where Windows keeps the programs that batch files call by bare name.
Strings system_path(const Machine& machine);

}  // namespace nvcc_shim
