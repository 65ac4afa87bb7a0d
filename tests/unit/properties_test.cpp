#include "tests/fuzz/properties.hpp"
#include "env/base/text.hpp"

#include <gmock/gmock.h>

#include <random>

namespace nvcc_shim {
namespace {

class Properties : public testing::TestWithParam<Property> {};

TEST_P(Properties, HoldForSeededInputs) {
  const Strings words = split(GetParam().words, "|");
  std::mt19937 dice(1);
  for (int round = 0; round < 400; ++round) {
    std::string input;
    for (auto count = dice() % 24; count > 0; --count) input += words[dice() % words.size()];
    ASSERT_NO_THROW(GetParam().check(input)) << testing::PrintToString(input);
  }
}

TEST_P(Properties, HoldForDamagedSamples) {
  std::mt19937 dice(1);
  for (const auto& sample : GetParam().samples()) {
    for (int round = 0; round < 50; ++round) {
      std::string input = sample;
      for (int count = round % 4; count > 0; --count)
        input[dice() % input.size()] = static_cast<char>(dice());
      ASSERT_NO_THROW(GetParam().check(input)) << testing::PrintToString(input);
    }
  }
}

INSTANTIATE_TEST_SUITE_P(Parsers, Properties,
                         testing::ValuesIn(all_properties().begin(), all_properties().end()),
                         [](const auto& one) { return std::string(one.param.name); });

}  // namespace
}  // namespace nvcc_shim
