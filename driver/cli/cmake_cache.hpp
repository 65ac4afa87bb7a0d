#pragma once

#include "env/os/machine.hpp"

namespace nvcc_shim {

// The CMakeCache.txt of a build folder. An absent file or entry reads as empty.
class CMakeCache {
 public:
  CMakeCache(const Machine& machine, const std::string& folder)
      : text_(machine.read_file(machine.paths().join(folder, "CMakeCache.txt"), 4 << 20)
                  .value_or("")) {}

  bool exists() const { return !text_.empty(); }
  std::string entry(const std::string& name) const {
    return std::string(trim(between(between(text_, "\n" + name + ":", "\n"), "=", "\n")));
  }
  // That of the CUDA language, or else FindCUDA's.
  std::string nvcc() const {
    const auto compiler = entry("CMAKE_CUDA_COMPILER");
    return compiler.empty() ? entry("CUDA_NVCC_EXECUTABLE") : compiler;
  }

 private:
  std::string text_;
};

}  // namespace nvcc_shim
