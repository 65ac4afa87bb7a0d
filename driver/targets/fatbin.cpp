// NVIDIA does not document the format. This is how CUDA 12.0 to 13.5 write it, and the tests
// compare the result with cuobjdump's.
#include "driver/targets/fatbin.hpp"

namespace nvcc_shim {
namespace {

using namespace std::string_view_literals;

// With version 1, and a header of 16 bytes.
constexpr auto fatbin_magic = "\x50\xED\x55\xBA\1\0\x10\0"sv;

// It is in a note from CUDA 12.8, and before that in the ELF version.
Release release_of_cubin(Bytes cubin) {
  if (!cubin.text.starts_with("\177ELF")) return {};  // compressed
  const auto version = static_cast<int>(cubin.u32(20) % 1000);
  return version > 1 ? Release{version / 10, version % 10}
                     : Release::parse(between(cubin.text, "tools, release ", ",").substr(0, 8));
}

Fatbin read_fatbin(Bytes entries) {
  constexpr std::uint16_t ptx = 1;
  constexpr std::uint16_t cubin = 2;
  constexpr std::uint64_t one_gpu = 1 << 20;
  constexpr std::uint64_t one_family = 1 << 21;
  Fatbin fatbin;
  while (!entries.text.empty()) {
    const auto kind = entries.u16(0);
    const Bytes header = entries.from(0, std::max(48U, entries.u32(4)));
    const Bytes code = entries.from(header.text.size(), header.u64(8));
    entries = entries.from(header.text.size() + header.u64(8));
    if (kind != ptx && kind != cubin) continue;
    // A link adds a fatbin without any kernel.
    if (code.text.starts_with("\177ELF") && !code.text.contains(".text.")) continue;
    Target target{kind == ptx ? Target::Kind::ptx : Target::Kind::cubin, header.u16(28)};
    if ((header.u64(40) & one_gpu) != 0) target.suffix = 'a';
    if ((header.u64(40) & one_family) != 0) target.suffix = 'f';
    append_unique(fatbin.codes, target);
    fatbin.release =
        std::max(fatbin.release, kind == ptx ? release_of_ptx({header.u16(26), header.u16(24)})
                                             : release_of_cubin(code));
  }
  return fatbin;
}

}  // namespace

std::vector<Fatbin> fatbins_in(Bytes file) {
  std::vector<Fatbin> fatbins;
  for (auto at = file.text.find(fatbin_magic); at != std::string_view::npos;
       at = file.text.find(fatbin_magic, at + 1)) {
    // Code that looks for a fatbin has these bytes too.
    std::ignore = attempt([&] {
      const auto size = file.u64(at + 8);
      Fatbin fatbin = read_fatbin(file.from(at + 16, size));
      if (!fatbin.codes.empty()) fatbins.push_back(std::move(fatbin));
      at += size;
    });
  }
  return fatbins;
}

}  // namespace nvcc_shim
