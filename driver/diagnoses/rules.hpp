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
  bool is_last_resort = false;
};

using Explain = decltype(Rule::explain);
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

// The same, where the patterns have that meaning only near one of `texts`.
Explain if_near(Words texts, Explain explain);
// For a warning that may be harmless, or an error that has many causes. It is tried only if no
// compiler has reported an error.
inline Rule last_resort(std::vector<std::string_view> patterns, Explain explain) {
  return {std::move(patterns), std::move(explain), {}, true};
}

Rules resource_rules();
Rules target_rules();
Rules windows_rules();
Rules toolkit_rules();
Rules host_compiler_rules();
Rules command_rules();
Rules api_rules();
Rules architecture_rules();
Rules cmake_rules();
Rules dependency_rules();
Rules flag_rules();
Rules header_rules();
Rules library_rules();
Rules link_rules();
Rules msvc_rules();
Rules name_rules();
Rules python_rules();
Rules runtime_rules();
Rules script_rules();
Rules strictness_rules();
Rules system_rules();

// toolkit_rules.cpp
Finding too_old(const Failure& failure, const std::string& feature, Release first);
Finding incomplete(const Failure& failure, const std::string& part, const std::string& packages);
// flag_rules.cpp. `subject` requires that C++ standard.
Finding needs_standard(const Failure& failure, const std::string& subject, int year);
// library_rules.cpp: for libcuda or libnvidia-ml.
Finding missing_driver_library(const std::string& name);
// The same file: nothing unless CUDA has dropped the library of that name.
Diagnosis explain_removed_library(std::string_view name);
// link_rules.cpp: a sentence for a symbol with std::string in it, or else nothing.
std::string advise_string_abi(std::string_view symbol);
// runtime_rules.cpp: for a shared library that the loader cannot find. `context` may be null.
Finding missing_at_run_time(Context* context, const std::string& file);
// macro_clash.cpp: for an error inside a library's header.
Diagnosis explain_macro_clash(const Failure& failure, const Match& match);
// header_clash.cpp: the same, if nothing else explains it.
Diagnosis explain_header_clash(const Failure& failure, const Match& match);
// submodules.cpp: a sentence about the empty Git submodules of the project that holds `file`, and
// that may be meant to hold `missing`. Empty if there are none.
std::string empty_submodules(const Failure& failure, const std::string& file,
                             const std::string& missing);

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

// How build tools say that a command failed.
inline constexpr std::array<std::string_view, 6> failure_patterns{
    "MSB3721", "Error using mex", "FAILED:", "] Error ", "failed with exit", "fatal error U1077"};
inline constexpr auto undeclared_patterns = std::to_array<std::string_view>(
    {"\" is undefined", "has no member", "global scope has no", "was not declared",
     "has not been declared", "does not name a", "is not a member of", "undeclared",
     "unknown type name", "C2065", "C3861", "could not determine kind of name"});
inline constexpr auto undefined_patterns = std::to_array<std::string_view>(
    {"undefined reference", "undefined symbol:", "LNK2019", "LNK2001", "未定义的引用"});
inline constexpr std::string_view own_error_pattern = "nvcc-shim : error NVS";
inline constexpr std::string_view own_warning_pattern = "nvcc-shim : warning NVS";
inline constexpr std::string_view fatal_pattern = "fatal :";
inline constexpr std::array<std::string_view, 10> error_patterns{
    "error:",          "error MSB",
    "error[E",         "错误：",
    "error #",         "error LNK",
    "error D8",        "undefined reference",
    "ld: cannot find", microsoft_error_pattern};

}  // namespace nvcc_shim
