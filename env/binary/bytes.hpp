#pragma once

#include <cstring>

#include "env/base/error.hpp"
#include "env/base/text.hpp"

namespace nvcc_shim {

// Part of a file that may be damaged. Reading past its end throws Error.
struct Bytes {
  std::string_view text;

  Bytes from(std::uint64_t offset, std::uint64_t size) const {
    if (offset > text.size() || size > text.size() - offset)
      throw Error("it is cut short or damaged");
    return {text.substr(offset, size)};
  }
  Bytes from(std::uint64_t offset) const { return from(offset, text.size() - offset); }
  // Little-endian, like every machine that CUDA runs on.
  template <class Number>
  Number at(std::uint64_t offset) const {
    Number number{};
    const auto field = from(offset, sizeof number).text;
    std::memcpy(&number, field.data(), field.size());
    return number;
  }
  std::uint16_t u16(std::uint64_t offset) const { return at<std::uint16_t>(offset); }
  std::uint32_t u32(std::uint64_t offset) const { return at<std::uint32_t>(offset); }
  std::uint64_t u64(std::uint64_t offset) const { return at<std::uint64_t>(offset); }
  std::string c_string(std::uint64_t offset) const {
    const auto rest = from(offset).text;
    return std::string(rest.substr(0, std::min<std::size_t>(rest.find('\0'), 4096)));
  }
};

}  // namespace nvcc_shim
