#include "env/binary/zip.hpp"

#include <boost/beast/zlib/inflate_stream.hpp>

namespace nvcc_shim {
namespace {

std::string inflated(std::string_view compressed, std::size_t size) {
  namespace zlib = boost::beast::zlib;
  constexpr std::size_t best_ratio = 1032;
  if (size / best_ratio > compressed.size()) throw Error("one of its members is damaged");
  std::string content(size, '\0');
  zlib::z_params buffers{compressed.data(), compressed.size(), 0, content.data(), content.size()};
  boost::system::error_code error;
  zlib::inflate_stream().write(buffers, zlib::Flush::sync, error);
  if (buffers.avail_out != 0) throw Error("one of its members is damaged");
  return content;
}

}  // namespace

void for_each_member(
    Bytes zip,
    const std::function<void(const std::string&, const std::function<std::string()>&)>& take) {
  const Bytes end = zip.from(zip.text.rfind("PK\5\6"));
  // Python marks a field so from 2 GB on.
  const auto small = [](std::uint32_t field) {
    if (field == UINT32_MAX) throw Error("it is over 2 GB; unpack it, and name the library");
    return field;
  };
  Bytes entry = zip.from(small(end.u32(16)));
  for (; entry.text.starts_with("PK\1\2");
       entry = entry.from(46 + entry.u16(28) + entry.u16(30) + entry.u16(32))) {
    take(std::string(entry.from(46).text.substr(0, entry.u16(28))), [&] {
      const Bytes local = zip.from(small(entry.u32(42)));
      const Bytes data = local.from(30 + local.u16(26) + local.u16(28));
      const auto size = small(entry.u32(24));
      return entry.u16(10) == 0 ? std::string(data.from(0, size).text) : inflated(data.text, size);
    });
  }
  // The directory ends at its last record, or at Zip64's before that.
  if (!starts_with_any(entry.text, {"PK\5\6", "PK\6\6"})) throw Error("its directory is damaged");
}

}  // namespace nvcc_shim
