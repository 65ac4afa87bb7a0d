#include "env/gcc/math_overlay.hpp"

namespace nvcc_shim {

Strings math_clashes_in(std::string_view output) {
  Strings names;
  for (const auto& line : split(output, "\n")) {
    if (!line.contains(math_overlay_name)) continue;
    const std::string name(between(line, "incompatible with that of previous function \"", "\""));
    const bool is_identifier =
        std::ranges::all_of(name, [](char c) { return is_letter(c) || is_digit(c); });
    if (!name.empty() && is_identifier) append_unique(names, name);
  }
  return names;
}

// math.h includes that file once for each floating type, and __MATH_PRECNAME adds the type's suffix
// to a name. So a name is renamed only in the passes that would declare a clashing function.
std::string math_overlay(const Strings& clashes) {
  std::string marks;
  std::string renames;
  std::string restores;
  Strings bases;
  for (const auto& name : clashes) {
    marks += formatted("#define __NVCC_SHIM_HIDES_{} 1\n", name);
    append_unique(bases, name);
    if (name.ends_with('f')) append_unique(bases, name.substr(0, name.size() - 1));
  }
  std::erase_if(bases, [&](const std::string& name) {
    return name.ends_with('f') && has(bases, name.substr(0, name.size() - 1));
  });
  for (const auto& base : bases) {
    renames += formatted(
        "#pragma push_macro(\"{0}\")\n"
        "#if defined __CUDACC__ && __MATH_PRECNAME(__NVCC_SHIM_HIDES_{0}, )\n"
        "#define {0} __glibc_{0}\n"
        "#define __DECL_SIMD___glibc_{0}\n"
        "#define __DECL_SIMD___glibc_{0}f\n"
        "#endif\n",
        base);
    restores += formatted("#pragma pop_macro(\"{}\")\n", base);
  }
  return "/* Written by nvcc-shim: CUDA declares these functions in its own way. */\n"
         "#pragma GCC system_header\n" +
         marks + renames + "#include_next <bits/mathcalls.h>\n" + restores;
}

}  // namespace nvcc_shim
