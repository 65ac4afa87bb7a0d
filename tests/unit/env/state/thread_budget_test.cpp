#include "env/state/thread_budget.hpp"

#include <gmock/gmock.h>

#include "tests/unit/fake_machine.hpp"

namespace nvcc_shim {
namespace {

constexpr std::uint64_t gigabyte = 1 << 30;

class Budget : public testing::Test {
 protected:
  Budget() { machine.room = {16, 1, 16, 128 * gigabyte, 128 * gigabyte}; }
  ThreadShare claim(int wanted) { return take_thread_share(machine, state, wanted); }

  FakeMachine machine;
  ProbeCache state{machine, "/state"};
};

TEST_F(Budget, IsSharedAndComesBack) {
  {
    const auto first = claim(7);
    const auto second = claim(7);
    const auto third = claim(7);
    EXPECT_EQ(first.threads + second.threads, 14);
    EXPECT_EQ(third.threads, 2);
    EXPECT_EQ(claim(7).threads, 1);
  }
  EXPECT_EQ(claim(7).threads, 7);
}

TEST_F(Budget, LeavesBusyCoresAlone) {
  machine.room.busy_threads = 14;
  EXPECT_EQ(claim(7).threads, 3);
}

TEST_F(Budget, FitsInMemory) {
  machine.room.available_memory = 13 * gigabyte;
  EXPECT_EQ(claim(7).threads, 3);
}

TEST_F(Budget, TakesAndReturnsTokens) {
  machine.variables.set("MAKEFLAGS", "-j3 --jobserver-auth=3,4");
  machine.tokens = 2;
  EXPECT_EQ(claim(7).threads, 3);
  EXPECT_EQ(machine.tokens, 2);
}

}  // namespace
}  // namespace nvcc_shim
