// libFuzzer's entry. FUZZ_TARGET names the property; without it, the program lists them, each with
// its words, and writes their samples into corpus/NAME.
#include <cstdio>
#include <cstdlib>
#include <filesystem>
#include <fstream>

#include "env/base/text.hpp"
#include "tests/fuzz/properties.hpp"

namespace {

void write_samples(const nvcc_shim::Property& property) {
  const auto folder = std::filesystem::path("corpus") / property.name;
  std::filesystem::create_directories(folder);
  for (const auto& sample : property.samples())
    std::ofstream(folder / nvcc_shim::digest(sample), std::ios::binary) << sample;
}

const nvcc_shim::Property& chosen_property() {
  const char* const wanted = std::getenv("FUZZ_TARGET");
  for (const auto& property : nvcc_shim::all_properties()) {
    if (wanted && property.name == wanted) return property;
  }
  for (const auto& property : nvcc_shim::all_properties()) {
    write_samples(property);
    // In the form of a libFuzzer dictionary, after the name.
    for (const auto& word : nvcc_shim::split(property.words, "|")) {
      std::string line = std::string(property.name) + " \"";
      for (const char c : word) {
        line += nvcc_shim::formatted("\\x{:02x}", static_cast<unsigned char>(c));
      }
      std::puts((line + '"').c_str());
    }
  }
  (void)std::fflush(stdout);
  std::_Exit(0);
}

}  // namespace

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer chose the name
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  static const auto& property = chosen_property();
  property.check({reinterpret_cast<const char*>(data), size});
  return 0;
}
