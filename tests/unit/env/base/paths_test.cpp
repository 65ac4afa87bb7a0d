#include "env/base/paths.hpp"

#include <gmock/gmock.h>

namespace nvcc_shim {
namespace {

constexpr Paths posix{Os::posix};
constexpr Paths windows{Os::windows};

TEST(Paths, Parent) {
  EXPECT_EQ(posix.parent("/a/b/"), "/a");
  EXPECT_EQ(posix.parent("/a", 3), "/");
  EXPECT_EQ(posix.parent("a"), "");
  EXPECT_EQ(posix.parent("a\\b"), "");
  EXPECT_EQ(windows.parent("C:\\a/b"), "C:\\a");
  EXPECT_EQ(windows.parent("C:\\a", 2), "C:\\");
}

TEST(Paths, Join) {
  EXPECT_EQ(posix.join("/a/", "b"), "/a/b");
  EXPECT_EQ(posix.join("/a", "/b"), "/b");
  EXPECT_EQ(windows.join("C:\\a", "b/c"), "C:\\a\\b\\c");
  EXPECT_EQ(windows.join("D:\\a", "\\b"), "D:\\b");
  EXPECT_EQ(windows.join("C:\\a", "\\\\server\\b"), "\\\\server\\b");
}

TEST(Paths, ExtensionBelongsToTheLastPart) {
  EXPECT_EQ(posix.extension("a.d/b"), "");
  EXPECT_EQ(posix.stem("a.d/k.cu.o"), "k.cu");
}

TEST(Paths, OnlyWindowsIgnoresCase) {
  EXPECT_TRUE(windows.same("c:/A/b\\", "C:\\a\\B"));
  EXPECT_FALSE(posix.same("/A", "/a"));
  EXPECT_TRUE(posix.is_within("/cuda/bin", "/cuda/"));
  EXPECT_FALSE(posix.is_within("/cuda-12", "/cuda"));
}

}  // namespace
}  // namespace nvcc_shim
