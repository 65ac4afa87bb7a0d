#pragma once

#include <map>

#include "driver/command/intent.hpp"
#include "driver/messages/finding.hpp"
#include "driver/plan/context.hpp"

namespace nvcc_shim {

// A name that nvcc gets in the place of one of the user's.
struct Alias {
  std::string substitute;
  std::string original;

  bool operator==(const Alias&) const = default;
};

enum class FileKind { text, script, link, copy, directory, private_directory };

// Something to create before the launch.
struct PlannedFile {
  FileKind kind;
  std::string source{};  // the content, or the path to link to or to copy
};

// By path, so a directory comes before what it holds.
using PlannedFiles = std::map<std::string, PlannedFile>;

// A repair that a failure has asked for.
struct Remedy {
  std::string repair;
  std::string evidence{};  // the lines of output that show the cause

  // No line shows its cause: it is tried because nothing else explains the failure.
  bool is_guess() const { return evidence.empty(); }
};

using Remedies = std::vector<Remedy>;

// Everything decided about one call. It owns no resource, and can be copied, printed or launched.
struct Plan {
  Command nvcc;  // has arguments, the original ones, only if `command_line` is absent
  std::optional<CommandLine> command_line{};
  // Under `run`: `nvcc` is a GCC or a Clang that the build itself has started.
  bool is_host_call = false;
  Intent intent{};      // of the user's command, before any repair
  Remedies remedies{};  // an input of planning, which each retry adds to

  std::string host_compiler{};  // that compiles, if a repair chose it
  std::string launcher{};
  std::string preprocessed_suffix{};  // to add to the output of -E
  int threads = 1;                    // at most; the launch takes those that are free
  int step_threads = 0;  // the same for running nvcc's steps ourselves; 0 if we may not

  PlannedFiles files{};
  std::vector<Alias> aliases{};        // undone in messages and dependency files
  std::vector<Alias> moves{};          // outputs to rename once nvcc has written them
  std::vector<Alias> moved_folders{};  // whose remaining files then go to the user's folder
  Strings decisions{};                 // for `nvcc-shim plan` and the log
  Findings warnings{};
  Findings unrepaired_problems{};  // the likely cause, if the call fails

  void note(RepairName repair, std::string_view text) {
    decisions.push_back(formatted("repair {}: {}", repair.text, text));
  }

  // Adds a folder in the storage directory with those files, whose paths are relative to it. Its
  // name follows from them, so that calls share it.
  std::string add_folder(Context& context, std::string_view topic, const PlannedFiles& contents,
                         bool is_persistent = false);
};

}  // namespace nvcc_shim
