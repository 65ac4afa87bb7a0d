// String helpers, and the standard containers and algorithms that every file uses. Text is bytes:
// nothing here needs it to be valid UTF-8.
#pragma once

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cstdint>
#include <initializer_list>
#include <optional>
#include <ranges>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace nvcc_shim {

using Strings = std::vector<std::string>;

std::string format_arguments(fmt::string_view pattern, fmt::format_args arguments);

// fmt::format, with fmt's engine compiled once instead of in every file.
template <class... Arguments>
std::string formatted(fmt::format_string<const Arguments&...> pattern,
                      const Arguments&... arguments) {
  return format_arguments(pattern, fmt::make_format_args(arguments...));
}

using Words = std::initializer_list<std::string_view>;

bool contains_any(std::string_view text, Words parts);
bool starts_with_any(std::string_view text, Words starts);
// The same for a table's cell, where they stand between spaces.
bool starts_with_one_of(std::string_view text, std::string_view starts);
// Whether such a cell has the name. An entry that ends with * means all that start so.
bool is_listed(std::string_view names, std::string_view name);

// string_view::find_first_of searches the whole set for every character of the text.
class CharacterSet {
 public:
  constexpr explicit CharacterSet(std::string_view characters) {
    for (const char c : characters) words_[index(c) / 64] |= std::uint64_t{1} << (index(c) % 64);
  }

  constexpr bool has(char c) const { return ((words_[index(c) / 64] >> (index(c) % 64)) & 1) != 0; }
  // The size of the text if it holds none.
  constexpr std::size_t first_in(std::string_view text) const {
    std::size_t at = 0;
    while (at < text.size() && !has(text[at])) ++at;
    return at;
  }

 private:
  static constexpr std::size_t index(char c) { return static_cast<unsigned char>(c); }

  std::array<std::uint64_t, 4> words_{};
};

inline bool contains_any_of(std::string_view text, std::string_view characters) {
  return CharacterSet(characters).first_in(text) < text.size();
}

inline constexpr auto has = std::ranges::contains;

// Unlike append_range, it also takes a braced list.
template <class Value>
void append(std::vector<Value>& to, const std::vector<Value>& values) {
  to.append_range(values);
}

template <class Value>
void append_unique(std::vector<Value>& to, const Value& value) {
  if (!has(to, value)) to.push_back(value);
}

inline bool is_digit(char c) { return c >= '0' && c <= '9'; }
inline bool is_letter(char c) { return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z'); }
inline bool is_identifier_character(char c) { return is_letter(c) || is_digit(c) || c == '_'; }

bool is_ascii(std::string_view text);
bool is_utf8(std::string_view text);
std::string to_lower(std::string_view text);
std::string to_upper(std::string_view text);
bool equal_ignoring_case(std::string_view a, std::string_view b);
std::string_view trim(std::string_view text [[clang::lifetimebound]],
                      std::string_view characters = " \t\r\n");

// The non-empty pieces between any of the separators.
Strings split(std::string_view text, std::string_view separators);
// Removes the first line from the text, and gives it without its line break.
std::string_view take_line(std::string_view& text);
std::string join(const Strings& pieces, std::string_view separator);
std::string replace_all(std::string_view text, std::string_view from, std::string_view to);
std::string with_backslash_before(std::string_view text, std::string_view characters);

// What follows the first `start`, up to the next `end` or the end of the text. Empty without
// `start`.
std::string_view between(std::string_view text [[clang::lifetimebound]], std::string_view start,
                         std::string_view end);

// The whole text as a non-negative decimal number.
std::optional<std::int64_t> parse_number(std::string_view text);

// Every number in the text, for comparing versions: "14.29.30133" gives {14, 29, 30133}.
std::vector<int> numbers_in(std::string_view text);

// The same on every platform and in every release.
std::uint64_t hash_of_text(std::string_view text);
// The same hash as hexadecimal digits.
inline constexpr std::size_t digest_size = 16;
std::string digest(std::string_view text);

// A hash of an object's bytes, which must have no padding.
template <class Value>
std::uint64_t hash_of(const Value& value) {
  return hash_of_text({reinterpret_cast<const char*>(&value), sizeof value});
}

// The fewest insertions, removals and replacements that turn one into the other, ignoring case.
std::size_t edit_distance(std::string_view a, std::string_view b);

// The candidate that the fewest edits turn `word` into.
std::string nearest_word(std::string_view word, const Strings& candidates);

}  // namespace nvcc_shim
