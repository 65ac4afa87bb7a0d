#include "driver/steps/fatbin_source.hpp"

#include <charconv>

#include "env/binary/elf_object.hpp"

namespace nvcc_shim {
namespace {

[[noreturn]] void reject_fatbin_source() { throw Error("fatbinary's output has an unknown form"); }

std::string align_line(std::uint64_t alignment) { return formatted("\".align {}\\n\"", alignment); }

// 0x0000000000000001, 0x0000000000000002\n"
void append_quads(std::string& data, std::string_view list) {
  while ((list = trim(list, ", ")).starts_with("0x")) {
    std::uint64_t value = 0;
    const auto [end, error] = std::from_chars(&list[1] + 1, list.data() + list.size(), value, 16);
    if (error != std::errc()) reject_fatbin_source();
    for (int shift = 0; shift < 64; shift += 8) data += static_cast<char>(value >> shift);
    list.remove_prefix(static_cast<std::size_t>(end - list.data()));
  }
  if (list != "\\n\"") reject_fatbin_source();
}

}  // namespace

FatbinSource parse_fatbin_source(std::string_view text) {
  constexpr std::string_view quads = "\".quad ";
  FatbinSource source{};
  for (; !text.empty(); ++source.line_count) {
    const auto line = take_line(text);
    if (line.starts_with(quads)) {
      append_quads(source.data, line.substr(quads.size()));
    } else {
      (source.frame += line) += '\n';
    }
  }
  const auto array = formatted("fatbinData[{}]", source.data.size() / sizeof(std::uint64_t));
  source.section = between(source.frame, "\".section ", ",");
  if (source.data.empty() || source.section.empty() || !source.frame.contains(array) ||
      !source.frame.contains(align_line(fatbin_alignment))) {
    reject_fatbin_source();
  }
  source.frame = replace_all(source.frame, array, "fatbinData[]");
  return source;
}

std::string as_placeholder(std::string_view text) {
  return replace_all(text, align_line(fatbin_alignment), align_line(telling_alignment));
}

}  // namespace nvcc_shim
