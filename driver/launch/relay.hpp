#pragma once

#include "driver/launch/alias_filter.hpp"
#include "driver/scan/scanner.hpp"

namespace nvcc_shim {

// Passes nvcc's output on as it comes, and scans it. A parallel run's is held to the end, so that
// the run can be retried unseen; nvcc holds that output back itself.
class Relay {
 public:
  Relay(Machine& machine, const Plan& plan, PatternSource patterns);

  // False if nobody reads that stream any more.
  bool pass(Stream stream, std::string_view piece);
  // Whether the user has seen none of it. Too much output ends the holding.
  bool is_holding() const { return is_holding_; }
  // Prints what is held.
  ScanResult finish(bool has_failed);

 private:
  struct StreamState {
    AliasFilter aliases;
    Scanner scanner;
  };

  StreamState make_state(const Plan& plan, PatternSource patterns, Stream stream);
  StreamState& state_of(Stream stream) { return streams_.at(std::to_underlying(stream)); }
  bool emit(Stream stream, std::string_view bytes);
  void release();

  Machine& machine_;
  ScanResult result_;
  std::array<StreamState, 2> streams_;
  bool is_at_line_start_ = true;
  bool is_holding_;
  std::vector<std::pair<Stream, std::string>> held_;
  std::size_t held_bytes_ = 0;
};

}  // namespace nvcc_shim
