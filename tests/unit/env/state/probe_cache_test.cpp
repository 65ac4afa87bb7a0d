#include "env/state/probe_cache.hpp"

#include <gmock/gmock.h>

#include "tests/unit/fake_machine.hpp"

namespace nvcc_shim {
namespace {

class ProbeCacheTest : public testing::Test {
 protected:
  Strings ask(bool is_cacheable = true) {
    return ProbeCache(machine, "/state").get_or_run({"topic"}, {"/tool"}, [&] {
      return ProbeCache::Result{{std::to_string(++probes)}, {"/found"}, is_cacheable};
    });
  }

  FakeMachine machine;
  int probes = 0;
};

TEST_F(ProbeCacheTest, ProbesOnce) {
  ask();
  EXPECT_EQ(ask(), Strings{"1"});
}

TEST_F(ProbeCacheTest, ForgetsWhenAGivenOrAFoundSourceChanges) {
  ask();
  machine.add_file("/tool");
  EXPECT_EQ(ask(), Strings{"2"});
  machine.add_file("/found");
  EXPECT_EQ(ask(), Strings{"3"});
}

TEST_F(ProbeCacheTest, DoesNotRememberAPassingFailure) {
  ask(false);
  EXPECT_EQ(ask(), Strings{"2"});
}

TEST_F(ProbeCacheTest, ForgetsAfterAMonth) {
  ask();
  machine.age = std::chrono::days(29);
  EXPECT_EQ(ask(), Strings{"1"});
  machine.age = std::chrono::days(31);
  EXPECT_EQ(ask(), Strings{"2"});
}

TEST_F(ProbeCacheTest, EveryDamagedByteIsNoticed) {
  ask();
  const auto path = "/state/" + machine.list_directory("/state").front();
  const auto intact = *machine.read_file(path, SIZE_MAX);
  for (std::size_t at = 0; at < intact.size(); ++at) {
    auto damaged = intact;
    damaged[at] ^= 1;
    machine.add_file(path, damaged);
    ask();
  }
  EXPECT_EQ(probes, 1 + std::ssize(intact));
}

}  // namespace
}  // namespace nvcc_shim
