#include "env/os/process.hpp"

namespace nvcc_shim {
namespace {

std::string quote_for_sh(std::string_view argument) {
  const bool is_plain = std::ranges::all_of(argument, [](char c) {
    return is_letter(c) || is_digit(c) || has(std::string_view("-_=+.,/:@%"), c);
  });
  if (is_plain && !argument.empty()) return std::string(argument);
  return "'" + replace_all(argument, "'", "'\\''") + "'";
}

// Backslashes are literal, except in a run that ends at a quote, where each is doubled.
std::string quote_for_c_runtime(std::string_view argument) {
  if (!argument.empty() && !contains_any_of(argument, " \t\n\v\"")) return std::string(argument);
  std::string quoted = "\"";
  std::size_t run = 0;
  for (const char c : argument) {
    if (c == '"') quoted.append(run + 1, '\\');
    run = c == '\\' ? run + 1 : 0;
    quoted += c;
  }
  return quoted.append(run, '\\') + '"';
}

}  // namespace

std::string quote_argument(Os os, std::string_view argument) {
  return os == Os::windows ? quote_for_c_runtime(argument) : quote_for_sh(argument);
}

std::string quote_arguments(Os os, const Strings& arguments) {
  const auto quote = std::bind_front(quote_argument, os);
  return join({std::from_range, std::views::transform(arguments, quote)}, " ");
}

Strings split_shell_words(std::string_view text) {
  Strings words;
  char quote = '\0';
  bool in_word = false;
  for (std::size_t i = 0; i < text.size(); ++i) {
    const char c = text[i];
    if (quote == '\0' && has(std::string_view(" \t\r\n"), c)) {
      in_word = false;
      continue;
    }
    if (!std::exchange(in_word, true)) words.emplace_back();
    const bool is_escape =
        c == '\\' && i + 1 < text.size() &&
        (quote == '\0' || (quote == '"' && has(std::string_view("$`\"\\"), text[i + 1])));
    if (quote == '\0' ? c == '"' || c == '\'' : c == quote) {
      quote = quote == '\0' ? c : '\0';
    } else {
      words.back() += is_escape ? text[++i] : c;
    }
  }
  return words;
}

}  // namespace nvcc_shim
