#include "env/base/text.hpp"

#include <utf8.h>

#include <charconv>
#include <numeric>

namespace nvcc_shim {
namespace {

char lower(char c) { return is_letter(c) ? static_cast<char>(c | 0x20) : c; }
char upper(char c) { return is_letter(c) ? static_cast<char>(c & ~0x20) : c; }

// The entries of a table's cell stand between spaces.
bool any_entry(std::string_view cell, const auto& test) {
  while (!cell.empty()) {
    const auto entry = cell.substr(0, cell.find(' '));
    if (!entry.empty() && test(entry)) return true;
    cell.remove_prefix(std::min(entry.size() + 1, cell.size()));
  }
  return false;
}

}  // namespace

std::size_t edit_distance(std::string_view a, std::string_view b) {
  std::vector<std::size_t> row(b.size() + 1);
  std::ranges::iota(row, 0UZ);
  for (const char letter : a) {
    std::size_t diagonal = row[0]++;
    for (std::size_t i = 1; i < row.size(); ++i) {
      const std::size_t replaced = diagonal + (lower(letter) == lower(b[i - 1]) ? 0 : 1);
      diagonal = row[i];
      row[i] = std::min({replaced, row[i] + 1, row[i - 1] + 1});
    }
  }
  return row.back();
}

std::string format_arguments(fmt::string_view pattern, fmt::format_args arguments) {
  return fmt::vformat(pattern, arguments);
}

bool contains_any(std::string_view text, Words parts) {
  return std::ranges::any_of(parts, [&](std::string_view part) { return text.contains(part); });
}

bool starts_with_any(std::string_view text, Words starts) {
  return std::ranges::any_of(starts, [&](std::string_view one) { return text.starts_with(one); });
}

bool starts_with_one_of(std::string_view text, std::string_view starts) {
  return any_entry(starts, [&](std::string_view one) { return text.starts_with(one); });
}

bool is_listed(std::string_view names, std::string_view name) {
  return any_entry(names, [&](std::string_view one) {
    return one.ends_with('*') ? name.starts_with(one.substr(0, one.size() - 1)) : name == one;
  });
}

std::string_view take_line(std::string_view& text) {
  const auto line = text.substr(0, text.find('\n'));
  text.remove_prefix(std::min(line.size() + 1, text.size()));
  return line;
}

bool is_ascii(std::string_view text) {
  return std::ranges::all_of(text, [](char c) { return static_cast<unsigned char>(c) < 0x80; });
}

bool is_utf8(std::string_view text) { return utf8::is_valid(text.begin(), text.end()); }

std::string to_lower(std::string_view text) {
  return {std::from_range, std::views::transform(text, lower)};
}

std::string to_upper(std::string_view text) {
  return {std::from_range, std::views::transform(text, upper)};
}

bool equal_ignoring_case(std::string_view a, std::string_view b) {
  return std::ranges::equal(a, b, {}, lower, lower);
}

std::string_view trim(std::string_view text, std::string_view characters) {
  const auto first = text.find_first_not_of(characters);
  if (first == std::string_view::npos) return {};
  return text.substr(first, text.find_last_not_of(characters) - first + 1);
}

Strings split(std::string_view text, std::string_view separators) {
  const CharacterSet set(separators);
  Strings pieces;
  while (!text.empty()) {
    const auto length = set.first_in(text);
    if (length > 0) pieces.emplace_back(text.substr(0, length));
    text.remove_prefix(std::min(length + 1, text.size()));
  }
  return pieces;
}

std::string join(const Strings& pieces, std::string_view separator) {
  return {std::from_range, std::views::join_with(pieces, separator)};
}

std::string replace_all(std::string_view text, std::string_view from, std::string_view to) {
  std::string result;
  for (auto at = text.find(from); !from.empty() && at != std::string_view::npos;
       at = text.find(from)) {
    result.append(text.substr(0, at)).append(to);
    text.remove_prefix(at + from.size());
  }
  return result.append(text);
}

std::string with_backslash_before(std::string_view text, std::string_view characters) {
  std::string result;
  for (const char c : text) {
    if (has(characters, c)) result += '\\';
    result += c;
  }
  return result;
}

std::string_view between(std::string_view text, std::string_view start, std::string_view end) {
  const auto at = text.find(start);
  if (at == std::string_view::npos) return {};
  text.remove_prefix(at + start.size());
  return text.substr(0, text.find(end));
}

std::optional<std::int64_t> parse_number(std::string_view text) {
  std::int64_t number = 0;
  const char* const first = std::to_address(text.begin());
  const auto [end, error] = std::from_chars(first, first + text.size(), number);
  if (error != std::errc() || end != first + text.size() || text.starts_with('-')) return {};
  return number;
}

std::vector<int> numbers_in(std::string_view text) {
  constexpr int largest = 100'000'000;
  std::vector<int> numbers;
  bool in_number = false;
  for (const char c : text) {
    if (is_digit(c) && !in_number) numbers.push_back(0);
    in_number = is_digit(c);
    if (in_number) numbers.back() = std::min((numbers.back() * 10) + (c - '0'), largest);
  }
  return numbers;
}

std::uint64_t hash_of_text(std::string_view text) {
  std::uint64_t hash = 0xcbf29ce484222325;  // FNV-1a
  for (const char c : text) hash = (hash ^ static_cast<unsigned char>(c)) * 0x100000001b3;
  return hash;
}

std::string digest(std::string_view text) { return formatted("{:016x}", hash_of_text(text)); }

std::string nearest_word(std::string_view word, const Strings& candidates) {
  word = word.substr(0, 64);
  return *std::ranges::min_element(
      candidates, {}, [&](const std::string& candidate) { return edit_distance(word, candidate); });
}

}  // namespace nvcc_shim
