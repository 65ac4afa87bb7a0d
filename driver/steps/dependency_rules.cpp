#include "driver/steps/dependency_rules.hpp"

#include <unordered_set>

#include "env/base/error.hpp"

namespace nvcc_shim {

std::optional<LineMarker> line_marker(std::string_view line) {
  if (line.size() < 3 || !line.starts_with("# ") || !is_digit(line[2])) return {};
  const auto open = line.find('"');
  const auto close = line.rfind('"');
  if (open == close) return LineMarker();
  return LineMarker{line.substr(open + 1, close - open - 1), line.substr(close + 1)};
}

void add_included_files(Strings& files, std::string_view preprocessed, bool with_system_headers) {
  std::unordered_set<std::string> seen(files.begin(), files.end());
  while (!preprocessed.empty()) {
    const auto line = take_line(preprocessed);
    const auto marker = line_marker(line);
    // With -g, GCC names the working directory.
    if (!marker || marker->file.starts_with('<') || marker->file.ends_with('/')) continue;
    const bool is_listed_header =
        line.starts_with("# 1 \"") && (with_system_headers || !marker->flags.contains('3'));
    if ((files.empty() || is_listed_header) && seen.emplace(marker->file).second)
      files.emplace_back(marker->file);
  }
}

std::string dependency_rules(const RuleFormat& format, const Strings& files) {
  if (files.empty()) throw Error("the preprocessor wrote no line markers");
  Strings names;
  for (const auto& file : files) {
    if (contains_any_of(file, "\\\t")) throw Error("an included file has an unusual name");
    names.push_back(with_backslash_before(file, " "));
  }
  auto rules = formatted("{} : {}\n", format.target, join(names, " \\\n    "));
  if (!format.has_empty_rules) return rules;
  for (const auto& name : names | std::views::drop(1)) rules += formatted("\n{}:\n", name);
  return rules;
}

}  // namespace nvcc_shim
