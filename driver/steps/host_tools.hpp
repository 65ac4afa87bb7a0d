#pragma once

#include "driver/steps/compilation.hpp"

namespace nvcc_shim {

// A hash of what the host's compile depends on beside its generated source: the compiler and its
// assembler, and the headers that those directives include. Empty if they cannot be read.
std::string host_tools_hash(Context& context, const Compilation& compilation,
                            const std::string& directives);

}  // namespace nvcc_shim
