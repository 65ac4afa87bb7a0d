// Small valid inputs for our readers. The binary ones are written here from their formats'
// descriptions, and share no code with the readers.
#pragma once

#include "driver/targets/target.hpp"

namespace nvcc_shim::samples {

// The shape of a dry run.
inline constexpr std::string_view listing = R"(#$ CICC_PATH=/cuda/nvvm bin
#$ gcc -E -x c++ k.cu -o "k.cpp4.ii"
#$ cudafe++ --gen_c_file_name "k.cudafe1.cpp" --stub_file_name k.stub.c --module_id_file_name k.id k.cpp4.ii
#$ gcc -D__CUDA_ARCH__=800 -E -x c++ k.cu -o "k.cpp1.ii"
#$ "$CICC_PATH/cicc" -arch compute_80 --module_id_file_name k.id --gen_c_file_name k.c --stub_file_name k.stub.c --gen_device_file_name k.gpu k.cpp1.ii -o k.ptx
#$ ptxas -arch=sm_80 k.ptx -o k.cubin
#$ fatbinary "--image3=kind=elf,sm=80,file=k.cubin" --embedded-fatbin="k.fatbin.c"
#$ rm k.fatbin
#$ gcc -c -x c++ "k.cudafe1.cpp" -o "k.o"
)";

// Little-endian. The file grows as needed.
inline void put(std::string& file, std::size_t at, std::size_t size, std::uint64_t number) {
  file.resize(std::max(file.size(), at + size));
  for (std::size_t i = 0; i < size; ++i) file[at + i] = static_cast<char>(number >> (8 * i));
}

struct ElfSection {
  std::string name;
  std::string data;
  std::uint64_t alignment = 1;
  std::uint32_t type = 1;
  std::uint32_t link = 0;
};

// An assembler aligns sections in the file by `max_alignment` at most.
inline std::string elf_file(std::vector<ElfSection> sections, std::uint64_t max_alignment = 8) {
  sections.push_back({".shstrtab", std::string(1, '\0'), 1, 3});
  for (const auto& section : sections) sections.back().data += section.name + '\0';
  std::string file = "\177ELF\2\1";
  put(file, 0x3C, 2, sections.size() + 1);
  put(file, 0x3E, 2, sections.size());
  std::string table(64, '\0');
  for (std::size_t name_at = 1; const auto& section : sections) {
    const auto step = std::min(section.alignment, max_alignment);
    file.append((step - (file.size() % step)) % step, '\0');
    const auto row = table.size();
    put(table, row, 4, std::exchange(name_at, name_at + section.name.size() + 1));
    put(table, row + 4, 4, section.type);
    put(table, row + 24, 8, file.size());
    put(table, row + 32, 8, section.data.size());
    put(table, row + 40, 4, section.link);
    put(table, row + 48, 8, section.alignment);
    table.resize(row + 64);
    file += section.data;
  }
  file.append((8 - (file.size() % 8)) % 8, '\0');
  put(file, 0x28, 8, file.size());
  return file + table;
}

inline std::string elf_library(const Strings& needed, const std::string& runpath) {
  std::string names(1, '\0');
  std::string entries;
  const auto add = [&](std::uint64_t tag, const std::string& name) {
    put(entries, entries.size(), 8, tag);
    put(entries, entries.size(), 8, names.size());
    names += name + '\0';
  };
  for (const auto& name : needed) add(1, name);
  add(29, runpath);
  add(0, "");
  return elf_file({{".dynstr", names, 1, 3}, {".dynamic", entries, 8, 6, 1}});
}

inline std::string pe_library(const Strings& needed) {
  constexpr std::size_t header = 64;
  constexpr std::size_t optional_header_size = 240;
  constexpr std::size_t section = header + 24 + optional_header_size;
  constexpr std::size_t address = 0x1000;
  std::string data(20 * (needed.size() + 1), '\0');
  for (std::size_t row = 0; row < needed.size(); ++row) {
    put(data, (20 * row) + 12, 4, address + data.size());
    data += needed[row] + '\0';
  }
  std::string file = "MZ";
  put(file, 0x3C, 4, header);
  file += "PE";
  put(file, header + 6, 2, 1);
  put(file, header + 20, 2, optional_header_size);
  put(file, header + 24, 2, 0x20B);
  put(file, header + 144, 4, address);
  put(file, section + 12, 4, address);
  put(file, section + 16, 4, data.size());
  put(file, section + 20, 4, section + 40);
  file.resize(section + 40);
  return file + data;
}

struct ZipMember {
  std::string name;
  std::string content;
  std::string deflated{};  // empty for one that is stored
};

// A deflate stream of one block that is not compressed.
inline std::string deflate_block(const std::string& content) {
  std::string block = "\1";
  put(block, 1, 2, content.size());
  put(block, 3, 2, ~content.size());
  return block + content;
}

// Without checksums.
inline std::string zip_file(const std::vector<ZipMember>& members) {
  std::string file;
  std::string directory;
  for (const auto& [name, content, deflated] : members) {
    const auto& data = deflated.empty() ? content : deflated;
    std::string entry = "PK\1\2";
    put(entry, 10, 2, deflated.empty() ? 0 : 8);
    put(entry, 20, 4, data.size());
    put(entry, 24, 4, content.size());
    put(entry, 28, 2, name.size());
    put(entry, 42, 4, file.size());
    directory += entry + name;
    file += "PK\3\4" + entry.substr(6, 26) + name + data;
  }
  std::string end = "PK\5\6";
  put(end, 8, 2, members.size());
  put(end, 10, 2, members.size());
  put(end, 12, 4, directory.size());
  put(end, 16, 4, file.size());
  put(end, 20, 2, 0);
  return file + directory + end;
}

// As CUDA 12.4 would mark it.
inline std::string fatbin(const std::vector<Target>& codes) {
  std::string cubin = "\177ELF";
  put(cubin, 20, 4, 124);
  cubin += ".text.k";
  std::string file = "\x50\xED\x55\xBA";
  put(file, 4, 2, 1);
  put(file, 6, 2, 16);
  file.resize(16);
  for (const Target& code : codes) {
    const bool is_ptx = code.kind == Target::Kind::ptx;
    const std::string data = is_ptx ? ".version 8.4" : cubin;
    std::string header;
    put(header, 0, 2, is_ptx ? 1 : 2);
    put(header, 4, 4, 48);
    put(header, 8, 8, data.size());
    put(header, 24, 2, 4);
    put(header, 26, 2, 8);
    put(header, 28, 4, static_cast<std::uint64_t>(code.number));
    put(header, 40, 8, (code.suffix == 'a' ? 1U << 20 : 0) | (code.suffix == 'f' ? 1U << 21 : 0));
    file += header + data;
  }
  put(file, 8, 8, file.size() - 16);
  return file;
}

// The parts of fatbinary's C file that we read. `data` is a whole number of 64-bit words.
inline std::string fatbin_source(std::string_view data) {
  std::string text = "asm(\n\".section .nv_fatbin, \\\"a\\\"\\n\"\n\".align 8\\n\"\n";
  for (std::size_t at = 0; at < data.size(); at += 8) {
    text += at % 32 == 0 ? "\".quad 0x" : ",0x";
    for (const char byte : std::views::reverse(data.substr(at, 8)))
      text += formatted("{:02x}", static_cast<unsigned char>(byte));
    if (at % 32 == 24 || at + 8 == data.size()) text += "\\n\"\n";
  }
  return text + formatted(");\nextern const unsigned long long fatbinData[{}];\n", data.size() / 8);
}

}  // namespace nvcc_shim::samples
