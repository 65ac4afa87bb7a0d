#include <sched.h>
#include <unistd.h>

#include "env/os/cgroups.hpp"
#include "env/os/linux/linux_machine.hpp"

namespace nvcc_shim {

Capacity LinuxMachine::capacity() const {
  Capacity capacity;
  cpu_set_t allowed;
  if (::sched_getaffinity(0, sizeof allowed, &allowed) == 0) capacity.cores = CPU_COUNT(&allowed);
  capacity.online_cores = static_cast<int>(::sysconf(_SC_NPROCESSORS_ONLN));

  // "0.52 0.58 0.59 3/812 4242": the averages lag by a minute, the count before the slash does not.
  const Strings load = split(read_file("/proc/loadavg", 256).value_or(""), " /");
  if (load.size() > 3) capacity.busy_threads = static_cast<int>(parse_number(load[3]).value_or(1));

  const auto memory = read_file("/proc/meminfo", 512).value_or("");
  const auto bytes = [&](std::string_view name) {
    return static_cast<std::uint64_t>(parse_number(trim(between(memory, name, "kB"))).value_or(0))
           << 10;
  };
  capacity.memory = bytes("MemTotal:");
  capacity.available_memory = bytes("MemAvailable:");
  return within_cgroup_limits(*this, capacity);
}

}  // namespace nvcc_shim
