#include "driver/launch/launch.hpp"
#include "driver/planner/planner.hpp"

#include <gmock/gmock.h>

#include "tests/unit/fake_machine.hpp"

namespace nvcc_shim {
namespace {

using testing::Contains;
using testing::EndsWith;
using testing::StartsWith;

// A user whose name has no 8.3 form. Wine has no junctions, so this route is tested here.
class WindowsPaths : public testing::Test {
 protected:
  WindowsPaths() {
    machine.add_toolkit("13.0");
    machine.variables.set("TEMP", profile + "\\Temp");
    machine.variables.set("ProgramData", "C:\\ProgramData");
    machine.make_directories(profile + "\\Temp");
    machine.make_directories("C:\\ProgramData");
    machine.add_file(source);
  }

  Plan plan() {
    return repaired_plan(context,
                         original_plan(context, {"-c", source, "-o", profile + "\\Temp\\k.obj"}));
  }

  const std::string profile = "C:\\Users\\张三";
  const std::string source = profile + "\\app\\k.cu";
  FakeMachine machine{Os::windows};
  Context context{machine, {}};
};

TEST_F(WindowsPaths, OneJunctionOutsideTheProfileServesEveryPath) {
  const Plan made = plan();
  const Strings words = made.command_line->words();
  EXPECT_THAT(made.nvcc.environment.get("TEMP"), StartsWith("C:\\ProgramData\\nvcc-shim-tmp-"));
  EXPECT_THAT(words.at(1), EndsWith("\\app\\k.cu"));
  const auto junction = machine.paths().parent(words.at(1), 2);
  EXPECT_THAT(machine.list_directory(context.temp_dir.path()), testing::IsEmpty());
  ASSERT_TRUE(create_files(machine, made.files));
  EXPECT_EQ(machine.link_target(junction), profile);
  EXPECT_EQ(words.at(3), junction + "\\Temp\\k.obj");
  EXPECT_TRUE(made.moves.empty());
}

TEST_F(WindowsPaths, AShortNameThatIsNotAsciiIsNotTrusted) {
  machine.short_names[profile] = "C:\\Users\\张三~1";
  EXPECT_TRUE(is_ascii(join(plan().command_line->words(), " ")));
}

TEST_F(WindowsPaths, AnAsciiShortNameIsPreferred) {
  machine.short_names[profile] = "C:\\Users\\5B9C~1";
  EXPECT_THAT(plan().command_line->words(), Contains("C:\\Users\\5B9C~1\\app\\k.cu"));
}

TEST_F(WindowsPaths, WithoutJunctionsTheOutputIsStaged) {
  machine.can_link = false;
  const Plan made = plan();
  EXPECT_TRUE(is_ascii(join(made.command_line->words(), " ")));
  EXPECT_EQ(made.moves.at(0).original, profile + "\\Temp\\k.obj");
}

}  // namespace
}  // namespace nvcc_shim
