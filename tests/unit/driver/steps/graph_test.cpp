#include "driver/steps/graph.hpp"

#include <gmock/gmock.h>

#include "driver/steps/known_options.hpp"
#include "env/base/error.hpp"
#include "tests/fuzz/samples.hpp"

namespace nvcc_shim {
namespace {

using samples::listing;

// As a newer toolkit might.
StepGraph parse_changed(std::string_view from, std::string_view to) {
  return parse_steps(replace_all(listing, from, to), Environment());
}

TEST(StepGraph, FindsWhatEachStepNeeds) {
  const StepGraph graph = parse_steps(listing, Environment());
  ASSERT_EQ(graph.steps.size(), 7);
  EXPECT_EQ(graph.steps[graph.stub_source].words.front(), "/cuda/nvvm bin/cicc");
  EXPECT_THAT(graph.steps[graph.stub_source].needs, testing::ElementsAre(2));
  EXPECT_THAT(graph.steps[graph.bundle()].needs, testing::ElementsAre(4));
}

TEST(StepGraph, AnotherGraphIsRefused) {
  EXPECT_THROW(parse_changed("#$ rm k.fatbin", "#$ tileiras k.tile -o k.bin"), Error);
  EXPECT_THROW(parse_changed("#$ rm k.fatbin", "a remark"), Error);
  EXPECT_THROW(parse_changed("#$ rm k.fatbin", "#$ rm -r folder"), Error);
  EXPECT_THROW(parse_changed("-o k.cubin", "-o k.cubin > log"), Error);
  EXPECT_THROW(parse_changed("file=k.cubin", "file=other.cubin"), Error);
  EXPECT_THROW(parse_changed("k.id k.cpp4.ii", "other.id k.cpp4.ii"), Error);
  EXPECT_THROW(parse_changed("#$ gcc -c", "#$ rm"), Error);
  EXPECT_THROW(parse_steps("", Environment()), Error);
}

TEST(StepGraph, ANewOptionIsRefused) {
  EXPECT_NO_THROW(check_options(Step::Kind::device, {"cicc", "--c++26", "-ftz=0"}));
  EXPECT_THROW(check_options(Step::Kind::device, {"cicc", "--tile-output=k.tile"}), Error);
}

}  // namespace
}  // namespace nvcc_shim
