// nvcc gives the linker all files, then all -Xlinker words, then all -l, whatever their order was.
#pragma once

#include "driver/repairs/repairs.hpp"

namespace nvcc_shim {

// The -Xlinker arguments for "-Wl,a,b".
Arguments linker_arguments(std::string_view flag);

// "libz.so.1.2", which nvcc does not take as an input.
bool is_versioned_library(std::string_view path);

// For a link in which a repair has placed linker flags. Sends libraries and objects through
// -Xlinker too, so that all keep the order in which they were written.
void keep_link_order(RepairContext& call);

}  // namespace nvcc_shim
