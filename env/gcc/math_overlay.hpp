// glibc 2.41 and 2.42 declare math functions that older toolkits declare differently.
#pragma once

#include "env/base/text.hpp"

namespace nvcc_shim {

inline constexpr std::string_view math_overlay_name = "bits/mathcalls.h";

// The functions that nvcc's errors name as clashing.
Strings math_clashes_in(std::string_view output);

// A header of that name that hides those declarations of glibc's and no others.
std::string math_overlay(const Strings& clashes);

}  // namespace nvcc_shim
