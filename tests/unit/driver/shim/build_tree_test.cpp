#include "driver/shim/build_tree.hpp"

#include <gmock/gmock.h>

#include "tests/unit/fake_machine.hpp"

namespace nvcc_shim {
namespace {

// Otherwise every later call would shorten it again.
TEST(BuildTree, FullRecordShrinksEvenIfNoObjectHasChanged) {
  FakeMachine machine;
  BuildTree tree{machine, "/state/record", {}};
  for (int number = 0; number < 1100; ++number) {
    tree.outputs.push_back(formatted("/objects/{:01000}.o", number));
    machine.add_file(tree.outputs.back());
  }
  tree.record_outputs();
  const auto full = machine.file_info(tree.record)->size;

  const auto newest = tree.outputs.back();
  tree.outputs.resize(1);
  tree.record_outputs();
  const auto record = *machine.read_file(tree.record, SIZE_MAX);
  EXPECT_LT(record.size(), full / 2);
  EXPECT_TRUE(record.contains(newest));
  // Oldest first, or the next shortening would keep the wrong half.
  EXPECT_EQ(split(record, "\t\n").rbegin()[2], newest);
}

}  // namespace
}  // namespace nvcc_shim
