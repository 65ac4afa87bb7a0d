// The generated part of cudaDeviceProp's old members. The rest is in headers/device_*.h.
#pragma once

#include "driver/compat/header_texts.hpp"
#include "env/cuda/toolkit.hpp"

namespace nvcc_shim {

// To include before anything else.
inline constexpr std::string_view runtime_with_fields = "runtime_with_fields.h";

// Throws Error if the toolkit's struct has no room for them.
HeaderTexts device_field_headers(const Machine& machine, const Toolkit& toolkit);

}  // namespace nvcc_shim
