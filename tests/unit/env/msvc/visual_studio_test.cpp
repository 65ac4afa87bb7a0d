#include "env/msvc/visual_studio.hpp"
#include "driver/plan/context.hpp"

#include <gmock/gmock.h>

#include "tests/unit/fake_machine.hpp"

namespace nvcc_shim {
namespace {

TEST(VisualStudio, ReadsBothLayouts) {
  FakeMachine machine(Os::windows);
  machine.add_file(R"(D:\VS\18\VC\Tools\MSVC\14.50.35717\bin\HostX64\ARM64\cl.exe)");
  machine.add_file(R"(D:\Visual Studio 12.0\VC\bin\x86_amd64\cl.exe)");
  EXPECT_EQ(msvc_at(machine, R"(D:\VS\18\VC\Tools\MSVC\14.50.35717\bin\HostX64\ARM64\)"),
            (Msvc{R"(D:\VS\18)", "14.50.35717", "x64", "arm64", 1950}));
  EXPECT_EQ(msvc_at(machine, R"(D:\Visual Studio 12.0\VC\bin\x86_amd64\CL.EXE)"),
            (Msvc{R"(D:\Visual Studio 12.0)", "", "x86", "x64", 1800}));
  EXPECT_FALSE(msvc_at(machine, R"(D:\VS\18)"));
}

TEST(VisualStudio, Finds2015InTheRegistry) {
  FakeMachine machine(Os::windows);
  machine.registry[R"(HKLM\Software\Microsoft\VisualStudio\SxS\VS7\14.0)"] = R"(C:\VS 14.0\)";
  machine.add_file(R"(C:\VS 14.0\VC\bin\amd64\cl.exe)");
  Context context(machine, {});
  const auto toolsets = toolsets_in(machine, visual_studio_roots(context.prober), "x64");
  ASSERT_EQ(toolsets.size(), 1);
  EXPECT_EQ(toolsets.front().year(), 2015);
}

}  // namespace
}  // namespace nvcc_shim
