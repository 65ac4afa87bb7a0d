#pragma once

#include "driver/plan/context.hpp"

namespace nvcc_shim {

// The `nvcc` that belongs to this `nvcc-shim`. Throws Error if it is missing.
std::string shim_path(const Machine& machine);

// One of the files that are installed for build systems.
std::string data_file(const Machine& machine, std::string_view name);

// Whether running the program starts a shim, this one or any other.
bool is_shim(const Context& context, const std::string& program);

// The context's toolkit. Throws FatalError if it is too incomplete for a view.
const Toolkit& complete_toolkit(Context& context);

}  // namespace nvcc_shim
