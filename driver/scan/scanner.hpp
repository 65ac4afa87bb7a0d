#pragma once

#include "driver/scan/pattern_index.hpp"
#include "driver/scan/scan_result.hpp"

namespace nvcc_shim {

// The pattern of a match on one of cl.exe's error codes. It translates "error", but not the code.
inline constexpr std::string_view microsoft_error_pattern = "<an error code of cl.exe>";

// A function, so that a call that prints nothing builds no index.
using PatternSource = const PatternIndex& (*)();

// Reads one stream of output, in constant memory, and adds each pattern's matches to the result.
class Scanner {
 public:
  Scanner(PatternSource index, ScanResult& result, int matches_per_pattern = 12)
      : index_(index), result_(result), matches_per_pattern_(matches_per_pattern) {}

  void read(std::string_view piece);
  void finish();

 private:
  void end_line(bool is_cut);
  void scan_line(std::string_view whole);
  void record(std::size_t pattern_at, std::string_view pattern, std::string_view line,
              bool is_wrapped);
  bool continues_an_error(std::string_view line, std::size_t indent) const;

  PatternSource index_;
  ScanResult& result_;
  int matches_per_pattern_;
  std::string line_;
  std::string previous_line_;
  std::size_t previous_indent_ = 0;
  std::size_t previous_number_ = 0;
  std::string compact_;  // the end of earlier lines, then this one
  std::size_t line_number_ = 1;
  std::size_t kept_bytes_ = 0;
  std::vector<int> counts_;  // of matches, for each pattern
  // Matches that still collect following lines: position in the result, and lines to go.
  std::vector<std::pair<std::size_t, int>> open_matches_;
};

}  // namespace nvcc_shim
