// The folder of headers that the compat repair gives a compile.
#pragma once

#include <map>

#include "env/base/text.hpp"

namespace nvcc_shim {

using HeaderTexts = std::map<std::string, std::string>;  // by relative path

// How the folder is named, and its parts.
inline constexpr std::string_view compat_topic = "compat";
inline constexpr std::string_view compat_header = "compat.h";  // to include before the source
inline constexpr std::string_view compat_source = "compat.c";  // to add to a link
inline constexpr std::string_view first_folder = "first";      // to search before all others
inline constexpr std::string_view last_folder = "last";        // and after the project's

// So that the project's -Werror does not apply.
inline constexpr std::string_view as_system_header =
    "#ifdef __GNUC__\n#pragma GCC system_header\n#endif\n";

inline std::string include_line(std::string_view header) {
  return formatted("#include \"{}\"\n", header);
}

}  // namespace nvcc_shim
