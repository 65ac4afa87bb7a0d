#include "env/base/environment.hpp"

#include <gmock/gmock.h>

namespace nvcc_shim {
namespace {

TEST(Environment, NamesIgnoreCaseOnWindowsOnly) {
  Environment windows(Os::windows, {"Path=a", "=C:=C:\\work"});
  windows.set("PATH", "b");
  EXPECT_THAT(windows.entries(), testing::ElementsAre("=C:=C:\\work", "PATH=b"));
  EXPECT_THAT(windows.names(), testing::ElementsAre("=C:", "PATH"));
  EXPECT_FALSE(Environment(Os::posix, {"Path=a"}).find("PATH"));
}

TEST(Environment, EmptyIsNotUnset) { EXPECT_EQ(Environment(Os::posix, {"A="}).find("A"), ""); }

}  // namespace
}  // namespace nvcc_shim
