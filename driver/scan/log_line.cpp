#include "driver/scan/log_line.hpp"

#include "env/base/text.hpp"

namespace nvcc_shim {
namespace {

constexpr auto npos = std::string_view::npos;

std::string_view without_indent(std::string_view line) {
  while (!line.empty() && (line.front() == ' ' || line.front() == '\t')) line.remove_prefix(1);
  return line;
}

std::size_t span_of(std::string_view line, std::size_t from, std::string_view characters) {
  return std::min(line.find_first_not_of(characters, from), line.size());
}

std::size_t prefix_length(std::string_view line) {
  constexpr std::string_view cargo = "cargo:warning=";
  if (line.starts_with(cargo)) return cargo.size();
  if (line.size() < 2) return 0;
  // "warning: crate@1.2.3: ", and an IDE's "[CMake] " or "[build] "
  if (line.starts_with("warning: ")) {
    const auto end = line.find(' ', 9);
    return end != npos && line[end - 1] == ':' && line.substr(0, end).contains('@') ? end : 0;
  }
  if (line[0] == '[' && line.substr(span_of(line, 1, "0123456789-:.T")).starts_with("Z] "))
    return line.find(']') + 1;  // Jenkins
  if (line[0] == '[') return starts_with_any(line, {"[CMake]", "[cmake]", "[build]"}) ? 7 : 0;
  if (line[0] == '#' && is_digit(line[1])) {  // "#12 3.456 "
    const auto step_end = span_of(line, 1, "0123456789");
    return span_of(line, std::min(step_end + 1, line.size()), "0123456789.");
  }
  if (!is_digit(line[0])) return 0;
  const auto end = span_of(line, 0, "0123456789-:.TZ");
  if (line.substr(end).starts_with('>')) return end + 1;  // "1>" and "1:7>"
  const bool is_time = line[end - 1] == 'Z' || line.substr(0, end).contains('.');
  return is_time && line.substr(end).starts_with(' ') ? end : 0;
}

}  // namespace

void strip_colours(std::string& line) {
  auto kept = line.find('\x1b');
  if (kept == npos) return;
  for (std::size_t i = kept; i < line.size(); ++i) {
    if (line[i] != '\x1b') {
      line[kept++] = line[i];
    } else if (line.compare(i + 1, 1, "]") == 0) {  // a link, which ends at BEL or ESC
      i = std::min(line.find_first_of("\a\\", i), line.size());
    } else {
      while (i < line.size() && !is_letter(line[i])) ++i;
    }
  }
  line.resize(kept);
}

std::string_view without_log_prefix(std::string_view line) {
  line = without_indent(line);
  // A CI service's time can stand before Docker's step, and that before MSBuild's node.
  for (int layer = 0; layer < 3; ++layer) {
    const auto length = prefix_length(line);
    if (length == 0) break;
    line = without_indent(line.substr(length));
  }
  return line;
}

std::optional<std::string> from_error_list(std::string_view row) {
  if (!row.contains('\t') || !starts_with_any(row, {"Error\t", "错误\t"})) return {};
  const Strings cells = split(row, "\t");
  // The line follows the file. Before 2015 a row was numbered, and its code was in the description.
  const auto file = std::ranges::adjacent_find(cells, [](const auto& path, const auto& line) {
    return path.contains('.') && parse_number(line);
  });
  if (file == cells.end() || file - cells.begin() < 3) return {};
  if (parse_number(cells[1])) return formatted("{}({}): {}", file[0], file[1], cells[2]);
  const bool has_code = file - cells.begin() > 3;
  return formatted("{}({}): error{}: {}", file[0], file[1], has_code ? ' ' + cells[1] : "",
                   file[-2]);
}

bool LocatedError::is_in_system_header() const {
  const auto path = replace_all(to_lower(file), "\\", "/");
  return contains_any(path, {"/usr/include/", "/include/c++/", "/lib/gcc/", "/lib64/gcc/",
                             "/sysroot/", "/include/crt/", "/lib/clang/", "/vc/tools/msvc/",
                             "/vc/include/", "/windows kits/", "/bits/"});
}

bool LocatedError::is_in_library_header() const {
  return is_in_system_header() || is_library_path(file);
}

bool is_library_path(std::string_view file) {
  const auto path = replace_all(replace_all(to_lower(file), "\\", "/"), "//", "/");
  return (path.contains("cuda") && contains_any(path, {"/include/math_", "/include/device_",
                                                       "/include/sm_", "/include/cu"})) ||
         contains_any(path, {"cutlass/include/", "/include/cccl/", "/include/thrust/",
                             "/include/cub/", "torch/include/", "/include/aten/", "/include/c10/",
                             "/include/torch/", "/include/pybind11/"});
}

std::optional<LocatedError> located_error(std::string_view line) {
  const auto in_english =
      replace_all(replace_all(line, "致命错误：", "fatal error: "), "错误：", "error: ");
  line = in_english;
  auto at = npos;
  for (const auto* mark :
       {": error", ": fatal error", ": catastrophic error", ": internal error"}) {
    at = std::min(at, line.find(mark));
  }
  if (at == npos && has_microsoft_error_code(line)) {
    at = line.find("): ") + (line.contains("): ") ? 1 : 0);
  }
  if (at == npos || line.starts_with("ptxas")) return {};
  // nvc++ writes `"k.cu", line 3`.
  const auto spelled = replace_all(replace_all(line.substr(0, at), "\"", ""), ", line ", ":");
  const auto place = trim(spelled);
  const auto text_at = line.find(':', at + 1);
  // "(3)", "(3,5)", ":3" or ":3:5"
  const bool has_brackets = place.ends_with(')');
  const auto numbers_at = has_brackets ? place.find_last_not_of("0123456789, ", place.size() - 2)
                                       : place.find(':', place.find_last_not_of("0123456789:") + 1);
  if (text_at == npos || numbers_at == npos || numbers_at == 0 ||
      (has_brackets && place[numbers_at] != '(')) {
    return {};
  }
  const auto file = place.substr(0, numbers_at);
  const auto numbers = numbers_in(place.substr(numbers_at));
  // Not a time of day, nor "collect2" and its like.
  if (numbers.empty() || !contains_any_of(file, "./\\<") || std::ranges::none_of(file, is_letter))
    return {};
  return LocatedError{std::string(trim(file)), numbers.front(),
                      std::string(trim(line.substr(text_at + 1)))};
}

bool has_microsoft_error_code(std::string_view line) {
  for (auto at = line.find('C', 1); at != npos && at + 5 < line.size();
       at = line.find('C', at + 1)) {
    if (line[at - 1] != ' ' || !is_digit(line[at + 1]) || !parse_number(line.substr(at + 1, 4))) {
      continue;
    }
    // Warnings that /WX turns into errors come with error C2220.
    const bool is_error = (line[at + 1] >= '1' && line[at + 1] <= '3') || line[at + 1] == '7';
    if (is_error && without_indent(line.substr(at + 5)).starts_with(':')) return true;
  }
  return false;
}

std::optional<std::string> fatal_message(std::string_view line) {
  const auto at = line.find(" fatal");
  if (at == npos) return {};
  const auto rest = without_indent(line.substr(at + 6));
  const auto words = split(line.substr(0, at), " ");
  // A bare "fatal:" without the space before its colon is git's.
  if (!rest.starts_with(':') || words.empty() || line[at + 6] != ' ') return {};
  // ptxas may put a file and a line between its name and the word.
  const auto& tool = words.front() == "ptxas" ? words.front() : words.back();
  return formatted("{} fatal: {}", tool, trim(rest.substr(1)));
}

bool may_report_failure(std::string_view line) {
  return contains_any(line, {"rror", "fatal", "No such file", "not found", "cannot ", "ndefined",
                             "Killed", "denied"});
}

bool introduces_message(std::string_view line) {
  std::string plain(line);
  strip_colours(plain);
  return trim(plain).ends_with(':') || trim(plain).ends_with(',');
}

}  // namespace nvcc_shim
