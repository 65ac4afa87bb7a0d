// The C file in which fatbinary hands the device code to the host compiler.
#pragma once

#include "env/base/text.hpp"

namespace nvcc_shim {

struct FatbinSource {
  std::string frame;  // the text without the data or its size
  std::string section;
  std::string data;
  std::size_t line_count;
};

inline constexpr std::uint64_t fatbin_alignment = 8;

// Throws Error if it has another form.
FatbinSource parse_fatbin_source(std::string_view text);

// The same file, for an object whose fatbin with_section_changed will replace.
std::string as_placeholder(std::string_view text);

}  // namespace nvcc_shim
