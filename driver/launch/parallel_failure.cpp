#include "driver/launch/parallel_failure.hpp"

#include "driver/scan/log_line.hpp"
#include "env/base/text.hpp"

namespace nvcc_shim {
namespace {

// The line that starts there, with its line break.
std::string_view line_at(std::string_view text, std::size_t start) {
  return text.substr(start, std::min(text.find('\n', start), text.size() - 1) + 1 - start);
}

std::string without_colours(std::string_view line) {
  std::string plain(line);
  strip_colours(plain);
  return plain;
}

// The end of the step whose first error starts at `error_at` and, if it is repeated, at
// `repeat_at`.
std::size_t end_of_step(std::string_view text, std::size_t error_at, std::size_t repeat_at) {
  std::size_t end = error_at;
  for (std::size_t at = error_at; at < text.size();) {
    const auto line = line_at(text, at);
    if (at < repeat_at && !introduces_message(line)) end = at + line.size();
    at += line.size();
    if (contains_any(line, {" detected in the compilation of", "compilation terminated"}) ||
        fatal_message(line))
      return at;
  }
  return end;
}

}  // namespace

std::optional<int> cut_after_first_failure(std::string& output) {
  for (std::size_t at = 0; at < output.size(); at += line_at(output, at).size()) {
    const auto line = without_colours(line_at(output, at));
    const bool is_located = located_error(line).has_value();
    if (!is_located && !(line.starts_with("ptxas") && line.contains("error"))) continue;
    const auto repeat_at = output.find(line_at(output, at), at + 1);
    output.resize(end_of_step(output, at, repeat_at));
    if (!is_located || line.starts_with("ptxas")) return {};
    if (line.contains("catastrophic error")) return 4;
    // cudafe++ runs once, before the others.
    return line.contains("): error") && repeat_at == std::string::npos ? 2 : 1;
  }
  return {};
}

}  // namespace nvcc_shim
