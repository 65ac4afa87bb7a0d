// Whether a toolkit can use a host compiler, found out by compiling. Supported pairs fail too.
#pragma once

#include "env/cuda/toolkit.hpp"
#include "env/gcc/compiler.hpp"

namespace nvcc_shim {

// A clash with glibc's math functions does not count as failing, since that can be repaired.
enum class CompileTestResult { works, fails, unknown };

// The parts of a call that decide whether its compiler works.
struct CompileTest {
  const Toolkit& toolkit;
  const Environment& environment;
  Strings flags{};         // for nvcc
  Strings include_dirs{};  // absolute folders that hold a C or C++ library's headers

  // For the key of a cached result.
  Strings key() const;
};

// Unknown for a program that is no C++ compiler.
CompileTestResult run_compile_test(const Prober& prober, const CompileTest& test,
                                   const Compiler& compiler);

// As -isystem, the folder of the C library's headers moves before libstdc++'s, which need it after.
bool is_c_library_dir(const Machine& machine, const Compiler& compiler,
                      const std::string& directory);

}  // namespace nvcc_shim
