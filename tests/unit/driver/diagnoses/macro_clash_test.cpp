#include <gmock/gmock.h>

#include "driver/diagnoses/rules.hpp"
#include "driver/planner/planner.hpp"
#include "tests/unit/fake_machine.hpp"

namespace nvcc_shim {
namespace {

Diagnosis clash_at_line(int number) {
  FakeMachine machine;
  machine.add_toolkit("13.0");
  machine.add_file(machine.absolute("k.cu"), "\n#define max(a, b) a\n");
  machine.add_file("/usr/include/a.h", "int max(int, int);\n");
  Context context(machine, {});
  const Plan plan = original_plan(context, {"-c", "k.cu"});
  const ScanResult scan{};
  const auto line = formatted("/usr/include/a.h({}): error: expected an identifier", number);
  return explain_macro_clash({scan, &context, &plan}, {"error:", 1, line, "", ""});
}

TEST(MacroClash, NamesTheDefinitionOfAMacroWithParameters) {
  EXPECT_THAT(clash_at_line(1),
              testing::Optional(testing::Field(
                  &Finding::cause, testing::HasSubstr("'max', defined at k.cu, line 2"))));
}

TEST(MacroClash, AnErrorOutsideTheHeadersLinesShowsNone) {
  EXPECT_EQ(clash_at_line(0), std::nullopt);
  EXPECT_EQ(clash_at_line(9), std::nullopt);
}

}  // namespace
}  // namespace nvcc_shim
