#include "driver/steps/graph.hpp"

#include <gmock/gmock.h>

#include "driver/steps/known_options.hpp"
#include "env/base/error.hpp"

namespace nvcc_shim {
namespace {

// The shape of a dry run, for changing it as a newer toolkit might.
constexpr std::string_view listing = R"(#$ CICC_PATH=/cuda/nvvm bin
#$ gcc -E -x c++ k.cu -o "k.cpp4.ii"
#$ cudafe++ --gen_c_file_name "k.cudafe1.cpp" --stub_file_name k.stub.c --module_id_file_name k.id k.cpp4.ii
#$ gcc -D__CUDA_ARCH__=800 -E -x c++ k.cu -o "k.cpp1.ii"
#$ "$CICC_PATH/cicc" -arch compute_80 --module_id_file_name k.id --gen_c_file_name k.c --stub_file_name k.stub.c --gen_device_file_name k.gpu k.cpp1.ii -o k.ptx
#$ ptxas -arch=sm_80 k.ptx -o k.cubin
#$ fatbinary "--image3=kind=elf,sm=80,file=k.cubin" --embedded-fatbin="k.fatbin.c"
#$ rm k.fatbin
#$ gcc -c -x c++ "k.cudafe1.cpp" -o "k.o"
)";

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
