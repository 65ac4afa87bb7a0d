#include "env/binary/elf_object.hpp"

#include <bit>

namespace nvcc_shim {
namespace {

constexpr std::uint64_t table_offset_at = 0x28;
constexpr std::uint64_t file_header_size = 64;

// As it is in the file.
struct SectionHeader {
  std::uint32_t name, type;
  std::uint64_t flags, address, offset, size;
  std::uint32_t link, info;
  std::uint64_t alignment, entry_size;
};

struct Section {
  SectionHeader header;
  std::string_view data{};
};

std::vector<Section> sections_of(Bytes object) {
  constexpr std::uint32_t no_bits = 8;
  const Bytes table = object.from(object.u64(table_offset_at));
  // A count that does not fit the file's header is in that of the null section.
  const std::uint64_t count =
      object.u16(0x3C) != 0 ? object.u16(0x3C) : table.at<SectionHeader>(0).size;
  std::vector<Section> sections;
  std::uint64_t total = 0;
  for (std::uint64_t index = 0; index < count; ++index) {
    Section& section =
        sections.emplace_back(table.at<SectionHeader>(index * sizeof(SectionHeader)));
    const SectionHeader& header = section.header;
    if (index > 0 && header.type != no_bits && header.size > 0)
      section.data = object.from(header.offset, header.size).text;
    total += section.data.size();
    if (total > object.text.size()) throw Error("its sections overlap");
  }
  return sections;
}

Section& section_named(Bytes object, std::vector<Section>& sections, std::string_view name) {
  constexpr std::uint16_t in_null_section = 0xFFFF;
  const std::uint32_t index = object.u16(0x3E) == in_null_section && !sections.empty()
                                  ? sections.front().header.link
                                  : object.u16(0x3E);
  if (index >= sections.size()) throw Error("it has no section names");
  const Bytes names{sections[index].data};
  const auto found = std::ranges::find(
      sections, name, [&](const Section& section) { return names.c_string(section.header.name); });
  if (found == sections.end()) throw Error(formatted("it has no section {}", name));
  return *found;
}

// Puts the sections one after another in their order in the file, and their table last.
std::string laid_out(Bytes object, std::vector<Section> sections, std::uint64_t max_alignment) {
  std::string file(object.from(0, file_header_size).text);
  const auto align = [&](std::uint64_t alignment) {
    const auto step = std::clamp<std::uint64_t>(alignment, 1, max_alignment);
    file.resize((file.size() + step - 1) / step * step);
    return std::uint64_t{file.size()};
  };
  std::vector<Section*> order;
  for (Section& section : sections | std::views::drop(1)) order.push_back(&section);
  std::ranges::stable_sort(order, {}, [](const Section* section) {
    return std::pair(section->header.offset, !section->data.empty());
  });
  std::uint64_t data_size = 0;
  for (Section* section : order) {
    section->header.offset = align(section->header.alignment);
    file += section->data;
    data_size += section->data.size();
    if (file.size() - data_size > object.text.size()) throw Error("it is shorter than its padding");
  }
  const auto bytes_of = []<class Value>(const Value& value) {
    return std::bit_cast<std::array<char, sizeof(Value)>>(value);
  };
  std::ranges::copy(bytes_of(align(8)), file.begin() + table_offset_at);
  for (const Section& section : sections) file.append_range(bytes_of(section.header));
  return file;
}

}  // namespace

std::string with_section_changed(Bytes object, const SectionChange& change) {
  if (!object.text.starts_with("\177ELF\2\1")) throw Error("it is not a 64-bit ELF file");
  auto sections = sections_of(object);
  Section& section = section_named(object, sections, change.name);
  if (section.data.size() != change.old_size || section.header.alignment != telling_alignment)
    throw Error(formatted("its section {} holds something else", change.name));
  // LLVM and older binutils align a section in the file as in memory, and binutils 2.44 by 8 at
  // most.
  std::vector<std::uint64_t> limits{8, telling_alignment};
  std::erase_if(limits, [&](std::uint64_t limit) {
    std::string copy;
    return !attempt([&] { copy = laid_out(object, sections, limit); }) || copy != object.text;
  });
  if (limits.size() != 1) throw Error("its sections are laid out in an unknown way");
  section.data = change.data;
  section.header.size = change.data.size();
  section.header.alignment = change.alignment;
  return laid_out(object, std::move(sections), limits.front());
}

}  // namespace nvcc_shim
