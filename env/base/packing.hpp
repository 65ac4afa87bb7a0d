#pragma once

#include "env/base/text.hpp"

namespace nvcc_shim {

// Strings of any bytes as one string, and back. Damage gives nothing.
std::string pack(const Strings& fields);
std::optional<Strings> unpack(std::string_view packed);

// The same for a cache's entry, with a checksum. That covers the key too, so an entry is worth
// nothing under another.
std::string pack_entry(std::string_view key, const Strings& fields);
std::optional<Strings> unpack_entry(std::string_view key, std::string_view entry);

}  // namespace nvcc_shim
