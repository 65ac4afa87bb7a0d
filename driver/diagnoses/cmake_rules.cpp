// CMake's own errors. It prints many of the same texts as warnings or status lines.
#include "driver/diagnoses/rules.hpp"
#include "env/cuda/libraries.hpp"

namespace nvcc_shim {
namespace {

constexpr std::string_view cmake_error = "CMake Error";
constexpr std::string_view cmake_warning = "CMake Warning";

Explain if_error(Explain explain) {
  return [explain = std::move(explain)](const Failure& failure, const Match& match) -> Diagnosis {
    std::string_view heading;
    for (const Match& other : failure.scan.matches) {
      if (other.line_number <= match.line_number &&
          (other.pattern == cmake_error || other.pattern == cmake_warning))
        heading = other.pattern;
    }
    const bool is_harmless = match.line.starts_with("-- ") || heading == cmake_warning ||
                             (heading.empty() && failure.scan.first(cmake_error));
    return is_harmless ? std::nullopt : explain(failure, match);
  };
}

std::string first_word_after(const Match& match) {
  const Strings words = split(between(match.unwrapped(), match.pattern, "\n"), " \":(,");
  return words.empty() ? "" : words.front();
}

Diagnosis explain_missing_package(const Failure& failure, const Match& match) {
  const auto text = match.unwrapped();
  const auto name = first_word_after(match);
  if (name.empty()) return {};
  if (const auto found = between(text, "Found unsuitable version \"", "\""); !found.empty()) {
    return Finding{name.starts_with("CUDA") ? Code::toolkit_too_old : Code::dependency_missing,
                   formatted("the project needs {} {}, but CMake found {}", name,
                             between(between(text, "required is", "\n"), "\"", "\""), found),
                   "Install that version, or name its folder, and configure with --fresh."};
  }
  if (name == "CUDA" || name == "CUDAToolkit") {
    return Finding{
        Code::nvcc_not_reached,
        formatted("CMake finds no complete CUDA toolkit{}",
                  text.contains("(missing:")
                      ? formatted(" (missing: {})", trim(between(text, "(missing:", ")")))
                      : ""),
        "Install the whole toolkit, set CUDAToolkit_ROOT (CUDA_TOOLKIT_ROOT_DIR for FindCUDA), and "
        "configure with --fresh."};
  }
  const auto empty = empty_submodules(failure, "CMakeLists.txt", name);
  return Finding{Code::dependency_missing,
                 formatted("CMake cannot find {}, which the project requires", name),
                 formatted("Install it, or add its folder to CMAKE_PREFIX_PATH. {}", empty)};
}

Diagnosis explain_missing_part(const Failure& failure, const Match& match) {
  const auto text = match.unwrapped();
  if (!match.is_near({"CUDA_", "CUDA::", "nvToolsExt"})) {
    const auto variable = between(between(text, "CMake files: ", "\n"), "", " ");
    if (variable.empty()) return {};
    return Finding{Code::dependency_missing,
                   formatted("CMake did not find what {} stands for", variable),
                   formatted("Install it, or name it with -D{}=PATH.", variable)};
  }
  if (match.is_near({"CUDA_CUDA_LIBRARY", "CUDA::cuda_driver"}) ||
      has(split(text, " "), "CUDA_LIB"))
    return missing_driver_library("cuda");
  for (const auto& word :
       identifiers_in(replace_all(replace_all(text, "CUDA_", " "), "_LIBRARY", " "))) {
    if (auto finding = explain_removed_library(word)) return finding;
  }
  auto name = between(text, "CUDA::", " ");
  if (name.empty()) name = between(text, "CUDA_", "_LIBRARY");
  const CudaLibrary* const library = name.size() < 20 ? library_named(to_lower(name)) : nullptr;
  return Finding{Code::toolkit_incomplete,
                 formatted("CMake did not find {} in {}", library ? library->name : "a library",
                           failure.toolkit_title()),
                 formatted("Install it{}, check that the project calls find_package(CUDAToolkit), "
                           "and configure with --fresh.",
                           library ? formatted(" ({})", library->packages()) : "")};
}

Diagnosis explain_missing_source(const Failure& failure, const Match& match) {
  const auto empty =
      empty_submodules(failure, "CMakeLists.txt", match.preceding + match.unwrapped());
  return Finding{
      Code::dependency_missing, "a folder or file that the project's CMake code names is missing",
      empty.empty() ? "Check the source folder, and run `git submodule update --init --recursive`."
                    : empty};
}

Diagnosis explain_failed_probe(const Failure& /*failure*/, const Match& /*match*/) {
  return Finding{Code::probe_failed, "CMake could not find or run nvcc, and does not show why",
                 "Set CMAKE_CUDA_COMPILER to nvcc's full path, and configure with --fresh under "
                 "`nvcc-shim run`, which shows the hidden error."};
}

Diagnosis quote_cmake_error(const Failure& /*failure*/, const Match& match) {
  const auto text = match.unwrapped();
  auto message = between(text, ": ", "\n");
  for (const auto* end : {"Call Stack", "-- ", "CMake Error"})
    message = message.substr(0, message.find(end));
  return Finding{Code::tool_failed,
                 formatted("CMake stopped with \"{}\"", trim(message.substr(0, 300)))};
}

}  // namespace

Rules cmake_rules() {
  return {
      {{cmake_warning}, nullptr},
      {{"Compatibility with CMake < 3.5 has been removed"},
       always(Code::cmake_version, "CMake 4 refuses the project's old cmake_minimum_required",
              "Pass -DCMAKE_POLICY_VERSION_MINIMUM=3.5, or configure under `nvcc-shim run`.")},
      {{"may not be set to OLD behavior"},
       always(Code::cmake_version, "the project asks for an old policy that CMake 4 has dropped",
              "Use CMake 3 (pip install 'cmake<4').")},
      {{"or higher is required. You are running version"},
       always(Code::cmake_version, "this CMake is older than the project requires",
              "Install a newer one (pip install cmake).")},
      {{"requires the language dialect \"CUDA", "No known features for CUDA compiler",
        "is not known to CUDA compiler", "CUDA_STANDARD is set to invalid value"},
       always(Code::cmake_version,
              "this CMake or this nvcc is too old for the project's C++ standard",
              "Use CMake 3.18 with CUDA 11 for C++17, or 3.25.2 with CUDA 12 for C++20, and check "
              "which nvcc CMake found.")},
      {{"The FindCUDA module has been removed", "Unknown CMake command \"cuda_",
        "Unknown CMake command \"CUDA_"},
       if_error(always(Code::cmake_version,
                       "the project uses the commands of FindCUDA, which is not loaded",
                       "Call find_package(CUDA), with the policy CMP0146 set to OLD."))},
      {{"Could NOT find", "package configuration file provided by"},
       if_error(explain_missing_package)},
      {{"uses CUDA but I cannot find the CUDA"},
       always(Code::nvcc_not_reached, "PyTorch's CMake package finds no CUDA toolkit",
              "Install one, and set CUDA_TOOLKIT_ROOT_DIR and CUDA_HOME to its folder.")},
      {{"but they are set to NOTFOUND", "links to:", "links to target \"CUDA::",
        "Failed to find nvToolsExt", "torch::nvtoolsext\" contains"},
       if_error(explain_missing_part)},
      {{"does not contain a CMakeLists.txt", "which is not an existing directory",
        "Cannot find source file"},
       if_error(explain_missing_source)},
      {{"Missing variable is: CMAKE_CUDA_", "Cannot determine link language"},
       always(Code::flag_missing,
              "a target has CUDA sources, but the project does not enable that language",
              "Add CUDA to the languages in project(), or call enable_language(CUDA).")},
      {{"specified in the environment variable CUDA", "specified in environment variable CUDA",
        "in the variable CMAKE_CUDA_HOST_COMPILER"},
       always(
           Code::compiler_missing,
           "CUDACXX, CUDAHOSTCXX or CMAKE_CUDA_HOST_COMPILER names a program that does not exist",
           "Correct or unset it.")},
      {{"is not a full path and was not found in the PATH",
        "is not a full path to an existing compiler"},
       [](const Failure&, const Match& match) -> Diagnosis {
         return Finding{
             match.preceding.contains("nvcc") ? Code::nvcc_not_reached : Code::compiler_missing,
             formatted("CMake was given the compiler {}, which does not exist", match.preceding),
             "Name an installed one by its full path, and configure with --fresh."};
       }},
      {{"No CMAKE_CXX_COMPILER could be found", "No CMAKE_C_COMPILER could be found",
        "CMAKE_CXX_COMPILER not set", "CMAKE_C_COMPILER not set"},
       always(Code::compiler_missing, "CMake finds no host compiler or build tool",
              "Install g++ and make, or Visual Studio's C++ workload and build from its x64 Native "
              "Tools prompt.")},
      {{"Could not create named generator", "does not support platform specification",
        "does not support toolset specification"},
       always(Code::cmake_version,
              "this CMake lacks that generator, or the generator takes no -A or -T",
              "Choose one from `cmake --help`, or update CMake.")},
      {{"Invalid character escape", "Invalid escape sequence"},
       always(Code::unexpected_argument, "a path with backslashes is read as CMake code",
              "Write that variable or option with forward slashes, and configure with --fresh.")},
      {{"unable to find a build program"},
       always(Code::dependency_missing, "the build tool of CMake's generator is not on PATH",
              "Install ninja or make.")},
      {{"Does not match the generator used previously", "is different than the directory",
        "Does not match the platform used previously",
        "could not find specified instance of Visual Studio"},
       always(Code::cmake_version,
              "the build folder was configured for another generator, Visual Studio or place",
              "Configure with --fresh.")},
      last_resort({"Failed to detect a default CUDA architecture",
                   "Failed to extract nvcc implicit link line", "CMAKE_CUDA_COMPILER not set",
                   "CMakeCUDACompilerId.cu\" failed", "CMakeTestCUDACompiler.cmake"},
                  explain_failed_probe),
      last_resort({cmake_error}, quote_cmake_error),
  };
}

}  // namespace nvcc_shim
