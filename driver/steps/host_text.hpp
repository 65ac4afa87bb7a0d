// The generated source that the host compiler gets, reduced to what can change its object.
#pragma once

#include "env/base/text.hpp"

namespace nvcc_shim {

struct HostText {
  std::string tokens{};      // without line numbers, line breaks or the bodies of device functions
  std::string lines{};       // a hash of the same with them in their places
  std::string directives{};  // which include the toolkit's headers
};

// `generated` are the names of the files that it is read together with.
HostText read_host_text(const Strings& texts, const Strings& generated);

// Whether code may learn its own position, which no macro shows.
bool may_read_its_position(std::string_view text, bool is_clang);
// Whether inline assembly may read a file.
bool may_read_files(std::string_view text);

}  // namespace nvcc_shim
