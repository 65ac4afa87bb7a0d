#include "driver/planner/planner.hpp"

#include <gmock/gmock.h>

#include "tests/unit/fake_machine.hpp"

namespace nvcc_shim {
namespace {

class Planner : public testing::Test {
 protected:
  Plan plan(std::string_view command) {
    return repaired_plan(context, original_plan(context, split(command, " ")));
  }
  static std::string words_of(const Plan& plan) { return join(plan.command_line->words(), " "); }

  FakeMachine machine;
  Context context{machine, {}};
};

TEST_F(Planner, ARepairThatThrowsIsSkippedAndTheOthersStand) {
  machine.add_toolkit("13.0");
  machine.read_only = "/";  // so there is no temp directory for the link to "a,b"
  const Plan made = plan("-Xcompiler -Wl,-s -c k.cu -o $k.o --keep --keep-dir a,b");
  EXPECT_EQ(words_of(made), "-Xcompiler -Wl\\,-s -c k.cu -o $k.o --keep --keep-dir a,b");
  EXPECT_THAT(made.aliases, testing::IsEmpty());  // of the half-done repair
  EXPECT_THAT(made.decisions, testing::Contains(testing::StartsWith("repair paths: skipped")));
}

TEST_F(Planner, CreatesNoFileAndTakesNoThread) {
  machine.add_toolkit("13.0");
  const Plan made = plan("-c a,b.cu --keep --keep-dir a,b -arch=all");
  EXPECT_EQ(made.files.size(), 2);
  EXPECT_EQ(made.threads, 4);  // on a machine with one core
  EXPECT_THAT(machine.list_directory(context.temp_dir.path()), testing::IsEmpty());
}

TEST_F(Planner, ACopyOfAPlanIsIndependent) {
  machine.add_toolkit("13.0");
  const Plan first = plan("-c k.cu -O1");
  Plan second = first;
  second.command_line->append(Argument::of("-G"));
  second.command_line->set("-O", "2");
  EXPECT_EQ(words_of(first), "-c k.cu -O1");
  EXPECT_EQ(words_of(second), "-c k.cu -O2 -G");
}

TEST_F(Planner, OldToolkitsGetOnlyTheLastOfARepeatedOption) {
  machine.add_toolkit("10.2");
  EXPECT_EQ(words_of(plan("-ccbin a -O1 -c k.cu -ccbin b")), "-O1 -c k.cu -ccbin b");
}

}  // namespace
}  // namespace nvcc_shim
