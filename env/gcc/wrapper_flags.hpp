#pragma once

#include "env/gcc/compiler.hpp"

namespace nvcc_shim {

// What a wrapper such as mpic++ adds to a compile, before and after its caller's arguments.
struct WrapperFlags {
  Strings before{};
  Strings after{};
};

// Nothing if the wrapped driver, given these flags, would not compile as the wrapper does.
std::optional<WrapperFlags> wrapper_flags(const Prober& prober, const Environment& environment,
                                          const Compiler& compiler);

}  // namespace nvcc_shim
