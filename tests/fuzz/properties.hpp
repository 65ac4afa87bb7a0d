// What must hold for any input to each of our parsers. libFuzzer and a seeded unit test both run
// these.
#pragma once

#include <span>

#include "env/base/text.hpp"

namespace nvcc_shim {

struct Property {
  std::string_view name;
  // Pieces of the parser's language, between '|', from which inputs are put together.
  std::string_view words;
  // Throws std::logic_error if it does not hold.
  void (*check)(std::string_view input);
  // Valid inputs to start from, for a format that words alone would seldom reach.
  Strings (*samples)() = [] { return Strings(); };
};

std::span<const Property> all_properties();

}  // namespace nvcc_shim
