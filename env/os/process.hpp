// Values that describe a child process and how it ended.
#pragma once

#include <chrono>
#include <functional>

#include "env/base/environment.hpp"

namespace nvcc_shim {

struct Command {
  std::string program;  // an absolute path
  Strings arguments{};
  Environment environment = Environment();
  std::string name{};               // argv[0], if not `program`
  std::string working_directory{};  // ours, if empty
  bool verbatim = false;            // Windows: the arguments are already quoted, for cmd.exe
};

enum class Stream : std::size_t { out, err };

// Receives a child's output as it comes. Returning false closes that stream, like a broken pipe.
using OutputSink = std::function<bool(Stream, std::string_view)>;

enum class Streams {
  inherited,    // the child uses ours
  watch_err,    // stderr goes to the sink, and stdout too if both lead to the same place
  watch_both,   // both go to the sink
  unconnected,  // both go to the sink as Stream::out, and stdin is empty
};

struct RunOptions {
  Streams streams = Streams::inherited;
  OutputSink sink{};
  std::optional<std::chrono::seconds> timeout{};
  // Whether the child is by now a program of the user's. Signals and Ctrl+C are then its to handle,
  // and what it starts may outlive it.
  std::function<bool()> is_users_program = [] { return false; };
  // Linux: asked now and then. Once it holds, this child alone is killed, and has timed out.
  std::function<bool()> is_obsolete{};
};

struct Exit {
  int code = 0;
  int signal = 0;
  bool timed_out = false;

  bool succeeded() const { return code == 0 && signal == 0 && !timed_out; }
};

// A child that Machine has started.
struct Process {
  explicit Process(RunOptions with) : options(std::move(with)) {}
  virtual ~Process() = default;

  bool is_overdue() const {
    return options.timeout && std::chrono::steady_clock::now() - started > *options.timeout;
  }

  RunOptions options;
  std::chrono::steady_clock::time_point started = std::chrono::steady_clock::now();
  Exit exit{};  // once it has ended
};

// One argument as a shell of that system, or its C runtime, reads it back.
std::string quote_argument(Os os, std::string_view argument);
std::string quote_arguments(Os os, const Strings& arguments);

// The words of a POSIX shell command, without their quoting. Nothing is expanded.
Strings split_shell_words(std::string_view text);

}  // namespace nvcc_shim
