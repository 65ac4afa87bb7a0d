#include "driver/targets/mapping.hpp"

#include <gmock/gmock.h>

namespace nvcc_shim {
namespace {

using Deprecated = TargetPolicy::Deprecated;

const Toolkit cuda_12_9{
    .nvcc = "",
    .release = {12, 9},
    .targets = split("50 52 60 61 70 72 75 80 86 89 90 90a 100 100f 101 103 120", " "),
    .deprecated = {50, 52, 60, 61, 70, 72}};
const Toolkit cuda_13{.nvcc = "",
                      .release = {13, 0},
                      .targets = split("75 80 86 89 90 90a 100 100f 103 110 110f 120", " ")};

// "compute_70:sm_70,compute_70 compute_90:sm_90"
std::string mapped(const Toolkit& toolkit, std::string_view text, const std::vector<int>& gpus = {},
                   TargetPolicy policy = {}) {
  TargetRequest request;
  for (const auto& entry : split(text, " ")) {
    Gencode& gencode = request.gencodes.emplace_back();
    for (const auto& name : split(entry, ":,")) gencode.codes.push_back(*Target::parse(name));
    gencode.arch = gencode.codes.front();
    gencode.codes.erase(gencode.codes.begin());
  }
  Strings entries;
  for (const Gencode& gencode :
       map_targets(request, Support(toolkit), policy, [&] { return gpus; }).all()) {
    Strings names;
    for (const Target& code : gencode.codes) names.push_back(code.name());
    entries.push_back(gencode.arch.name() + ":" + join(names, ","));
  }
  return join(entries, " ");
}

TEST(Mapping, DroppedPtxIsLiftedInItsPlace) {
  EXPECT_EQ(mapped(cuda_13, "compute_90:sm_90 compute_70:compute_70 compute_80:sm_80"),
            "compute_90:sm_90 compute_75:compute_75 compute_80:sm_80");
}

TEST(Mapping, AddsNoMoreThanCoverageNeeds) {
  EXPECT_EQ(mapped(cuda_13, "compute_52:compute_52 compute_70:sm_70 compute_90:sm_90"),
            "compute_75:compute_75 compute_90:sm_90");
  EXPECT_EQ(mapped(cuda_13, "compute_52:compute_52 compute_75:sm_75 compute_80:compute_80"),
            "compute_75:sm_75 compute_80:compute_80");
}

TEST(Mapping, RenamesWithoutAClashOfFamilies) {
  EXPECT_EQ(mapped(cuda_13, "compute_101:sm_101,compute_101"), "compute_110:sm_110,compute_110");
  EXPECT_EQ(mapped(cuda_13, "compute_101:sm_101 compute_110f:sm_110f"), "compute_110f:sm_110f");
  EXPECT_EQ(mapped(cuda_13, "compute_101:sm_103"), "compute_103:sm_103");
}

TEST(Mapping, PtxThatMovesWithItsArchitectureIsListedOnce) {
  EXPECT_EQ(mapped(cuda_13, "compute_70:compute_80,compute_86"), "compute_75:compute_75");
}

TEST(Mapping, LinkTimeIrIsLiftedAsItsOwnKind) {
  EXPECT_EQ(mapped(cuda_13, "compute_52:lto_52 compute_90:lto_90"),
            "compute_75:lto_75 compute_90:lto_90");
}

TEST(Mapping, TheOnlyTargetStaysThoughDeprecated) {
  EXPECT_EQ(mapped(cuda_12_9, "compute_52:compute_52", {90}), "compute_52:compute_52");
  EXPECT_EQ(mapped(cuda_12_9, "compute_52:compute_52", {90}, {Deprecated::drop}),
            "compute_75:sm_75,compute_75,sm_90");
}

TEST(Mapping, AnOldGpuStillRunsLiftedPtx) {
  EXPECT_EQ(mapped(cuda_12_9, "compute_35:compute_35 compute_90:sm_90", {61}),
            "compute_61:compute_61,sm_61 compute_90:sm_90");
}

TEST(Mapping, LocalKeepsAnArchitectureSpecificCubin) {
  EXPECT_EQ(mapped(cuda_13, "compute_80:sm_80 compute_90a:sm_90a", {90}, {.local_only = true}),
            "compute_90a:sm_90a");
}

TEST(Mapping, AHealthyRequestLooksUpNoGpus) {
  const Target target{Target::Kind::ptx, 80};
  int lookups = 0;
  map_targets({{{target, {target}}}}, Support(cuda_12_9), {}, [&] {
    ++lookups;
    return std::vector<int>();
  });
  EXPECT_EQ(lookups, 0);
}

}  // namespace
}  // namespace nvcc_shim
