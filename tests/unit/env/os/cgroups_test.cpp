#include "env/os/cgroups.hpp"

#include <gmock/gmock.h>

#include "tests/unit/fake_machine.hpp"

namespace nvcc_shim {
namespace {

constexpr Capacity computer{64, 1, 64, 1'000'000, 900'000};

TEST(Cgroups, Version2TakesTheTightestAncestor) {
  FakeMachine machine;
  machine.add_file("/proc/self/cgroup", "0::/jobs/mine\n");
  machine.add_file("/sys/fs/cgroup/jobs/cpu.max", "450000 100000\n");
  machine.add_file("/sys/fs/cgroup/jobs/mine/cpu.max", "max 100000\n");
  machine.add_file("/sys/fs/cgroup/jobs/memory.max", "5000\n");
  machine.add_file("/sys/fs/cgroup/jobs/memory.current", "3000\n");
  machine.add_file("/sys/fs/cgroup/jobs/memory.stat", "anon 2000\ninactive_file 1000\n");
  const Capacity capacity = within_cgroup_limits(machine, computer);
  EXPECT_EQ(capacity.cores, 4);
  EXPECT_EQ(capacity.memory, 5000);
  EXPECT_EQ(capacity.available_memory, 3000);
}

TEST(Cgroups, Version1InAContainerThatSeesOnlyItsOwnGroup) {
  FakeMachine machine;
  machine.add_file("/proc/self/cgroup", "4:cpu,cpuacct:/docker/a\n3:memory:/docker/a\n");
  machine.add_file("/sys/fs/cgroup/cpu/cpu.cfs_quota_us", "50000\n");
  machine.add_file("/sys/fs/cgroup/cpu/cpu.cfs_period_us", "100000\n");
  machine.add_file("/sys/fs/cgroup/memory/memory.limit_in_bytes", "9223372036854771712\n");
  const Capacity capacity = within_cgroup_limits(machine, computer);
  EXPECT_EQ(capacity.cores, 1);
  EXPECT_EQ(capacity.available_memory, computer.available_memory);
}

}  // namespace
}  // namespace nvcc_shim
