// The file that nvcc writes for -MD and -MMD, from the line markers of preprocessed text.
#pragma once

#include "env/base/text.hpp"

namespace nvcc_shim {

// # 12 "path" 1 3
struct LineMarker {
  std::string_view file;   // as it is written; empty if it stays the same
  std::string_view flags;  // 3 is for a system header

  bool operator==(const LineMarker&) const = default;
};

std::optional<LineMarker> line_marker(std::string_view line);

// Appends the source and, as nvcc does, each file that has a marker for its first line.
void add_included_files(Strings& files, std::string_view preprocessed, bool with_system_headers);

struct RuleFormat {
  std::string target{};
  bool has_system_headers = true;
  bool has_empty_rules = false;  // -MP
};

// Throws Error for a name that nvcc may spell in another way.
std::string dependency_rules(const RuleFormat& format, const Strings& files);

}  // namespace nvcc_shim
