#include "env/os/process.hpp"

#include <gmock/gmock.h>

namespace nvcc_shim {
namespace {

TEST(ShellWords, AreTheInverseOfQuoting) {
  const Strings words{"plain", "", "a b", "it's", "\"$x\" \\", "\n"};
  EXPECT_EQ(split_shell_words(quote_arguments(Os::posix, words)), words);
}

TEST(ShellWords, ABackslashInDoubleQuotesEscapesOnlyWhatIsSpecialThere) {
  EXPECT_EQ(split_shell_words(R"("/usr/bin"/g++ "a\ b\"\$" c\ d)"),
            (Strings{"/usr/bin/g++", R"(a\ b"$)", "c d"}));
}

}  // namespace
}  // namespace nvcc_shim
