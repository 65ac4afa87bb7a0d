#include "env/state/step_cache.hpp"

#include <gmock/gmock.h>

#include "env/base/content_hash.hpp"
#include "tests/unit/fake_machine.hpp"

namespace nvcc_shim {
namespace {

class StepCacheTest : public testing::Test {
 protected:
  static constexpr std::uint64_t limit = 64'000;

  FakeMachine machine;
  ProbeCache state{machine, "/state"};
  StepCache cache{machine, state, limit};
};

TEST_F(StepCacheTest, StaysWithinItsLimit) {
  const Strings result{std::string(1000, 'x')};
  for (int number = 0; number < 300; ++number)
    cache.store(content_hash(std::to_string(number)), result);
  std::uint64_t total = 0;
  for (const auto& folder : machine.versions_in("/state/steps")) {
    for (const auto& file : machine.versions_in(folder))
      total += machine.read_whole_file(file).size();
  }
  EXPECT_THAT(total, testing::AllOf(testing::Gt(limit / 2), testing::Le(limit)));
}

TEST_F(StepCacheTest, AnEntryTooLargeEvictsNothing) {
  cache.store("a1", {"small"});
  cache.store("a2", {std::string(limit, 'x')});
  EXPECT_EQ(cache.load("a1"), Strings{"small"});
  EXPECT_EQ(cache.load("a2"), std::nullopt);
}

TEST_F(StepCacheTest, AnEntryUnderAnotherNameIsNotUsed) {
  cache.store("a1", {"result"});
  machine.move_file("/state/steps/a/a1.step", "/state/steps/a/a2.step");
  EXPECT_EQ(cache.load("a2"), std::nullopt);
}

}  // namespace
}  // namespace nvcc_shim
