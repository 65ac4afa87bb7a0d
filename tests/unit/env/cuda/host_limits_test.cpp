#include "env/cuda/host_limits.hpp"

#include <gmock/gmock.h>

#include "env/gcc/compiler.hpp"

namespace nvcc_shim {
namespace {

TEST(HostLimits, ReadsOnlyConditionsThatRefuse) {
  const auto limits = HostLimits::parse(
      "#if __GNUC__ > 4\r\n#define A\r\n#if __GNUC__ > 13\r\n\r\n#error no\r\n"
      "#if (__clang_major__ >= 18) || (__clang_major__ < 3)\n#error no\n"
      "#if _MSC_VER < 1910 || _MSC_VER >= 1950\n#error no\n");
  EXPECT_EQ(limits.newest_gcc, 13);
  EXPECT_EQ(limits.newest_clang, 17);
  EXPECT_EQ(limits.oldest_msvc, 1910);
  EXPECT_EQ(limits.newest_msvc, 1949);
}

TEST(HostLimits, AnEditedHeaderHasNone) {
  const auto limits = HostLimits::parse("#if __GNUC__ > 13\n//#error no\n#endif\n");
  EXPECT_TRUE((Compiler{.program = "g++", .major = 99}.is_within(limits)));
}

}  // namespace
}  // namespace nvcc_shim
