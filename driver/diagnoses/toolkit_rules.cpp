// Toolkits that are missing, incomplete, too old or mixed.
#include "driver/diagnoses/rules.hpp"
#include "driver/scan/log_line.hpp"

namespace nvcc_shim {
namespace {

Finding too_old(const Failure& failure, const std::string& feature, Release first) {
  return {Code::toolkit_too_old, failure.requires_release(feature, first),
          failure.advise_toolkit(first) + (failure.context
                                               ? ""
                                               : " If one is installed, an older nvcc such as "
                                                 "/usr/bin/nvcc comes before it on PATH.")};
}

Diagnosis explain_new_option(const Failure& failure, const Match& match) {
  const auto option = match.quoted();
  const auto name = trim(std::string_view(option).substr(0, option.find('=')), "-0123456789");
  const auto first = first_release_with(formatted("-{}", name));
  if (!first || failure.release() >= first) return {};
  return too_old(failure, option, *first);
}

Diagnosis explain_standard(const Failure& failure, const Match& match) {
  const std::string standard(between(match.unwrapped(), "Value '", "'"));
  if (const auto first = first_release_with("-std=" + standard))
    return too_old(failure, "-std=" + standard, *first);
  return Finding{Code::bare_host_flag, formatted("nvcc does not take -std={}", standard),
                 "Write it as -std=c++17 or -std=c++20."};
}

Finding incomplete(const Failure& failure, const std::string& part, const std::string& packages) {
  const auto where = failure.context ? " in " + failure.context->toolkit().root : "";
  return {Code::toolkit_incomplete,
          formatted("the toolkit{} lacks {}{}", where, part,
                    failure.context ? "" : ", or nvcc was linked or copied out of it"),
          formatted("Install it ({}), and run nvcc from the toolkit's own bin folder.", packages)};
}

bool is_missing_file(const Match& match) {
  return !match.is_warning() && (match.mentions("No such file") ||
                                 match.mentions("file not found") || match.mentions("annot open"));
}

Diagnosis explain_missing_header(const Failure& failure, const Match& match) {
  // The pattern may also be the file that holds the #include.
  const auto located = located_error(match.line);
  const auto message = located ? located->message : match.line;
  const auto names_it = [&](const char* before) {
    return (" " + message).contains(before + std::string(match.pattern));
  };
  if (!is_missing_file(match) || std::ranges::none_of(std::array{" ", "'", "\""}, names_it)) {
    return {};
  }
  const std::string header(match.pattern);
  const bool is_cccl = header.contains('/') && !header.starts_with("crt/");
  // In a file that nvcc does not compile, the include path is up to the user.
  if (located && !located->file.ends_with(".cu") && !located->file.ends_with(".cuh") && !is_cccl &&
      !located->file.contains("cuda")) {
    return Finding{Code::toolkit_incomplete,
                   formatted("{} is not on the include path of {}", header, located->file),
                   "Add the toolkit's include folder (in CMake, link CUDA::cudart), or install the "
                   "toolkit's headers."};
  }
  if (is_cccl) {
    return incomplete(failure,
                      "its CCCL headers, or they are not on the include path (CUDA 13 moved them "
                      "to include/cccl)",
                      "conda: cuda-cccl; pip: nvidia-cuda-cccl");
  }
  return incomplete(failure, header,
                    header.starts_with("crt/")
                        ? "conda: cuda-crt; pip: nvidia-cuda-crt"
                        : "conda: cuda-cudart-dev; pip: nvidia-cuda-runtime");
}

// conda and pip split the toolkit, and a compiler-only install has none of these.
Diagnosis explain_missing_library_header(const Failure& failure, const Match& match) {
  if (!is_missing_file(match)) return {};
  const auto library = match.pattern.substr(0, match.pattern.find_first_of("._D"));
  const bool is_separate = library == "cudnn" || library == "nccl";
  return Finding{Code::toolkit_incomplete,
                 formatted("{} is not installed with {}, or not on the include path", match.pattern,
                           failure.toolkit_title()),
                 is_separate ? formatted("Install {}, which is a separate download.", library)
                             : formatted("Install it (conda: lib{0}-dev; pip: nvidia-{0}), and "
                                         "check that CUDA_HOME names that toolkit.",
                                         library)};
}

Diagnosis explain_missing_library(const Failure& failure, const Match& match) {
  const auto name = split(between(match.unwrapped(), "cannot find -l", "\n"), " :");
  if (name.empty()) return {};
  if (name.front() == "cuda") {
    return Finding{Code::toolkit_incomplete,
                   "libcuda.so belongs to the driver, which is not on the library path",
                   "Add -L with the toolkit's lib64/stubs folder."};
  }
  if (!name.front().starts_with("cudart") && name.front() != "cudadevrt") return {};
  auto finding = incomplete(failure, formatted("lib{} where nvcc looks for it", name.front()),
                            "conda: cuda-cudart-static; pip: nvidia-cuda-runtime");
  finding.remedy += failure.context ? ""
                                    : " NVIDIA's wheels keep it in lib rather than lib64." +
                                          failure.advise_repair("layout");
  return finding;
}

Diagnosis explain_mixed_toolkits(const Failure& failure, const Match& match) {
  if (match.is_warning()) return {};
  std::string others;
  if (failure.context) {
    const Machine& machine = failure.context->machine;
    Strings places = failure.command_line().items_of("-I");
    append(places, machine.environment().get_list("CPATH"));
    for (const auto& place : places) {
      if (holds_other_toolkits_headers(machine, failure.context->toolkit(), place)) {
        others = ", found in " + place;
      }
    }
  }
  return Finding{Code::toolkits_mixed,
                 formatted("this build mixes two CUDA toolkits: {} and another{}",
                           failure.toolkit_title(), others),
                 "Make PATH, CUDA_HOME, -I, -L and CPATH name one toolkit, then do a clean "
                 "rebuild. `nvcc-shim doctor` lists them."};
}

Diagnosis explain_absent_nvcc(const Failure& failure, const Match& match) {
  const auto text = match.unwrapped();
  if (match.pattern.starts_with("nvcc'") && !match.mentions("No such file") &&
      !text.contains("not recognized") && !match.preceding.contains("No such file")) {
    return {};
  }
  // Then nvcc did run, and this is what it was given as a host compiler.
  if (text.contains("nvcc fatal")) return {};
  if (failure.context) {
    const Toolkit& toolkit = failure.context->toolkit();
    if (!toolkit.is_wrapper) return {};
    return Finding{
        Code::nvcc_not_found,
        formatted("{} is a script, and the nvcc that it starts no longer exists", toolkit.nvcc),
        "Remove the script, or set NVCC_SHIM_NVCC to an installed toolkit's nvcc."};
  }
  const bool is_a_list = text.contains("':/") || text.contains(" :/") ||
                         between(text, "directory: '", "'").contains(":/");
  return Finding{
      Code::nvcc_not_reached,
      is_a_list ? "CUDA_HOME contains a colon, so the build looks for nvcc in a folder that does "
                  "not exist"
                : "the build never reached nvcc",
      "Set CUDA_HOME to one folder, without quotes or colons, and put its bin on PATH; or start "
      "the build with `nvcc-shim run --`."};
}

}  // namespace

Rules toolkit_rules() {
  return {
      {{"Unknown option '"}, explain_new_option},
      {{"is not defined for option 'std'"}, explain_standard},
      {{"cuda_runtime.h", "cuda_runtime_api.h", "cuda.h", "cuda_fp16.h", "crt/host_config.h",
        "crt/host_defines.h", "nv/target", "cuda/std/", "thrust/complex.h"},
       explain_missing_header},
      {{"cicc: not found", "cicc: command not found", "cicc: No such file", "cudafe++: not found",
        "ptxas: not found", "fatbinary: not found", "nvlink: not found",
        "Path to libdevice library not specified"},
       [](const Failure& failure, const Match& match) -> Diagnosis {
         const bool is_nvvm =
             match.pattern.starts_with("cicc") || match.pattern.contains("libdevice");
         return incomplete(
             failure,
             is_nvvm ? "NVVM" : std::string(match.pattern.substr(0, match.pattern.find(':'))),
             is_nvvm ? "conda: cuda-nvvm; pip: nvidia-nvvm"
                     : "conda: cuda-nvcc-tools; pip: nvidia-cuda-nvcc");
       }},
      {{"cublas_v2.h", "cublas.h", "cusparse.h", "cusolverDn.h", "curand.h", "curand_kernel.h",
        "cufft.h", "cudnn.h", "nccl.h"},
       explain_missing_library_header},
      {{"cannot find -lcud"}, explain_missing_library},
      {{"cannot find -l", "unable to find library", "library not found", "Undefined reference to"},
       nullptr,
       "layout"},
      {{"error while loading shared", "' not found (required by", "cannot execute",
        "error: cannot find", "ar: not found"},
       nullptr,
       "variables"},
      {{"Unsupported .version", "newer than toolkit", "macro \"__cudaLaunch\"",
        "macro '__cudaLaunch'", "macro ‘__cudaLaunch’",
        "CUDA compiler and CUDA toolkit headers are incompatible",
        "mismatches the version that was used to compile", "FindCUDA says CUDA version is"},
       explain_mixed_toolkits,
       "variables"},
      {{"nvcc: not found", "nvcc: command not found", "nvcc: No such file",
        "nvcc: Command not found", "nvcc'", "No CMAKE_CUDA_COMPILER could be found",
        "CUDA_HOME environment variable is not set", "Could not find nvcc", "Failed to find nvcc",
        "Could not find `nvcc`", "nvcc binary could not be located",
        "Specify CUDA_TOOLKIT_ROOT_DIR"},
       explain_absent_nvcc},
      {{"/libdl.a'", "/librt.a'", "/libpthread.a'"},
       [](const Failure& failure, const Match& match) -> Diagnosis {
         if (!match.mentions("Could not open input file")) return {};
         return Finding{Code::empty_archive,
                        "this nvlink rejects the empty archives that glibc 2.34 and later ship",
                        failure.advise_toolkit(added_in("links-empty-archives")) +
                            " Or leave libdl, librt and libpthread out of the device link."};
       }},
      {{"requires at least C++", "require at least C++", "is required for this Thrust feature"},
       [](const Failure&, const Match& match) -> Diagnosis {
         if (match.is_warning() || !match.mentions("error")) return {};
         const auto standard = numbers_in(between(match.line, "C++", "."));
         const int year = standard.empty() || standard.front() < 11 ? 17 : standard.front();
         return Finding{
             Code::needs_newer_cpp,
             formatted("this toolkit's Thrust, CUB and libcu++ require C++{}", year),
             formatted("Pass -std=c++{0}; in CMake, set CMAKE_CUDA_STANDARD to {0}.", year)};
       }},
      {{"compiled with an unsupported toolchain", "driver version is insufficient"},
       always(Code::driver_too_old,
              "the GPU driver is older than the toolkit that built the program",
              "Update the driver, or build with the CUDA release that nvidia-smi shows.")},
  };
}

}  // namespace nvcc_shim
