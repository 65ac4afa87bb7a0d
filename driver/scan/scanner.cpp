#include "driver/scan/scanner.hpp"

#include "driver/scan/log_line.hpp"
#include "env/base/text.hpp"

namespace nvcc_shim {
namespace {

constexpr std::size_t longest_line = 4096;  // a longer one is read as if it were wrapped
constexpr std::size_t longest_neighbour = 300;
constexpr std::size_t max_bytes_in_full = 1 << 20;  // later matches are cut short
constexpr std::size_t longest_pattern = 96;
constexpr int repeats_per_match = 1000;
constexpr int following_lines = 4;

}  // namespace

void Scanner::read(std::string_view piece) {
  while (!piece.empty()) {
    const auto room = piece.substr(0, longest_line - line_.size());
    const auto end = room.find('\n');
    line_ += room.substr(0, end);
    piece.remove_prefix(end == std::string_view::npos ? room.size() : end + 1);
    if (end != std::string_view::npos || line_.size() == longest_line) {
      end_line(end == std::string_view::npos);
    }
  }
}

void Scanner::finish() {
  if (!line_.empty()) end_line(false);
}

// Source lines under an error are indented further; the rest of a wrapped line is not.
bool Scanner::continues_an_error(std::string_view line, std::size_t indent) const {
  constexpr std::size_t narrowest_wrap = 40;
  constexpr std::size_t longest_message = 400;
  const bool follows_a_match =
      !result_.matches.empty() && result_.matches.back().line_number == previous_number_;
  const auto is_message = [](std::string_view text) {
    return located_error(text) || fatal_message(text);
  };
  return follows_a_match && indent <= previous_indent_ && previous_line_.size() >= narrowest_wrap &&
         previous_line_.size() < longest_message && is_message(previous_line_) &&
         !is_message(line) && !starts_with_any(line, {"make", "ninja: "}) &&
         !line.contains(" detected in the compilation");
}

void Scanner::record(std::size_t pattern_at, std::string_view pattern, std::string_view line,
                     bool is_wrapped) {
  counts_.resize(index_().patterns().size() + 1);
  if (counts_[pattern_at] >= matches_per_pattern_ * repeats_per_match) return;
  Match match{
      pattern, line_number_, std::string(line), previous_line_.substr(0, longest_neighbour), {}};
  if (is_wrapped) match = {pattern, previous_number_, previous_line_ + ' ' + match.line, {}, {}};
  if (kept_bytes_ > max_bytes_in_full) {
    match = {pattern, match.line_number, match.line.substr(0, longest_neighbour), {}, {}};
  }
  // Compilers repeat a message for each target, and MSBuild again in its summary.
  const bool is_repeat = std::ranges::any_of(result_.matches, [&](const Match& other) {
    return other.pattern == pattern && other.line == match.line;
  });
  // Counted all the same, or a log of one repeated line would keep us comparing.
  counts_[pattern_at] += is_repeat ? 1 : repeats_per_match;
  if (is_repeat) return;
  if (kept_bytes_ <= max_bytes_in_full) {
    open_matches_.emplace_back(result_.matches.size(), following_lines);
  }
  kept_bytes_ += match.line.size() + ((1 + following_lines) * longest_neighbour);
  result_.matches.push_back(std::move(match));
}

void Scanner::end_line(bool is_cut) {
  strip_colours(line_);
  constexpr std::string_view no_break_space = "\xC2\xA0";  // in a log copied from a web page
  if (line_.contains(no_break_space)) line_ = replace_all(line_, no_break_space, " ");
  std::string_view rest = line_;
  while (rest.ends_with('\r')) rest.remove_suffix(1);
  // Progress lines end with a carriage return alone.
  for (auto end = rest.find('\r'); end != std::string_view::npos; end = rest.find('\r')) {
    scan_line(rest.substr(0, end));
    rest.remove_prefix(end + 1);
    ++line_number_;
  }
  const auto row = from_error_list(rest);
  scan_line(row ? *row : rest);
  line_.clear();
  if (!is_cut) ++line_number_;
}

void Scanner::scan_line(std::string_view whole) {
  const auto line = without_log_prefix(whole);

  for (auto& [match_at, lines_left] : open_matches_) {
    result_.matches[match_at].following.append(line.substr(0, longest_neighbour)).append("\n");
    --lines_left;
  }
  std::erase_if(open_matches_, [](const auto& open) { return open.second == 0; });

  compact_.erase(0, compact_.size() - std::min(compact_.size(), longest_pattern));
  const std::size_t line_start = compact_.size();
  PatternIndex::append_without_spaces(compact_, line);
  const auto indent = whole.size() - line.size();
  const bool is_continuation = continues_an_error(line, indent);
  index_().search(compact_, line_start, [&](std::size_t pattern_at, std::size_t start) {
    record(pattern_at, index_().patterns()[pattern_at].text, line,
           start < line_start || is_continuation);
  });
  if (has_microsoft_error_code(line)) {
    record(index_().patterns().size(), microsoft_error_pattern, line, false);
  }

  if (is_continuation) {
    previous_line_.append(" ").append(line);
  } else if (!line.empty()) {
    previous_line_ = line;
    previous_indent_ = indent;
    previous_number_ = line_number_;
  }
  // A caret under a source line says nothing by itself.
  if (!trim(line, " |^~").empty() && !line.contains("warning")) result_.last_line = line;
}

}  // namespace nvcc_shim
