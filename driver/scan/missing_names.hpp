// What a compiler's or a linker's error says is missing. Each gives nothing for another message.
#pragma once

#include "env/base/text.hpp"

namespace nvcc_shim {

using MaybeName = std::optional<std::string>;

// As the #include spells it.
MaybeName missing_header(std::string_view line);
// "cublas" for -lcublas, or a file's name.
MaybeName missing_library(std::string_view line);
// As the linker prints it, so with parameters if it is C++.
MaybeName undefined_symbol(std::string_view line);
// With "std::" or another namespace, if the message has one.
MaybeName undeclared_name(std::string_view line);

// "Sum" for "cub::Sum".
std::string unqualified(std::string_view name);
// The C identifiers in a text.
Strings identifiers_in(std::string_view text);

}  // namespace nvcc_shim
