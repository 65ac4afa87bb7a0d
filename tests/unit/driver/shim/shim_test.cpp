#include "driver/shim/shim.hpp"

#include <gmock/gmock.h>

#include "tests/unit/fake_machine.hpp"

namespace nvcc_shim {
namespace {

TEST(Shim, RunsTheOriginalCommandAfterAnErrorOfItsOwn) {
  FakeMachine machine;
  machine.add_toolkit("13.0");
  machine.can_link = false;
  const Strings arguments{"-arch=sm_52", "-c", "k.cu", "--keep", "--keep-dir", "a,b"};
  run_as_nvcc(machine, arguments);
  EXPECT_EQ(machine.started.back().arguments, arguments);
}

TEST(Shim, FilesOfADryRunOutliveIt) {
  for (const bool is_dry_run : {false, true}) {
    FakeMachine machine;
    machine.add_toolkit("13.0");
    machine.variables.set("NVCC_SHIM_STATE_DIR", "/state");
    run_as_nvcc(machine, {"libf.so.1", is_dry_run ? "--dryrun" : "-w"});
    const auto empty_archive = machine.started.back().arguments.front();
    EXPECT_THAT(empty_archive, testing::EndsWith("/empty.a"));
    EXPECT_EQ(machine.exists(empty_archive), is_dry_run);
  }
}

}  // namespace
}  // namespace nvcc_shim
