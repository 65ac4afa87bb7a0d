// The generated source that the host compiler gets, reduced to what can change its object.
#pragma once

#include <map>

#include "env/base/text.hpp"

namespace nvcc_shim {

struct HostText {
  std::string tokens{};  // without line numbers, line breaks or the bodies of device functions
  // By a file's name, a hash of its tokens with their lines and columns.
  std::map<std::string, std::string, std::less<>> positions{};
  std::string all_positions{};  // a hash of those
  std::string directives{};     // which include the toolkit's headers
  // Code can learn its own position in ways that no macro shows.
  bool may_read_position = false;
  bool library_reads_position = false;  // the standard library, or NVIDIA's

  // Those that the library may have put into an object. It never takes a line without its file's
  // name.
  std::string positions_in(std::string_view object) const;
};

// `generated` are the names of the files that it is read together with.
HostText read_host_text(const Strings& texts, const Strings& generated);

// Clang names a lambda after its position, and records that of an annotation or an OpenMP region.
bool clang_may_record_position(std::string_view text);
// Whether inline assembly may read a file.
bool may_read_files(std::string_view text);

}  // namespace nvcc_shim
