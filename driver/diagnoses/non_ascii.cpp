#include "driver/diagnoses/rules.hpp"

#include "driver/scan/log_line.hpp"

namespace nvcc_shim {
namespace {

// Only inside the path: a translated message around it is not ASCII either. The ANSI functions turn
// what they cannot spell into question marks.
std::optional<std::string> non_ascii_path_in(std::string_view line) {
  for (std::size_t at = 1; at + 1 < line.size(); ++at) {
    if (line[at] != ':' || !is_letter(line[at - 1]) ||
        !contains_any_of(line.substr(at + 1, 1), "\\/")) {
      continue;
    }
    const bool is_quoted = at >= 2 && contains_any_of(line.substr(at - 2, 1), "\"'");
    auto path = line.substr(at - 1, line.find_first_of(is_quoted ? "\"'" : "\"' ", at) - at + 1);
    // A closing quote of another script may follow the last part at once.
    const auto folder = path.substr(0, path.find_last_of("\\/"));
    if (!is_ascii(is_quoted ? path : folder) || folder.contains("??")) return std::string(path);
  }
  return {};
}

bool is_missing_file_error(const Match& match) {
  return contains_any(to_lower(match.line),
                      {"not open", "not be opened", "failed to create", "invalid character"});
}

}  // namespace

Diagnosis explain_non_ascii_path(const Failure& failure) {
  if (failure.context) return {};  // the paths repair has handled or reported them
  const auto& matches = failure.scan.matches;
  const bool has_error = std::ranges::any_of(matches, [](const Match& match) {
    return (match.pattern == fatal_pattern && fatal_message(match.line)) ||
           located_error(match.line);
  });
  for (const Match& match : matches) {
    if (has_error ? !is_missing_file_error(match) : !has(command_patterns, match.pattern)) continue;
    if (const auto path = non_ascii_path_in(has_error ? match.line : match.unwrapped())) {
      return Finding{
          Code::path_not_ascii,
          formatted("the path {} is not ASCII, which makes nvcc.exe fail, often without a message",
                    *path),
          "Use ASCII folders for TEMP, the sources and the output." +
              failure.advise_repair("paths")};
    }
  }
  return {};
}

}  // namespace nvcc_shim
