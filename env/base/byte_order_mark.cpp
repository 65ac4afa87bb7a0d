#include "env/base/byte_order_mark.hpp"

#include <utf8.h>

#include <array>
#include <iterator>

#include "env/base/error.hpp"

namespace nvcc_shim {

std::string_view BomDecoder::decode(std::string_view piece) {
  if (encoding_ == Encoding::bytes) return piece;
  pending_ += piece;
  if (encoding_ == Encoding::undecided) {
    constexpr std::array<std::pair<std::string_view, Encoding>, 4> marks{
        {{"\xEF\xBB\xBF", Encoding::bytes},
         {"\xFF\xFE", Encoding::utf16_little},
         {"\xFE\xFF", Encoding::utf16_big},
         {"", Encoding::bytes}}};
    for (const auto& [mark, encoding] : marks) {
      if (pending_.starts_with(mark)) {
        pending_.erase(0, mark.size());
        encoding_ = encoding;
        break;
      }
      if (mark.starts_with(pending_)) return {};
    }
    if (encoding_ == Encoding::bytes) return pending_;
  }

  std::u16string units(pending_.size() / 2, u'\0');
  const std::size_t high = encoding_ == Encoding::utf16_little ? 1 : 0;
  const auto byte = [&](std::size_t at) { return static_cast<unsigned char>(pending_[at]); };
  for (std::size_t i = 0; i < units.size(); ++i) {
    units[i] = static_cast<char16_t>((byte((2 * i) + high) << 8) | byte((2 * i) + 1 - high));
  }
  // The first half of a surrogate pair waits for its second.
  if (!units.empty() && (units.back() & 0xFC00) == 0xD800) units.pop_back();
  pending_.erase(0, 2 * units.size());
  decoded_.clear();
  try {
    utf8::utf16to8(units.begin(), units.end(), std::back_inserter(decoded_));
  } catch (const utf8::exception&) {
    throw Error("it has a UTF-16 byte order mark but is not valid UTF-16");
  }
  return decoded_;
}

std::string without_byte_order_mark(std::string_view file) {
  return std::string(BomDecoder().decode(file));
}

}  // namespace nvcc_shim
