#pragma once

#include <string>
#include <string_view>

namespace nvcc_shim {

// Gives UTF-8 for a text file that may start with a byte order mark, as Notepad and PowerShell save
// them. A file without one passes through untouched.
class BomDecoder {
 public:
  // Takes the file's next piece, which may end anywhere. The result lasts until the next call.
  // Throws Error on broken UTF-16.
  std::string_view decode(std::string_view piece);

 private:
  enum class Encoding { undecided, bytes, utf16_little, utf16_big };

  Encoding encoding_ = Encoding::undecided;
  std::string pending_;
  std::string decoded_;
};

std::string without_byte_order_mark(std::string_view file);

}  // namespace nvcc_shim
