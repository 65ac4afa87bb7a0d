#pragma once

#include "driver/messages/finding.hpp"
#include "env/os/machine.hpp"

namespace nvcc_shim {

// One "name = value", from a variable or a file. An array's items are joined with commas.
struct Assignment {
  std::string name;
  std::string value;
  std::string place;  // for messages: "NVCC_SHIM_GPUS" or "FILE, line 3"
  std::size_t line = 0;
  std::string directory{};  // of the file, which relative paths start from

  [[noreturn]] void reject(const std::string& problem, const std::string& remedy) const {
    throw FatalError({Code::bad_setting, formatted("in {}, {}", place, problem), remedy});
  }
};

// Throws FatalError if the file is not TOML or cannot be read.
std::vector<Assignment> read_settings_file(const Machine& machine, const std::string& path);

// The file's text with one setting changed or added, and every other line kept. It may be absent.
std::string with_setting(const Machine& machine, const std::string& path, std::string_view name,
                         const std::string& value);

std::vector<Assignment> parse_settings(std::string_view bytes, const std::string& path);

}  // namespace nvcc_shim
