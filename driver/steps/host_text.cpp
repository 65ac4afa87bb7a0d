#include "driver/steps/host_text.hpp"

#include "driver/steps/dependency_rules.hpp"
#include "env/base/content_hash.hpp"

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

void read_one_text(HostText& host, std::string_view text, const Strings& generated) {
  const auto is_generated = [&](std::string_view line) {
    return line.starts_with("#include") && has(generated, between(line, "\"", "\""));
  };
  LineMarker place;
  while (!text.empty()) {
    const auto line = take_line(text);
    if (line == "#if 0") {
      const auto size = text.size();
      skip_block(text, host.lines);
      if (text.size() != size) continue;
    }
    // It holds the module id, which can be new on every call.
    if (line.starts_with("#define _NV_ANON_NAMESPACE ")) continue;
    (host.lines += line) += '\n';
    const auto code = trim(line, " ");
    if (const auto marker = line_marker(line)) {
      // A system header gets fewer warnings, and __builtin_FILE gives the name.
      if (marker->file.empty() || (marker->file == place.file && marker->flags == place.flags))
        continue;
      place = *marker;
      host.tokens += formatted("\n#{}\"{}\n", place.file, place.flags);
    } else if (code.starts_with('#')) {
      host.tokens += formatted("\n{}\n", code);
      if (!code.starts_with("#pragma") && !is_generated(code)) (host.directives += code) += '\n';
    } else if (!code.empty()) {
      (host.tokens += code) += ' ';
    }
  }
}

}  // namespace

HostText read_host_text(const Strings& texts, const Strings& generated) {
  HostText host;
  for (const auto& text : texts) {
    read_one_text(host, text, generated);
    host.tokens += "\n#end\n";
  }
  host.lines = content_hash(host.lines);
  return host;
}

bool may_read_its_position(std::string_view text, bool is_clang) {
  // Clang names a lambda after its position, and records that of an annotation or an OpenMP region.
  return contains_any(text, {"__builtin_LINE", "__builtin_COLUMN", "__builtin_source_location",
                             "__LINE__"}) ||
         (is_clang && contains_any(text, {"PRETTY_FUNCTION", "FUNCSIG", "dump_struct", "annotate",
                                          "#pragma omp"}));
}

bool may_read_files(std::string_view text) {
  return contains_any(text, {".incbin", ".INCBIN", ".include ", ".include\\", ".INCLUDE"});
}

}  // namespace nvcc_shim
