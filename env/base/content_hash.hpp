#pragma once

#include "env/base/text.hpp"

namespace nvcc_shim {

// 128 bits as hexadecimal digits, for a key that stands in for megabytes of text.
std::string content_hash(std::string_view bytes);

}  // namespace nvcc_shim
