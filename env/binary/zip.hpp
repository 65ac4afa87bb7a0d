#pragma once

#include <functional>

#include "env/binary/bytes.hpp"

namespace nvcc_shim {

// Calls `take` with the name of each member of a zip file, and a function that gives its content.
// Throws Error if it is damaged.
void for_each_member(
    Bytes zip,
    const std::function<void(const std::string&, const std::function<std::string()>&)>& take);

}  // namespace nvcc_shim
