#include <bit>

#include "env/os/windows/windows_machine.hpp"

namespace nvcc_shim {
namespace {

struct Times {
  std::uint64_t idle = 0;
  std::uint64_t total = 0;
};

Times system_times() {
  FILETIME idle{};
  FILETIME kernel{};  // includes the idle time
  FILETIME user{};
  ::GetSystemTimes(&idle, &kernel, &user);
  const auto ticks = [](FILETIME time) { return std::bit_cast<std::uint64_t>(time); };
  return {ticks(idle), ticks(kernel) + ticks(user)};
}

// Windows has no count of running threads, so watch the idle time for one tick of its clock.
int busy_threads(int cores) {
  const Times before = system_times();
  ::Sleep(16);
  const Times after = system_times();
  const auto total = after.total - before.total;
  const auto busy = total - std::min(total, after.idle - before.idle);
  return 1 + static_cast<int>(total == 0 ? 0 : busy * static_cast<std::uint64_t>(cores) / total);
}

class SemaphoreJobserver final : public Jobserver {
 public:
  explicit SemaphoreJobserver(Handle semaphore) : semaphore_(std::move(semaphore)) {}
  ~SemaphoreJobserver() override {
    if (tokens_ > 0) ::ReleaseSemaphore(semaphore_.get(), tokens_, nullptr);
  }

  bool take_token() override {
    if (::WaitForSingleObject(semaphore_.get(), 0) != WAIT_OBJECT_0) return false;
    ++tokens_;
    return true;
  }

 private:
  Handle semaphore_;
  LONG tokens_ = 0;
};

}  // namespace

Capacity WindowsMachine::capacity() const {
  DWORD_PTR allowed = 1;
  DWORD_PTR present = 1;
  ::GetProcessAffinityMask(::GetCurrentProcess(), &allowed, &present);
  MEMORYSTATUSEX memory{};
  memory.dwLength = sizeof memory;
  ::GlobalMemoryStatusEx(&memory);
  const int cores = std::max(std::popcount(present), 1);
  return {std::max(std::popcount(allowed), 1), busy_threads(cores), cores, memory.ullTotalPhys,
          memory.ullAvailPhys};
}

std::unique_ptr<Jobserver> WindowsMachine::join_jobserver(const std::string& address) {
  Handle semaphore(
      ::OpenSemaphoreW(SEMAPHORE_MODIFY_STATE | SYNCHRONIZE, FALSE, to_wide(address).c_str()));
  return semaphore ? std::make_unique<SemaphoreJobserver>(std::move(semaphore)) : nullptr;
}

}  // namespace nvcc_shim
