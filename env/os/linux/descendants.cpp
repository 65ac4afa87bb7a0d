#include "env/os/linux/linux_machine.hpp"

#include <sys/wait.h>
#include <unistd.h>
#include <csignal>
#include <map>
#include <thread>

namespace nvcc_shim {
namespace {

using namespace std::chrono_literals;

// Children stay in our process group so that Ctrl-Z and a kill of the group reach them. The group
// also holds our caller and its other jobs, so ours are found through their parents.
std::vector<pid_t> living_descendants(const Machine& machine, pid_t ancestor) {
  std::multimap<pid_t, pid_t> children;
  for (const auto& name : machine.list_directory("/proc")) {
    const auto pid = parse_number(name);
    if (!pid) continue;
    const auto status = machine.read_file("/proc/" + name + "/stat", 512).value_or("");
    const auto fields = split(std::string_view(status).substr(status.rfind(')') + 1), " ");
    if (fields.size() < 3 || fields[0] == "Z" || parse_number(fields[2]) != ::getpgrp()) continue;
    children.emplace(parse_number(fields[1]).value_or(0), *pid);
  }
  std::vector<pid_t> found{ancestor};
  for (std::size_t i = 0; i < found.size(); ++i) {
    while (const auto child = children.extract(found[i])) found.push_back(child.mapped());
  }
  found.erase(found.begin());
  return found;
}

}  // namespace

void kill_tree(const Machine& machine, int child) {
  if (::waitpid(child, nullptr, WNOHANG) != 0) return;
  // Stopped first, so that none forks unseen or loses the parent through which it is found.
  std::vector<pid_t> tree{child};
  for (std::size_t stopped = 0; stopped < tree.size();) {
    for (; stopped < tree.size(); ++stopped) ::kill(tree[stopped], SIGSTOP);
    for (const pid_t pid : living_descendants(machine, child)) append_unique(tree, pid);
  }
  for (const pid_t pid : tree) ::kill(pid, SIGKILL);
  // Parents come first, so each has become our child by its turn.
  for (const pid_t pid : tree) ::waitpid(pid, nullptr, 0);
}

void end_descendants(const Machine& machine, int signal) {
  constexpr auto grace = 300ms;
  constexpr auto timeout = 5s;  // for a process stuck in the kernel
  const auto start = std::chrono::steady_clock::now();
  std::vector<pid_t> signalled;
  // A scan can miss a process that forks or changes parent meanwhile, so one more confirms it.
  for (int empty_scans = 0; empty_scans < 2;) {
    const auto living = living_descendants(machine, ::getpid());
    const auto elapsed = std::chrono::steady_clock::now() - start;
    for (const pid_t pid : living) {
      if (elapsed > grace) ::kill(pid, SIGKILL);
      if (!has(signalled, pid)) ::kill(pid, signal);
      append_unique(signalled, pid);
    }
    while (::waitpid(-1, nullptr, WNOHANG) > 0) {
    }
    if (elapsed > timeout) return;
    empty_scans = living.empty() ? empty_scans + 1 : 0;
    if (!living.empty()) std::this_thread::sleep_for(5ms);
  }
}

}  // namespace nvcc_shim
