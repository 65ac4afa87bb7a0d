#include "driver/steps/scheduler.hpp"

namespace nvcc_shim {
namespace {

using State = Task::State;

bool has_failed(const Task& task) { return task.state == State::failed && !task.is_optional; }

void show_messages(const Task& task, const OutputSink& show) {
  for (const Stream stream : {Stream::out, Stream::err})
    show(stream, task.messages.at(std::to_underlying(stream)));
}

// dash outlives its command and reports the signal itself. With bash, nvcc does.
Exit report_signal(const Task& task, const OutputSink& show) {
  show_messages(task, show);
  show(Stream::err, formatted("nvcc error   : '{}' died due to signal {}\n",
                              task.name.substr(0, task.name.find(' ')), task.exit.signal));
  return {.code = task.exit.signal};
}

}  // namespace

Scheduler::Scheduler(Machine& machine, const Environment& environment, int threads, Strings& log)
    : machine_(machine), environment_(environment), threads_(threads), log_(log) {}

void Scheduler::stop_all() {
  for (auto& process : processes_) {
    if (process) machine_.kill(*std::exchange(process, nullptr));
  }
}

void Scheduler::add(Task task) {
  tasks_.push_back(std::move(task));
  processes_.emplace_back();
}

void Scheduler::record(const Task& task, std::string_view outcome) {
  using Seconds = std::chrono::duration<double>;
  log_.push_back(formatted("step {} {} in {:.3f} s, from {:.3f} s", task.name, outcome,
                           Seconds(std::chrono::steady_clock::now() - task.started).count(),
                           Seconds(task.started - started_).count()));
}

void Scheduler::stop(std::size_t index) {
  if (!processes_[index]) return;
  machine_.kill(*processes_[index]);
  processes_[index].reset();
  tasks_[index].state = State::waiting;
  record(tasks_[index], "stopped");
}

void Scheduler::restart(std::size_t index) {
  std::vector<std::size_t> discarded{index};
  for (std::size_t at = index; at < tasks_.size(); ++at) {
    const auto is_discarded = [&](std::size_t need) { return has(discarded, need); };
    if (at != index && std::ranges::none_of(tasks_[at].needs, is_discarded)) continue;
    discarded.push_back(at);
    stop(at);
    tasks_[at].state = State::waiting;
  }
}

std::optional<std::size_t> Scheduler::next_task() const {
  if (std::ranges::count(tasks_, State::running, &Task::state) >= threads_) return {};
  const auto is_done = [&](std::size_t need) { return tasks_[need].state == State::done; };
  std::optional<std::size_t> first;
  for (std::size_t at = 0; at < tasks_.size() && !has_failed(tasks_[at]); ++at) {
    const Task& task = tasks_[at];
    if (task.state != State::waiting || !std::ranges::all_of(task.needs, is_done) ||
        !task.may_start()) {
      continue;
    }
    if (task.is_urgent || threads_ == 1) return at;
    if (!first) first = at;
  }
  return first;
}

void Scheduler::begin(std::size_t index) {
  Task& task = tasks_[index];
  task.messages = {};
  task.is_reused = false;
  task.started = std::chrono::steady_clock::now();
  const auto words = task.begin(task);
  if (!words) {
    task.state = State::done;
    record(task, task.is_reused ? "reused" : "ran");
    return;
  }
  const auto keep = [&task](Stream stream, std::string_view piece) {
    task.messages.at(std::to_underlying(stream)) += piece;
    return true;
  };
  // Through a shell, as nvcc does it, so that a missing or killed tool is reported alike.
  const Command shell{"/bin/sh", {"-c", quote_arguments(Os::posix, *words)}, environment_, "sh"};
  processes_[index] = machine_.start(
      shell, {.streams = Streams::watch_both, .sink = keep, .is_obsolete = task.is_obsolete});
  task.state = State::running;
}

std::size_t Scheduler::wait() {
  std::vector<Process*> running;
  std::vector<std::size_t> indices;
  for (std::size_t at = 0; at < processes_.size(); ++at) {
    if (!processes_[at]) continue;
    running.push_back(processes_[at].get());
    indices.push_back(at);
  }
  if (running.empty()) throw Error("no step can start");
  const std::size_t index = indices[machine_.wait_for_any(running)];
  Task& task = tasks_[index];
  task.exit = std::exchange(processes_[index], nullptr)->exit;
  if (task.exit.timed_out) {
    task.state = State::waiting;
    record(task, "stopped");
    return index;
  }
  task.state = task.exit.succeeded() ? State::done : State::failed;
  record(task, task.exit.succeeded() ? "ran" : "failed");
  if (task.exit.succeeded()) task.end(task);
  // nvcc would never have started them.
  for (std::size_t later = index + 1; has_failed(task) && later < tasks_.size(); ++later)
    stop(later);
  return index;
}

Exit Scheduler::run(const OutputSink& show) {
  for (const Task& task : tasks_) {
    if (task.is_optional) break;
    while (task.state != State::done && task.state != State::failed) {
      if (const auto next = next_task()) {
        begin(*next);
      } else if (const Task& ended = tasks_[wait()]; ended.exit.signal != 0) {
        return report_signal(ended, show);
      }
    }
    show_messages(task, show);
    if (task.state == State::failed) return task.exit;
  }
  return {};
}

}  // namespace nvcc_shim
