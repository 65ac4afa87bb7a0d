#pragma once

#include "driver/diagnoses/rules.hpp"

namespace nvcc_shim {

struct Cause {
  Finding finding;
  std::size_t line_number = 0;  // zero if no one line shows it
};

// The first real cause that the scan shows, if any.
std::optional<Cause> find_cause(const Failure& failure);

// One for each failed step in the output of a build on this machine.
Findings find_causes(Context& context, ScanResult scan);

// The closing lines of a failed call: every `fatal` line as a canonical error, and the cause last.
Findings diagnose(const Failure& failure);

// The repairs that may cure a failure with that output, the earliest cause first.
Remedies find_remedies(const ScanResult& scan);

Finding explain_missing_output(const Machine& machine, const std::string& output);

// Null if no tool has reported one.
const Match* first_error(const ScanResult& scan);

}  // namespace nvcc_shim
