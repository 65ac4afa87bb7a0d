// Programs and files that a build cannot find, run or write.
#include "driver/diagnoses/rules.hpp"

namespace nvcc_shim {
namespace {

Finding missing_program(const std::string& name) {
  return {Code::dependency_missing,
          formatted("the build runs {}, which is not installed or not on PATH", name),
          "Install it, or add its folder to PATH."};
}

Diagnosis explain_missing_program(const Failure& /*failure*/, const Match& match) {
  const auto text = match.unwrapped();
  const Strings words = split(text.substr(0, text.find(match.pattern)), " :'\"`");
  const bool is_shells = match.pattern != ": not found" || contains_any(text, {"sh: ", "/sh:"});
  if (words.empty() || !text.contains(match.pattern) || !is_shells) return {};
  // make takes a recipe's first dash for its own.
  if (words.back().starts_with('-') ||
      is_listed("I I/* L L/* c o O2 O3 gencode arch=* std=* Xcompiler ccbin", words.back())) {
    return Finding{
        Code::dependency_missing,
        formatted("a command starts with {}, so the variable that names its program is "
                  "empty, or its line is broken",
                  words.back()),
        "Set that variable, such as NVCC, and check for a space or a CR after a backslash."};
  }
  return missing_program(words.back());
}

// GNU make for Windows quotes the whole command.
Diagnosis explain_failed_start(const Failure& /*failure*/, const Match& match) {
  const Strings words = split(between(match.line, match.pattern, "\n"), " ,\"");
  return words.empty() ? Diagnosis() : missing_program(words.front());
}

Diagnosis explain_missing_input(const Failure& failure, const Match& match) {
  const auto file =
      trim(between(between(match.line, "error:", ": No such file"), "", ": linker input"));
  if (!starts_with_any(Paths{Os::posix}.name(match.line.substr(0, match.line.find(':'))),
                       {"cc1", "c++", "g++", "gcc", "cc", "x86_64-", "aarch64-"}) ||
      file.empty())
    return {};
  if (file.starts_with("cannot execute"))
    return missing_program(std::string(trim(between(file, "execute ", ":"), "'‘’")));
  if (file.ends_with(".lib")) {
    return Finding{Code::not_64_bit, "MinGW's gcc is linking a build that is written for MSVC",
                   "Choose MSVC as the compiler."};
  }
  // nvcc's temp files go missing for other reasons.
  if (file.contains("tmpxft_") || failure.scan.first("Permission denied") ||
      (failure.context && failure.context->machine.exists(std::string(file))))
    return {};
  return Finding{
      Code::unexpected_argument,
      formatted("the host compiler takes '{}' for an input file, which does not exist", file),
      "If it is one, correct its path. Otherwise look for an unquoted space, an empty variable, or "
      "an option that only nvcc has."};
}

Diagnosis explain_unwritable(const Failure& /*failure*/, const Match& match) {
  if (match.is_warning() || match.is_near({"tmpxft_", "No space left"})) return {};
  const auto text = match.unwrapped();
  return Finding{
      Code::access_denied,
      formatted("a file or its folder is not writable{} (\"{}\")",
                contains_any(match.pattern, {"open", "create"}) ? " or does not exist" : "",
                text.substr(0, std::min<std::size_t>(match.line.size() + 100, 250))),
      "Create the folder, or check who owns it: an earlier build under sudo leaves such folders."};
}

}  // namespace

Rules system_rules() {
  return {
      {{": No such file or directory"}, explain_missing_input},
      {{"Could not open output file", "cannot open output file", "opening dependency file",
        "rror: opening output file", "rror: can't create"},
       explain_unwritable},
      {{"process_begin: CreateProcess(NULL, "}, explain_failed_start},
      last_resort({": command not found", ": Command not found", ": not found",
                   "is not recognized as an internal", "is not recognized as the name",
                   "不是内部或外部命令"},
                  explain_missing_program),
      last_resort({"Permission denied", "Access is denied", "Read-only file system"},
                  explain_unwritable),
      last_resort({"MSB3073"},
                  [](const Failure&, const Match& match) -> Diagnosis {
                    if (!match.mentions("The command \"copy")) return {};
                    return Finding{Code::dependency_missing,
                                   "a build event cannot copy a file, which is missing or in use",
                                   "Correct the path in that event."};
                  }),
      last_resort({"is not a valid Win32 application"},
                  always(Code::not_portable,
                         "the build starts a script or a foreign program that Windows cannot run",
                         "Use the project's Windows configuration, or build under WSL.")),
      last_resort({"error: [WinError 2]", "FileNotFoundError: [WinError 2]", "CreateProcess failed",
                   "CreateProcess: The system cannot find", "exited with code 9009"},
                  always(Code::dependency_missing,
                         "the build cannot start one of its tools, usually cl.exe, nvcc or ninja",
                         "Check CUDA_HOME and CUDA_PATH, and build under `nvcc-shim run` or from "
                         "an x64 Native Tools prompt.")),
  };
}

}  // namespace nvcc_shim
