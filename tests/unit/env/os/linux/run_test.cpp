#include <gmock/gmock.h>
#include <csignal>

#include "env/os/linux/linux_machine.hpp"

namespace nvcc_shim {
namespace {

TEST(LinuxMachine, RunsSeveralChildrenAtOnce) {
  LinuxMachine machine;
  std::array<std::string, 2> printed;
  const auto start = [&](std::string& text, const std::string& script) {
    const auto keep = [&text](Stream /*stream*/, std::string_view piece) {
      text += piece;
      return true;
    };
    return machine.start({"/bin/sh", {"-c", script}}, {Streams::unconnected, keep});
  };
  const auto endless = start(printed[0], "while :; do sleep 1; done");
  const auto brief = start(printed[1], "echo brief; exit 3");
  EXPECT_EQ(machine.wait_for_any(std::array{endless.get(), brief.get()}), 1);
  EXPECT_EQ(brief->exit.code, 3);
  EXPECT_THAT(printed, testing::ElementsAre("", "brief\n"));

  // A killed child ends the others too.
  EXPECT_EQ(machine.run({"/bin/sh", {"-c", "kill -9 $$"}}, {}).signal, SIGKILL);
  EXPECT_EQ(machine.wait_for_any(std::array{endless.get()}), 0);
  EXPECT_EQ(endless->exit.signal, SIGTERM);
}

}  // namespace
}  // namespace nvcc_shim
