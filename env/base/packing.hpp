#pragma once

#include "env/base/text.hpp"

namespace nvcc_shim {

// Strings of any bytes as one string, and back. Damage gives nothing.
std::string pack(const Strings& fields);
std::optional<Strings> unpack(std::string_view packed);

}  // namespace nvcc_shim
