#include "driver/shim/shim.hpp"

#include <gmock/gmock.h>

#include "tests/unit/fake_machine.hpp"

namespace nvcc_shim {
namespace {

TEST(Shim, RunsTheOriginalCommandAfterAnErrorOfItsOwn) {
  FakeMachine machine;
  machine.add_toolkit("13.0");
  machine.can_link = false;
  const Strings arguments{"-arch=sm_52", "-c", "k.cu", "--keep-dir", "a,b"};
  run_as_nvcc(machine, arguments);
  EXPECT_EQ(machine.started.back().arguments, arguments);
}

TEST(Shim, FilesGoIntoTheTempDirectoryIfTheStateDirectoryIsReadOnly) {
  for (const auto* read_only : {"", "/state"}) {
    FakeMachine machine;
    machine.add_toolkit("13.0");
    machine.make_directories("/state");
    machine.variables.set("NVCC_SHIM_STATE_DIR", "/state");
    machine.read_only = read_only;
    run_as_nvcc(machine, {"libf.so.1"});  // which needs an empty archive beside it
    EXPECT_THAT(machine.started.back().arguments.back(),
                testing::StartsWith(machine.read_only.empty() ? "/state/input-" : "/tmp/"));
  }
}

}  // namespace
}  // namespace nvcc_shim
