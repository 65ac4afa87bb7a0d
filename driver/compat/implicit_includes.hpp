// Names that an older library, or an older Thrust, declared without the header that they belong to.
#pragma once

#include "env/base/text.hpp"

namespace nvcc_shim {

struct HeaderNames {
  std::string_view header;  // empty if only the C++ standard can be the cause
  std::string_view names;
  int year = 11;                            // of the standard that added them
  std::string_view brought_by = "include";  // in the #include that they came with

  // Code for C++17 and later has never had its headers by accident.
  bool is_implicit() const { return !header.empty() && year < 17; }
};

// Null for any other name.
const HeaderNames* header_with(std::string_view name);

}  // namespace nvcc_shim
