#pragma once

#include "env/os/machine.hpp"

namespace nvcc_shim {

// What a step printed, by Stream.
using Messages = std::array<std::string, 2>;

struct Task {
  enum class State { waiting, running, done, failed };
  using Time = std::chrono::steady_clock::time_point;

  std::string name;
  std::vector<std::size_t> needs{};
  // Gives the command, or nothing if it has done the work itself.
  std::function<std::optional<Strings>(Task&)> begin{};
  std::function<void(Task&)> end = [](Task& /*task*/) {};  // after the command has succeeded
  std::function<bool()> may_start = [] { return true; };
  std::function<bool()> is_obsolete{};  // while it runs; it then begins again
  bool is_urgent = false;    // it goes first where there are several threads, but not enough
  bool is_optional = false;  // nothing waits for it, and its messages and failure are ignored

  State state = State::waiting;
  Messages messages{};
  Exit exit{};
  bool is_reused = false;
  Time started{};
};

// Runs tasks side by side, and shows their messages and the first failure as if they ran in order.
class Scheduler {
 public:
  // `log` gets the time of each task.
  Scheduler(Machine& machine, const Environment& environment, int threads, Strings& log);
  Scheduler(const Scheduler&) = delete;
  Scheduler& operator=(const Scheduler&) = delete;
  ~Scheduler() { stop_all(); }

  // Before `run`. Optional tasks come last.
  void add(Task task);
  // Kills what still runs.
  void stop_all();
  Task::State state_of(std::size_t index) const { return tasks_[index].state; }
  // Discards the work of a task whose messages have not been shown, and of those that need it.
  void restart(std::size_t index);

  // Gives the status that nvcc would.
  Exit run(const OutputSink& show);

 private:
  std::optional<std::size_t> next_task() const;
  void begin(std::size_t index);
  std::size_t wait();
  void stop(std::size_t index);
  void record(const Task& task, std::string_view outcome);

  Machine& machine_;
  const Environment& environment_;
  int threads_;
  Strings& log_;
  std::vector<Task> tasks_;
  std::vector<std::unique_ptr<Process>> processes_;  // of the tasks that are running
  Task::Time started_ = std::chrono::steady_clock::now();
};

}  // namespace nvcc_shim
