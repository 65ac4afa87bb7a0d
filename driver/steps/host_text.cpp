#include "driver/steps/host_text.hpp"

#include "driver/steps/dependency_rules.hpp"
#include "env/base/content_hash.hpp"
#include "env/base/paths.hpp"

namespace nvcc_shim {
namespace {

// cudafe++ puts each device function's body in such a block. It writes no comment and no raw
// string, so every line that looks like a directive is one.
void skip_block(std::string_view& text, std::string& lines) {
  std::size_t count = 0;
  std::string_view rest = text;
  for (std::string_view line; !rest.empty() && line != "#endif"; ++count) {
    line = take_line(rest);
    if (starts_with_any(line, {"#if", "#el"})) return;
  }
  text = rest;
  if (!line_marker(take_line(rest))) lines.append(count, '\n');
}

bool is_standard_library(std::string_view file) {
  return file.contains("/cuda/std/") ||
         (file.contains("/c++/") && file.ends_with("/source_location"));
}

void note_position_use(HostText& host, std::string_view code, std::string_view file) {
  if (!contains_any(code, {"__builtin_LINE", "__LINE__", "__builtin_COLUMN", "source_location"}))
    return;
  (is_standard_library(file) ? host.library_reads_position : host.may_read_position) = true;
}

void read_one_text(HostText& host, std::string_view text, const Strings& generated) {
  const auto is_generated = [&](std::string_view line) {
    return line.starts_with("#include") && has(generated, between(line, "\"", "\""));
  };
  LineMarker place;
  std::string* lines = &host.positions[""];
  while (!text.empty()) {
    const auto line = take_line(text);
    if (line == "#if 0") {
      const auto size = text.size();
      skip_block(text, *lines);
      if (text.size() != size) continue;
    }
    // It holds the module id, which can be new on every call.
    if (line.starts_with("#define _NV_ANON_NAMESPACE ")) continue;
    const auto code = trim(line, " ");
    if (const auto marker = line_marker(line)) {
      // A system header gets fewer warnings, and __builtin_FILE gives the name.
      if (!marker->file.empty() && *marker != place) {
        place = *marker;
        lines = &host.positions[Paths{Os::posix}.name(place.file)];
        host.tokens += formatted("\n#{}\"{}\n", place.file, place.flags);
      }
    } else if (code.starts_with('#')) {
      host.tokens += formatted("\n{}\n", code);
      if (!code.starts_with("#pragma") && !is_generated(code)) (host.directives += code) += '\n';
    } else if (!code.empty()) {
      (host.tokens += code) += ' ';
      note_position_use(host, code, place.file);
    }
    (*lines += line) += '\n';
  }
}

}  // namespace

HostText read_host_text(const Strings& texts, const Strings& generated) {
  HostText host;
  for (const auto& text : texts) {
    read_one_text(host, text, generated);
    host.tokens += "\n#end\n";
  }
  for (auto& [name, lines] : host.positions) lines = content_hash(lines);
  host.all_positions =
      content_hash(join({std::from_range, std::views::values(host.positions)}, ""));
  return host;
}

std::string HostText::positions_in(std::string_view object) const {
  std::string found;
  if (!library_reads_position) return found;
  // Few strings of an object have a dot near their end. A name can follow other data directly.
  constexpr std::size_t longest_extension = 8;
  for (const auto range : std::views::split(object, '\0')) {
    const std::string_view string(range);
    if (!string.substr(string.size() - std::min(string.size(), longest_extension)).contains('.'))
      continue;
    for (const auto& [name, hash] : positions) {
      if (!name.empty() && string.ends_with(name)) found += hash;
    }
  }
  // That search misses these, such as the standard headers.
  for (const auto& [name, hash] : positions) {
    if (name.size() - name.rfind('.') > longest_extension || !name.contains('.')) found += hash;
  }
  return found;
}

bool clang_may_record_position(std::string_view text) {
  return contains_any(text,
                      {"PRETTY_FUNCTION", "FUNCSIG", "dump_struct", "annotate", "#pragma omp"});
}

bool may_read_files(std::string_view text) {
  return contains_any(text, {".incbin", ".INCBIN", ".include ", ".include\\", ".INCLUDE"});
}

}  // namespace nvcc_shim
