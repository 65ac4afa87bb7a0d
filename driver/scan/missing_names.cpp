#include "driver/scan/missing_names.hpp"

#include <functional>

#include "driver/scan/log_line.hpp"

namespace nvcc_shim {
namespace {

// Tools quote in the way of the user's language.
std::string with_plain_quotes(std::string_view line) {
  std::string text(line);
  for (const auto* quote : {"\"", "`", "‘", "’", "“", "”", "« ", " »", "«", "»", "「", "」"})
    text = replace_all(text, quote, "'");
  return text;
}

MaybeName quoted_after(std::string_view text, std::string_view mark) {
  const auto name = trim(between(between(text, mark, "\n"), "'", "'"));
  return name.empty() ? MaybeName() : std::string(name);
}

MaybeName word_after(std::string_view text, std::string_view mark) {
  const Strings words = split(between(text, mark, "\n"), " :'");
  return words.empty() ? MaybeName() : words.front();
}

MaybeName quoted_before(std::string_view text, std::string_view mark) {
  const auto end = text.find(mark);
  const auto start = end == std::string_view::npos || end == 0 ? std::string_view::npos
                                                               : text.rfind('\'', end - 1);
  if (start == std::string_view::npos) return {};
  return std::string(text.substr(start + 1, end - start - 1));
}

MaybeName member_of(const MaybeName& scope, const MaybeName& name) {
  if (!scope || !name) return {};
  // Without "const struct".
  const auto keywords = scope->contains('<') ? 0 : scope->rfind(' ') + 1;
  return scope->substr(keywords) + "::" + *name;
}

MaybeName missing_member(const std::string& text) {
  for (const auto* mark : {"has no member", "没有名为"}) {
    if (!text.contains(mark)) continue;
    const auto scope = text.substr(0, text.find(mark));
    return member_of(quoted_after(scope, scope.contains("{aka") ? "{aka" : ""),
                     quoted_after(text, mark));
  }
  for (const auto* mark : {"is not a member of", " in namespace '", "' in '", "'不是'"}) {
    const auto at = text.find(mark);
    if (at != std::string::npos && (mark[0] != '\'' || contains_any(text, {" named '", "的成员"})))
      return member_of(quoted_after(text.substr(at + 1), ""), quoted_after(text, ""));
  }
  return {};
}

}  // namespace

MaybeName missing_header(std::string_view line) {
  const auto text = with_plain_quotes(line);
  if (text.contains("C1083")) {
    if (contains_any(text, {"generated file", "open source file", "c1xx", "intermediate"}))
      return {};
    return quoted_after(text, "C1083");
  }
  for (const auto* mark : {"cannot open source file", "Cannot open include file"}) {
    if (text.contains(mark)) return quoted_after(text, mark);
  }
  if (text.contains("' file not found")) return quoted_before(text, "' file not found");
  // GCC translates all but the name: "k.cu:1:10: fatal error: a.h: No such file or directory".
  const Strings parts = split(replace_all(replace_all(text, "：", ": "), ": ", "\n"), "\n");
  const auto label = std::ranges::find_if(parts, [](const std::string& part) {
    return contains_any(part, {"atal", "致命", "фатальная", "schwerwiegender"});
  });
  if (parts.end() - label < 3) return {};
  std::string name(trim(label[1]));
  const bool is_source_of_call = label != parts.begin() && label[-1].starts_with("cc1");
  if (name.contains(' ') || (is_source_of_call && !name.ends_with(".h")) ||
      (!label[2].starts_with("No such") && !contains_any(name, {".h", ".cuh"})) ||
      label[2].starts_with("Permission")) {
    return {};
  }
  return name;
}

MaybeName missing_library(std::string_view line) {
  const auto text = with_plain_quotes(line);
  for (const auto* code : {"LNK1104", "LNK1181"}) {
    if (text.contains(code)) return quoted_after(text, code);
  }
  if (text.contains("LNK1168")) return word_after(text, "cannot open");
  if (text.contains("link:") && text.contains("could not open"))
    return quoted_after(text, "could not open");
  for (const auto* mark : {"cannot find -l", "find library -l", "not found for -l", "找不到 -l"}) {
    if (text.contains(mark)) return word_after(text, mark);
  }
  if (text.contains("ld: cannot find ")) return word_after(text, "ld: cannot find ");
  // In any other language. A file that it skips is named with its path.
  const std::string message(between(replace_all(text, "/ld :", "/ld:"), "/ld:", "\n"));
  return message.contains('/') || message.contains("option") ? MaybeName()
                                                             : word_after(message, " -l");
}

MaybeName undefined_symbol(std::string_view line) {
  const auto text = with_plain_quotes(line);
  if (text.contains("undefined reference to")) return quoted_after(text, "undefined reference to");
  if (text.contains("未定义的引用")) return quoted_after(text, "对");
  std::string_view rest = between(text, "undefined symbol:", "\n");
  if (contains_any(text, {"LNK2019", "LNK2001"})) {
    // Its words may be translated. The symbol is the first that is quoted or looks like code.
    rest = between(between(text, "LNK20", "\n"), ":", " referenced in");
    if (const auto name = quoted_after(rest, "")) return name;
    const Strings words = identifiers_in(rest);
    const auto found = std::ranges::find_if(words, [](const std::string& word) {
      return word.contains('_') || to_lower(word.substr(1)) != word.substr(1);
    });
    if (words.empty()) return {};
    return replace_all(found == words.end() ? words.back() : *found, "__imp_", "");
  }
  rest = trim(rest);
  return rest.empty() ? MaybeName() : replace_all(rest, "__declspec(dllimport) ", "");
}

MaybeName undeclared_name(std::string_view line) {
  if (line.contains("kind of name for C.")) return word_after(line, "kind of name for C.");  // cgo
  const auto error = located_error(line);
  if (!error) return {};
  const auto text = with_plain_quotes(error->message);
  if (auto member = missing_member(text)) return member;
  // A class that another header has only declared.
  if (contains_any(text, {"incomplete type", "undefined template"}) && text.contains("'std::")) {
    const auto type = identifiers_in(between(replace_all(text, "__cxx11::", ""), "'std::", "'"));
    if (!type.empty()) return "std::" + replace_all(type.front(), "basic_", "");
  }
  const bool is_undeclared =
      contains_any(text, {"' is undefined", "global scope has no", "was not declared",
                          "has not been declared", "does not name a type", "undeclared",
                          "unknown type name", "implicit declaration of", "no template named",
                          "未声明", "不是一个类型名", "隐式声明"}) ||
      contains_any(line, {"C2065", "C3861"});
  return is_undeclared && !text.contains("in device code") ? quoted_after(text, "") : std::nullopt;
}

std::string unqualified(std::string_view name) {
  return std::string(name.substr(name.find_last_of(':') + 1));
}

Strings identifiers_in(std::string_view text) {
  std::string words(text);
  std::ranges::replace_if(words, std::not_fn(is_identifier_character), ' ');
  Strings names = split(words, " ");
  std::erase_if(names, [](const std::string& name) { return is_digit(name.front()); });
  return names;
}

}  // namespace nvcc_shim
