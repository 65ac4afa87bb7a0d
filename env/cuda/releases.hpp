// Everything that the shim knows about CUDA releases. Where the installed toolkit can be asked what
// it supports, its answer comes first.
#pragma once

#include <compare>

#include "env/base/text.hpp"

namespace nvcc_shim {

struct Release {
  int major = 0;
  int minor = 0;

  auto operator<=>(const Release&) const = default;
  std::string text() const { return formatted("{}.{}", major, minor); }
  static Release parse(std::string_view text);
};

// What changed in one release. A feature is one word: a GPU target, an option in the spelling that
// builds use, a header, or a name for a behaviour or an API. Zero and "" mean no change.
struct ReleaseChanges {
  Release release;
  std::string_view added;
  std::string_view removed{};
  int newest_gcc = 0;
  int oldest_driver = 0;
  std::string_view newest_msvc{};  // the newest toolset whose C++ library accepts the release
};

inline constexpr auto release_table = std::to_array<ReleaseChanges>({
    {{1, 0}, "sm_10 sm_11", "", 0, 0, "14.29"},
    {{2, 0}, "sm_12 sm_13"},
    {{3, 0}, "sm_20"},
    {{3, 2}, "sm_21"},
    {{4, 2}, "sm_30"},
    {{5, 0}, "sm_35"},
    {{6, 0}, "sm_32 sm_50"},
    {{6, 5}, "sm_37 sm_52"},
    {{7, 0}, "sm_53", "sm_10 sm_11 sm_12 sm_13"},
    {{8, 0}, "sm_60 sm_61 sm_62"},
    {{9, 0}, "sm_70 -std=c++14", "sm_20 sm_21"},
    {{9, 1}, "sm_72"},
    {{9, 2}, "detects-cl-version"},
    {{10, 0}, "sm_75"},
    {{10, 1}, "-extended-lambda"},
    {{10, 2}, "-forward-unknown-to-host-compiler -generate-dependencies-with-compile -MD"},
    {{11, 0},
     "sm_80 -std=c++17 -allow-unsupported-compiler cuda_bf16.h",
     "sm_30 sm_32 cuda-10-apis",
     0,
     450},
    {{11, 1}, "sm_86 -list-gpu-code -list-gpu-arch cuda/pipeline"},
    {{11, 2}, "-threads -t -dlto -diag-suppress"},
    {{11, 4}, "sm_87"},
    {{11, 5}, "cuda/annotated_ptr"},
    {{11, 6}, "-arch=native", "", 0, 0, "14.39"},
    {{11, 7}, "links-empty-archives"},
    {{11, 8}, "sm_89 sm_90 accepts-repeated-options cuda_fp8.h", "", 11},
    {{12, 0}, "suffix-a -std=c++20", "sm_35 sm_37 cuda-11-apis", 12, 525},
    {{12, 1}, "-split-compile"},
    {{12, 2}, "half-operators"},
    {{12, 4}, "cuda/ptx", "", 13, 0, "14.44"},
    {{12, 6}, "reads-NVCC_CCBIN"},
    {{12, 8},
     "sm_100 sm_101 sm_120 ignores-overridden-arch -compress-mode -static-global-template-stub "
     "-device-entity-has-hidden-visibility cuda_fp4.h cuda_fp6.h",
     "",
     14},
    {{12, 9}, "sm_103 sm_121 suffix-f", "nvtx-2 cub-1-types"},
    {{13, 0},
     "sm_88 sm_110 -jobserver glibc-2.41",
     "sm_50 sm_52 sm_53 sm_60 sm_61 sm_62 sm_70 sm_72 sm_101 cuda-12-apis",
     15,
     580},
    {{13, 2}, "glibc-2.42", "thrust-par-header"},
    {{13, 3}, "-std=c++23"},
    {{13, 4}, "sm_107 expands-short-names", "", 16},
});

// The number that a removed GPU target has in later releases, or zero.
constexpr int renamed_target(int number) { return number == 101 ? 110 : 0; }

// A cubin for one of these runs on that GPU alone.
constexpr bool is_jetson(int number) { return has(std::array{32, 53, 62, 72, 87}, number); }

// The row whose `column` lists the feature, or the table's end.
constexpr auto find_change(std::string_view ReleaseChanges::* column, std::string_view feature) {
  return std::ranges::find_if(release_table, [&](const ReleaseChanges& row) {
    return std::ranges::any_of(std::views::split(row.*column, ' '),
                               [&](auto word) { return std::string_view(word) == feature; });
  });
}

// A feature that is not in the table does not compile.
consteval Release added_in(std::string_view feature) {
  return find_change(&ReleaseChanges::added, feature)->release;
}
consteval Release removed_in(std::string_view feature) {
  return find_change(&ReleaseChanges::removed, feature)->release;
}

// Nothing for a feature that the table lacks, or that has not been removed.
std::optional<Release> first_release_with(std::string_view feature);
std::optional<Release> last_release_with(std::string_view feature);

// For a GCC newer than any listed, the first release for the newest.
Release first_release_for_gcc(int major);
// The release that brought a version of the PTX ISA.
Release release_of_ptx(Release isa);
int oldest_driver_for(Release release);
std::string_view newest_msvc_before(Release release);

}  // namespace nvcc_shim
