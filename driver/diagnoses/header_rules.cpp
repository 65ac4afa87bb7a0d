// A header that is not found: where it is, or what supplies it.
#include "driver/diagnoses/rules.hpp"
#include "driver/scan/log_line.hpp"
#include "driver/scan/missing_names.hpp"
#include "env/cuda/libraries.hpp"

namespace nvcc_shim {
namespace {

struct HeaderSource {
  std::string_view starts;  // between spaces
  const char* owner;
  const char* remedy;
};

constexpr auto header_sources = std::to_array<HeaderSource>({
    {"Python.h pyconfig.h", "Python's development files",
     "Install python3-dev, or use a full Python rather than an embedded one."},
    {"torch/ ATen/ c10/", "PyTorch",
     "Install a PyTorch with CUDA that is new enough, and build with its CUDAExtension or CMake "
     "package."},
    {"pybind11/", "pybind11", "Install it, and add its include folder with -I."},
    {"numpy/", "NumPy", "Add numpy.get_include() to the include folders."},
    {"helper_cuda helper_math helper_functions helper_timer helper_string helper_gl",
     "NVIDIA's cuda-samples, not to the toolkit",
     "Download them, and add their Common folder with -I."},
    {"device_functions.hpp math_functions.hpp", "the internals of CUDA 9.0 and earlier",
     "Remove the #include."},
    {"nvcuvid dynlink_ nvEncodeAPI ffnvcodec/", "NVIDIA's Video Codec SDK",
     "Install it, and add its folder with -I."},
    {"cutil", "the SDK of CUDA 4", "Port the code to helper_cuda.h from NVIDIA's cuda-samples."},
    {"cutlass/ cute/", "CUTLASS",
     "Run `git submodule update --init --recursive`, or add its include folder with -I."},
    {"glm/", "GLM", "Run `git submodule update --init --recursive`, or install libglm-dev."},
    {"Eigen/ eigen3/", "Eigen", "Install libeigen3-dev, and add its eigen3 folder with -I."},
    {"GL/ EGL/ KHR/ GLFW/", "OpenGL's development files",
     "Install libgl-dev, libegl-dev, libglew-dev or freeglut3-dev."},
    {"immintrin xmmintrin emmintrin x86intrin cpuid.h", "compilers for x86",
     "On another processor, switch off the project's SSE or AVX code."},
    {"nvsci", "NvSci, which a default installation lacks",
     "Install it, or leave that part out of the build."},
    {"mpi.h", "MPI", "Install libopenmpi-dev, and add its include folder with -I."},
    {"crypt.h", "libxcrypt", "Install it (conda: libxcrypt; Debian: libcrypt-dev)."},
    {"opencv", "OpenCV",
     "Use a version of it that has this module, and add its include folder with -I."},
    {"boost/", "Boost", "Install libboost-dev."},
    {"optix", "NVIDIA's OptiX SDK",
     "Install the version that the project names, and add its include folder with -I."},
    {"google/ sparsehash/", "one of Google's libraries",
     "Install libsparsehash-dev or libprotobuf-dev."},
});

Diagnosis explain_platform_header(const Failure& failure, const std::string& header) {
  const auto is_in = [&](std::string_view list) { return is_listed(list, to_lower(header)); };
  if (is_in("filesystem optional variant string_view span charconv concepts") &&
      !failure.is_on_windows()) {
    return Finding{Code::compiler_too_old,
                   formatted("the host compiler is too old for <{}>", header), "Use a newer g++."};
  }
  if (!failure.is_on_windows()) return {};
  if (is_in(
          "corecrt.h crtdefs.h vcruntime.h io.h basetsd.h stddef.h stdio.h stdlib.h assert.h "
          "limits.h math.h string.h float.h windows.h winsock2.h cstddef cstdint cassert iostream "
          "vector string array algorithm memory type_traits")) {
    return Finding{
        Code::cl_not_found,
        formatted(
            "cl.exe runs without the INCLUDE of its toolset and Windows SDK, so {} is missing",
            header),
        "Build from a Native Tools prompt, and check that a Windows SDK is installed." +
            failure.advise_repair("compiler")};
  }
  if (!starts_with_one_of(header,
                          "unistd.h pthread.h dlfcn.h dirent.h getopt.h strings.h libaio.h "
                          "cxxabi.h execinfo.h sys/ arpa/ netinet/ linux/ bits/")) {
    return {};
  }
  return Finding{Code::not_portable, formatted("{} exists on Linux, but not on Windows", header),
                 "Port that code, or build under WSL."};
}

Diagnosis find_on_machine(const Failure& failure, const std::string& header) {
  if (!failure.context) return {};
  const Machine& machine = failure.context->machine;
  const auto toolkit = failure.toolkit();
  const auto folder =
      find_header(machine, usable_folders(machine, toolkit.value_or(Toolkit())), header);
  if (folder) {
    return Finding{Code::header_not_found,
                   formatted("{} is in {}, which is not on the include path", header, *folder),
                   formatted("Add -I{}.", *folder)};
  }
  for (const Toolkit& other : failure.other_toolkits()) {
    if (!find_header(machine, folders_of(machine, other), header)) continue;
    return Finding{
        Code::toolkit_incomplete,
        formatted("{} lacks {}, which {} has", failure.toolkit_title(), header, other.title()),
        formatted("Set NVCC_SHIM_NVCC={} and rebuild.", other.nvcc)};
  }
  return {};
}

// One that a toolkit with Thrust and CUB lacks.
Diagnosis explain_cccl_header(const Failure& failure, const std::string& header) {
  const auto toolkit = failure.toolkit();
  if (!toolkit || !starts_with_any(header, {"thrust/", "cub/"})) return {};
  const Machine& machine = failure.context->machine;
  if (!find_header(machine, folders_of(machine, *toolkit), "thrust/version.h")) return {};
  return Finding{Code::api_removed,
                 formatted("the Thrust and CUB of {} have no {}", toolkit->title(), header),
                 "Check its spelling. Their internal headers change with every release: include a "
                 "public one, or use the CUDA that the project names."};
}

Finding explain_cuda_header(const Failure& failure, const CudaLibrary& library,
                            const std::string& header, const std::string& file) {
  const bool is_cuda_source =
      contains_any(file, {".cu", "<command-line>"}) || is_library_path(file);
  // nvcc always has its own headers on the path, so for its sources only their age can be wrong.
  if (const auto first = first_release_with(header);
      first && (failure.release() ? failure.release() < first : is_cuda_source))
    return too_old(failure, header, *first);
  const bool is_core = library.name.empty() || library.name == "cudart";
  if (!library.is_in_toolkit) {
    return {Code::toolkit_incomplete,
            formatted(
                "{} belongs to {}, which is not part of the toolkit and is not on the include path",
                header, library.name),
            formatted("Install it ({}), or add its folder with -I.", library.packages())};
  }
  if (failure.toolkit() || (is_core && is_cuda_source))
    return incomplete(failure, header, library.packages());
  return {Code::toolkit_incomplete,
          formatted("{} is not installed with {}, or not on the include path", header,
                    failure.toolkit_title()),
          formatted("Add the toolkit's include{} folder with -I, or install the header ({}).",
                    starts_with_any(header, {"thrust/", "cub/", "cuda/"})
                        ? " (from CUDA 13, include/cccl)"
                        : "",
                    library.packages())};
}

Diagnosis explain_missing_header(const Failure& failure, const Match& match) {
  const auto header = missing_header(match.line);
  if (!header) return {};
  const auto file = located_error(match.line).value_or(LocatedError{match.line, 0, ""}).file;
  if (auto finding = explain_platform_header(failure, *header)) return finding;
  const CudaLibrary* const library = library_with_header(*header);
  if (auto finding = library ? find_on_machine(failure, *header) : std::nullopt) return finding;
  if (auto finding = explain_cccl_header(failure, *header)) return finding;
  if (const auto empty = empty_submodules(failure, file, *header); !empty.empty())
    return Finding{Code::dependency_missing, formatted("{} was not found", *header), empty};
  if (library) return explain_cuda_header(failure, *library, *header, file);
  for (const auto& [starts, owner, remedy] : header_sources) {
    if (!starts_with_one_of(*header, starts)) continue;
    return Finding{Code::header_not_found,
                   formatted("{} is not on the include path; it belongs to {}", *header, owner),
                   remedy};
  }
  // A bare name is as likely to be a typo.
  if (!header->contains('/') || header->starts_with('.')) return {};
  return Finding{Code::header_not_found,
                 formatted("{} is not installed, or not on the include path", *header),
                 "Install the package that has it, add its folder with -I, or run `git submodule "
                 "update --init --recursive`."};
}

}  // namespace

Rules header_rules() {
  return {{{"fatal error:", "错误：", ": No such file or directory", "C1083",
            "cannot open source file", "' file not found"},
           explain_missing_header,
           "includes"}};
}

}  // namespace nvcc_shim
