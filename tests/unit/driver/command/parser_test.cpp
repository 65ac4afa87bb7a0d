#include "driver/command/parser.hpp"

#include <gmock/gmock.h>

#include "tests/unit/fake_machine.hpp"

namespace nvcc_shim {
namespace {

CommandLine parse(const FakeMachine& machine, std::string_view argv) {
  return parse_command_line(machine, machine.variables, split(argv, " "));
}

TEST(Parser, TheNextWordIsAlwaysTheValue) {
  const auto line = parse(FakeMachine(), "-Xcompiler -arch=sm_86 -o -gencode -ldir x -lm -O3");
  EXPECT_FALSE(line.has_any({"-arch", "-gencode"}));
  EXPECT_EQ(line.value_of("-ldir"), "x");
  EXPECT_EQ(line.value_of("-l"), "m");
  EXPECT_EQ(line.value_of("-O"), "3");
}

TEST(Parser, AnOptionalValueIsNeverAnOption) {
  const auto line = parse(FakeMachine(), "-Ofc -c -hls gen-lcs -Ofc");
  EXPECT_TRUE(line.has("-c"));
  EXPECT_EQ(line.value_of("-hls"), "gen-lcs");
  EXPECT_EQ(join(line.words(), " "), "-Ofc -c -hls gen-lcs -Ofc");
}

TEST(Parser, SourcesAreReadInNvccsOrder) {
  FakeMachine machine;
  machine.variables.set("NVCC_PREPEND_FLAGS", "-DA");
  machine.variables.set("NVCC_APPEND_FLAGS", "-DD=\"x y\"");
  machine.add_file("file", "\"-DB=x y\"");
  EXPECT_THAT(parse(machine, "-optf file -DC").items_of("-D"),
              testing::ElementsAre("A", "B=x y", "C", "D=\"x y\""));
}

TEST(Parser, OnlyAChangeOutsideArgvFlattens) {
  FakeMachine machine;
  machine.add_file("file", "-O1");
  auto line = parse(machine, "-optf file --std=c++14");
  line.set("-std", "c++17");
  EXPECT_EQ(join(line.words(), " "), "-optf file --std=c++17");
  line.set("-O", "2");
  EXPECT_EQ(join(line.words(), " "), "-O2 --std=c++17");
}

TEST(Parser, BackslashesStayInAWindowsOptionsFile) {
  FakeMachine machine(Os::windows);
  machine.add_file("file", R"("-IC:\a b"\ -I\\server\x)");
  EXPECT_EQ(parse(machine, "-optf file").arguments().at(1).value, R"(C:\a b\)");
  EXPECT_EQ(parse(machine, "-optf file").value_of("-I"), R"(\\server\x)");
}

TEST(Parser, LeavesToNvccWhatNvccRejects) {
  EXPECT_THROW(parse(FakeMachine(), "-o"), Error);
  EXPECT_THROW(parse(FakeMachine(), "-optf absent"), Error);
}

}  // namespace
}  // namespace nvcc_shim
