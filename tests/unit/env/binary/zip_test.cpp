#include "env/binary/zip.hpp"

#include <gmock/gmock.h>

#include "tests/fuzz/samples.hpp"

namespace nvcc_shim {
namespace {

class Zip : public testing::Test {
 protected:
  Strings contents() const {
    Strings found;
    for_each_member(
        {zip}, [&](const std::string& /*name*/, const auto& read) { found.push_back(read()); });
    return found;
  }

  std::string zip = samples::zip_file({{"a", "first"}, {"b", "second"}});
};

TEST_F(Zip, ADamagedDirectoryIsNotAShorterOne) {
  ASSERT_EQ(contents(), (Strings{"first", "second"}));
  zip[zip.rfind("PK\1\2")] = 'x';
  EXPECT_THROW(contents(), Error);
}

TEST_F(Zip, AStoredMemberCannotRunPastTheEnd) {
  samples::put(zip, zip.rfind("PK\1\2") + 24, 4, zip.size());
  EXPECT_THROW(contents(), Error);
}

TEST_F(Zip, ManyMembersMayEndWithZip64sRecord) {
  zip.insert(zip.rfind("PK\5\6"), "PK\6\6");
  EXPECT_EQ(contents().size(), 2);
}

}  // namespace
}  // namespace nvcc_shim
