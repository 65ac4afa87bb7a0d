#include "env/base/packing.hpp"

#include "env/base/content_hash.hpp"

namespace nvcc_shim {
namespace {

std::string checksum_of(std::string_view key, std::string_view body) {
  return content_hash(content_hash(body).append(key));
}

}  // namespace

std::string pack(const Strings& fields) {
  std::string packed;
  for (const auto& field : fields) {
    packed.append(std::to_string(field.size())).append(":").append(field).append("\n");
  }
  return packed;
}

std::optional<Strings> unpack(std::string_view packed) {
  Strings fields;
  while (!packed.empty()) {
    const auto colon = packed.find(':');
    const auto length = parse_number(packed.substr(0, colon));
    if (colon == std::string_view::npos || !length) return {};
    const auto size = static_cast<std::size_t>(*length);
    packed.remove_prefix(colon + 1);
    if (size >= packed.size()) return {};
    fields.emplace_back(packed.substr(0, size));
    packed.remove_prefix(size + 1);
  }
  return fields;
}

std::string pack_entry(std::string_view key, const Strings& fields) {
  const auto body = pack(fields);
  return checksum_of(key, body) + '\n' + body;
}

std::optional<Strings> unpack_entry(std::string_view key, std::string_view entry) {
  const auto checksum = take_line(entry);
  return checksum == checksum_of(key, entry) ? unpack(entry) : std::nullopt;
}

}  // namespace nvcc_shim
