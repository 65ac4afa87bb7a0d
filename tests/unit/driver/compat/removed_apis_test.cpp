#include "driver/compat/removed_apis.hpp"

#include <gmock/gmock.h>

#include <filesystem>
#include <fstream>
#include <sstream>

#include "driver/compat/error_causes.hpp"
#include "driver/scan/missing_names.hpp"

namespace nvcc_shim {
namespace {

std::string text_in_checkout(const std::filesystem::path& path) {
  return (std::ostringstream() << std::ifstream(CHECKOUT / path).rdbuf()).str();
}

std::string manual_row(const RemovedApi& api) {
  Strings names = split(api.names, " ");
  for (auto& name : names) name = formatted("`{}`", name);
  return formatted("| {}{} | {} | {} |\n", api.is_changed ? "The old form of " : "",
                   names.empty() ? std::string(api.subject) : join(names, ", "), api.since.text(),
                   with_backslash_before(api.replacement, "<"));
}

TEST(RemovedApis, TheManualHasTheSameTables) {
  std::string restored;
  std::string others;
  for (const RemovedApi& api : removed_apis())
    (api.restored_by == RestoredBy::nothing ? others : restored) += manual_row(api);
  const auto manual = text_in_checkout("docs/removed-names.md");
  for (const auto& table : {restored, others})
    EXPECT_TRUE(manual.contains("---|\n" + table + "\n")) << "It should have:\n" << table;
}

TEST(RemovedApis, TheKernelSuiteUsesEveryRestoredName) {
  std::string programs;
  for (const auto& file : std::filesystem::directory_iterator(CHECKOUT "/kernels/old_names"))
    programs += text_in_checkout(file);
  const Strings words = identifiers_in(programs);
  for (const RemovedApi& api : removed_apis()) {
    for (const auto& name : split(api.restored_by == RestoredBy::nothing ? "" : api.names, " ")) {
      EXPECT_TRUE(api.restored_by == RestoredBy::file ? programs.contains(name)
                                                      : has(words, unqualified(name)))
          << name;
    }
  }
}

// These compilers cannot be had here, so the lines are written after their message catalogues.
TEST(RemovedApis, AreFoundInTheErrorsOfMsvcAndOfAChineseGcc) {
  const auto cases = std::to_array<std::pair<std::string_view, std::string_view>>({
      {"a.cpp(3): error C2039: 'clockRate': is not a member of 'cudaDeviceProp'",
       "cudaDeviceProp::clockRate"},
      {"a.cpp(3): error C3861: 'cudaThreadExit': identifier not found", "cudaThreadExit"},
      {"a.cpp:3:5: 错误：‘cudaThreadExit’在此作用域中尚未声明", "cudaThreadExit"},
      {"a.cpp:3:5: 错误：‘struct cudaDeviceProp’没有名为‘clockRate’的成员",
       "cudaDeviceProp::clockRate"},
      {"a.cpp:3:5: 错误：‘identity’不是‘thrust’的成员", "thrust::identity"},
      {"a.cpp:1:10: 致命错误：nvToolsExt.h：没有那个文件或目录", "nvToolsExt.h"},
  });
  for (const auto& [line, name] : cases) {
    EXPECT_THAT(removed_in_error(line, ""),
                testing::ElementsAre(testing::Field(&RemovedUse::name, name)))
        << line;
  }
}

}  // namespace
}  // namespace nvcc_shim
