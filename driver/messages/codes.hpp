#pragma once

#include "env/base/text.hpp"

namespace nvcc_shim {

enum class Code {
#define CODE(name, number, meaning) name = (number),
#include "driver/messages/code_list.hpp"
#undef CODE
};

inline constexpr auto code_meanings = std::to_array<std::pair<Code, std::string_view>>({
#define CODE(name, number, meaning) {Code::name, meaning},
#include "driver/messages/code_list.hpp"
#undef CODE
});

// "NVS2001"
inline std::string code_name(Code code) { return formatted("NVS{}", std::to_underlying(code)); }

}  // namespace nvcc_shim
