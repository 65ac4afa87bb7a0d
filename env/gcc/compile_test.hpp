// Whether a toolkit can use a host compiler, found out by compiling. Supported pairs fail too.
#pragma once

#include "env/cuda/toolkit.hpp"
#include "env/gcc/compiler.hpp"

namespace nvcc_shim {

struct CompileTestResult {
  enum class Outcome { works, fails, unknown };

  Outcome outcome = Outcome::unknown;
  std::string reason{};  // the first error, if it fails
  Strings clashes{};     // math functions of glibc that must be hidden for it to work

  bool works() const { return outcome == Outcome::works; }
};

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
                                   const std::string& program);

// As -isystem, the folder of the C library's headers moves before libstdc++'s, which need it after.
bool is_c_library_dir(const Machine& machine, const Compiler& compiler,
                      const std::string& directory);

}  // namespace nvcc_shim
