#pragma once

#include "env/binary/bytes.hpp"

namespace nvcc_shim {

// An alignment so large that the padding before its section shows how the assembler places
// sections.
inline constexpr std::uint64_t telling_alignment = 1 << 16;

struct SectionChange {
  std::string_view name;
  std::uint64_t old_size;
  std::string_view data;
  std::uint64_t alignment;
};

// The 64-bit object that the assembler would have written with other data in a section that has the
// telling alignment. Nothing else may depend on the section's size. Throws Error unless the object
// as it is can be reproduced byte for byte.
std::string with_section_changed(Bytes object, const SectionChange& change);

}  // namespace nvcc_shim
