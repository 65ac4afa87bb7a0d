#pragma once

#include "driver/diagnoses/failure.hpp"
#include "driver/scan/scanner.hpp"

namespace nvcc_shim {

using Diagnosis = std::optional<Finding>;

// A rule is tried on each place where one of its patterns appears. It gives nothing if that place
// has another cause.
struct Rule {
  std::vector<std::string_view> patterns;
  std::function<Diagnosis(const Failure&, const Match&)> explain;  // may be null
  // The repair to retry with. It checks for itself whether it applies.
  std::optional<RepairName> remedy{};
};

using Rules = std::vector<Rule>;

// For a rule whose patterns have one meaning.
inline auto always(Code code, const char* cause, const char* remedy) {
  return [=](const Failure&, const Match&) -> Diagnosis { return Finding{code, cause, remedy}; };
}
inline auto always(Code code, const char* cause, const char* remedy, RepairName repair) {
  return [=](const Failure& failure, const Match&) -> Diagnosis {
    return Finding{code, cause, remedy + failure.advise_repair(repair)};
  };
}

Rules resource_rules();
Rules target_rules();
Rules windows_rules();
Rules toolkit_rules();
Rules host_compiler_rules();
Rules command_rules();
Rules api_rules();

// stage_failure.cpp. `stage` is empty where the shell did not name it.
Finding out_of_memory(const Failure& failure, const std::string& stage);
Finding crashed_stage(const std::string& stage, std::optional<bool> on_empty_file_too);
// non_ascii.cpp: for a log with such a Windows path in its nvcc command or in an error about a
// file.
Diagnosis explain_non_ascii_path(const Failure& failure);
// silent_failure.cpp: for failures in which no tool prints a cause. The second is the last resort.
Diagnosis explain_silent_failure(const Failure& failure);
Finding describe_exit(const Failure& failure);

// In the order they are tried on one line.
const Rules& all_rules();
// Those of the rules, and those that only give context.
const PatternIndex& all_patterns();

// What marks a line as a command that runs nvcc.
inline constexpr std::array<std::string_view, 4> command_patterns{"nvcc -", "nvcc.exe\"",
                                                                  "nvcc.exe -", "nvcc\" -"};
// How build tools say that a command failed.
inline constexpr std::array<std::string_view, 6> failure_patterns{
    "MSB3721", "Error using mex", "FAILED:", "] Error ", "failed with exit", "fatal error U1077"};
inline constexpr std::string_view own_error_pattern = "nvcc-shim : error NVS";
inline constexpr std::string_view fatal_pattern = "fatal :";
inline constexpr std::array<std::string_view, 7> error_patterns{"error:",
                                                                "error #",
                                                                "error LNK",
                                                                "error D8",
                                                                "undefined reference",
                                                                "ld: cannot find",
                                                                microsoft_error_pattern};

}  // namespace nvcc_shim
