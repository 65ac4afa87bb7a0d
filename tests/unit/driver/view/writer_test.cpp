#include "driver/view/view.hpp"

#include <gmock/gmock.h>

#include "tests/unit/fake_machine.hpp"

namespace nvcc_shim {
namespace {

TEST(ViewWriter, OnWindowsFoldersAreJunctionsAndBinIsOurs) {
  FakeMachine machine(Os::windows);
  machine.add_file("C:\\shim\\nvcc.exe", "the shim");
  for (const auto* file : {"bin/nvcc.exe", "include/cuda_runtime.h", "lib/x64/cudart.lib"}) {
    machine.add_file(machine.paths().join("C:\\CUDA v13", file), "real");
  }
  const Toolkit toolkit{.nvcc = R"(C:\CUDA v13\bin\nvcc.exe)", .root = "C:\\CUDA v13"};
  EXPECT_THAT(make_view(machine, toolkit, "C:\\shim\\nvcc.exe", "D:\\view"), testing::IsEmpty());
  EXPECT_EQ(machine.link_target("D:\\view\\lib"), "C:\\CUDA v13\\lib");
  EXPECT_FALSE(machine.link_target("D:\\view\\bin"));
  EXPECT_EQ(machine.read_file(R"(D:\view\bin\nvcc.exe)", 99), "the shim");
  EXPECT_EQ(pinned_nvcc(machine, "D:\\view"), toolkit.nvcc);
}

TEST(ViewWriter, APathStaysTextInTheSettingsFile) {
  FakeMachine machine;
  machine.add_file("/shim/nvcc");
  const Toolkit toolkit{.nvcc = "/it's \"a\"\\b\\t#/nvcc", .root = "/cuda"};
  make_view(machine, toolkit, "/shim/nvcc", "/view");
  EXPECT_EQ(pinned_nvcc(machine, "/view"), toolkit.nvcc);
}

}  // namespace
}  // namespace nvcc_shim
