#include "env/state/thread_budget.hpp"

namespace nvcc_shim {
namespace {

using namespace std::chrono_literals;
using Locks = std::vector<std::unique_ptr<Lock>>;

constexpr std::uint64_t memory_per_thread = std::uint64_t{4} << 30;  // heavy kernels take 3 to 5 GB

Locks take_slots(Machine& machine, const std::string& directory, int slots, std::size_t most) {
  Locks taken;
  for (int slot = 0; slot < slots && taken.size() < most; ++slot) {
    auto lock =
        machine.try_lock(machine.paths().join(directory, formatted("thread-{}.lock", slot)));
    if (lock) taken.push_back(std::move(lock));
  }
  return taken;
}

// `free_slots` of the budget's are free, and this call holds one.
int spare_threads(const Capacity& capacity, int free_slots) {
  const int idle_cores = std::min(free_slots, capacity.online_cores - capacity.busy_threads);
  // Compiles that have just started will still grow to their full size.
  const int compiling =
      std::max(capacity.cores - free_slots, std::min(capacity.busy_threads, capacity.cores));
  const int fitting = static_cast<int>(capacity.available_memory / memory_per_thread) - compiling;
  return std::min(idle_cores, fitting);
}

std::unique_ptr<Jobserver> find_jobserver(Machine& machine) {
  std::string address;
  for (const auto& word : split(machine.environment().get("MAKEFLAGS"), " ")) {
    if (word.starts_with("--jobserver-auth=") || word.starts_with("--jobserver-fds=")) {
      address = word.substr(word.find('=') + 1);
    }
  }
  return address.empty() ? nullptr : machine.join_jobserver(address);
}

// The first job of a parallel build finds the computer idle. Its siblings need a moment to show.
Locks spare_slots(Machine& machine, const std::string& directory, int cores,
                  std::chrono::steady_clock::time_point since) {
  constexpr auto pause = 8ms;
  constexpr int max_pauses = 6;
  const auto all = static_cast<std::size_t>(cores);
  Locks first = take_slots(machine, directory, cores, all);
  if (first.size() + 1 == all && std::chrono::steady_clock::now() - since >= pause) return first;
  std::size_t free_before = std::exchange(first, {}).size();
  for (int pauses = 1; free_before > 0; ++pauses) {
    machine.sleep(pause);
    Locks free = take_slots(machine, directory, cores, all);
    const bool is_alone = free.size() + 1 == all;
    if (is_alone || (free.size() == free_before && pauses > 1) || pauses == max_pauses) {
      return free;
    }
    free_before = free.size();
  }
  return {};
}

}  // namespace

ThreadShare take_own_thread(Machine& machine, ProbeCache& cache) {
  ThreadShare share;
  const auto directory = cache.directory();
  if (!directory) return share;
  share.cores = machine.capacity().cores;
  std::ignore = attempt([&] { share.locks = take_slots(machine, *directory, share.cores, 1); });
  return share;
}

ThreadShare take_thread_share(Machine& machine, ProbeCache& cache, int wanted, ThreadShare share) {
  if (share.locks.empty()) share = take_own_thread(machine, cache);
  const auto directory = cache.directory();
  if (!directory || share.locks.empty() || share.cores < 2) return share;
  try {
    Locks spare = spare_slots(machine, *directory, share.cores, share.taken);
    if (spare.empty()) return share;
    const int free_slots = static_cast<int>(spare.size());
    // A second look, since one can catch the caller or the kernel in a brief burst.
    int extra = spare_threads(machine.capacity(), free_slots);
    if (extra < std::min(free_slots, wanted - 1)) {
      machine.sleep(2ms);
      extra = std::max(extra, spare_threads(machine.capacity(), free_slots));
    }
    auto jobserver = find_jobserver(machine);
    for (; share.threads < std::min(wanted, 1 + extra) && (!jobserver || jobserver->take_token());
         ++share.threads) {
      share.locks.push_back(std::move(spare.back()));
      spare.pop_back();
    }
    share.locks.push_back(std::move(jobserver));
  } catch (const Error&) {
    return {};  // a state directory that cannot be written to
  }
  return share;
}

}  // namespace nvcc_shim
