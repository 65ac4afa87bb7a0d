// A library that the link lacks, cannot find, or takes from another toolkit.
#include "driver/diagnoses/rules.hpp"
#include "driver/scan/missing_names.hpp"
#include "env/cuda/libraries.hpp"

namespace nvcc_shim {
namespace {

constexpr std::string_view indirect_pattern = ", not found (try using -rpath";

std::string link_flag(const Failure& failure, std::string_view name) {
  return failure.is_on_windows() && !failure.plan ? formatted("{}.lib", name)
                                                  : formatted("-l{}", name);
}

Finding not_linked(const Failure& failure, const std::string& symbol, const std::string& name,
                   const std::string& more = "") {
  return {Code::library_not_linked,
          formatted("{} is in the {} library, which the link lacks{}", symbol, name,
                    failure.context ? " or has before the objects"
                                    : ", has before the objects, or has in an older version"),
          formatted("Add {} after the objects{}.", link_flag(failure, name), more)};
}

// A link with no runtime at all misses these too.
bool lacks_whole_runtime(const Failure& failure) {
  if (failure.plan) return failure.command_line().value_of("-cudart") == "none";
  return std::ranges::any_of(failure.scan.matches, [](const Match& match) {
    return has(
        std::array{"__cudaRegisterFatBinary", "__cudaRegisterFunction", "cudaMalloc", "cudaFree",
                   "cudaMemcpy", "cudaGetErrorString", "cudaGetLastError", "cudaSetDevice"},
        undefined_symbol(match.line).value_or(""));
  });
}

Finding other_runtime(const Failure& failure, const std::string& symbol) {
  std::string linked = "another";
  std::string compiled = "one toolkit";
  if (const auto own = failure.toolkit()) {
    const Machine& machine = failure.context->machine;
    const auto has_it = [&](const Toolkit& toolkit) {
      return find_symbol(machine, folders_of(machine, toolkit), symbol).has_value();
    };
    const auto title = [](const Toolkit& toolkit) {
      return formatted("{} ({})", toolkit.title(), toolkit.root);
    };
    const bool own_has_it = has_it(*own);
    (own_has_it ? compiled : linked) = title(*own);
    const auto others = failure.other_toolkits();
    const auto other =
        std::ranges::find_if(others, [&](const Toolkit& one) { return has_it(one) != own_has_it; });
    if (other != others.end()) (own_has_it ? linked : compiled) = title(*other);
    const auto given = find_library(machine, {{}, failure.command_line().items_of("-L")}, "cudart");
    if (given && own_has_it) linked = machine.real_path(*given);
  }
  return {Code::toolkits_mixed,
          formatted("code compiled with {} is linked against the runtime of {}, which lacks {}",
                    compiled, linked, symbol),
          "Make -L, LIBRARY_PATH and CUDA_HOME name the toolkit that compiles, then do a clean "
          "rebuild."};
}

Diagnosis explain_cuda_symbol(const Failure& failure, const CudaLibrary& library,
                              std::string symbol) {
  const bool has_version = symbol.contains('@');
  symbol = symbol.substr(0, symbol.find('@'));
  std::string name(library.name);
  const bool came_or_went =
      contains_any(symbol, {"_v2", "_v3"}) ||
      has(std::array{"__cudaRegisterFatBinaryEnd", "__cudaPushCallConfiguration",
                     "__cudaPopCallConfiguration", "__cudaGetKernel", "__cudaLaunchKernel",
                     "cudaLaunch", "cudaSetupArgument", "cudaConfigureCall"},
          symbol);
  if (name == "cudart" && !lacks_whole_runtime(failure) &&
      (failure.plan || has_version || came_or_went))
    return other_runtime(failure, symbol);
  if (has_version) {
    return Finding{Code::toolkits_mixed,
                   formatted("a library needs {} from another release of {} than the link finds",
                             symbol, name),
                   "Make -L and LD_LIBRARY_PATH name the release that the library was built with."};
  }
  std::string more =
      library.cmake_target.empty() ? "" : formatted(" (in CMake, link {})", library.cmake_target);
  if (const auto toolkit = failure.toolkit()) {
    const Machine& machine = failure.context->machine;
    const CudaFolders folders = usable_folders(machine, *toolkit);
    const auto file = find_symbol(machine, folders, symbol);
    if (file) {
      name = library_name_of(*file);
      more = formatted(", with -L{}{}", machine.paths().parent(*file), more);
    } else if (find_library(machine, folders, name)) {
      return {};  // so it is the user's own, or from another release
    } else {
      more += formatted(", and install it ({})", library.packages());
    }
  }
  return not_linked(failure, symbol, name, more);
}

Diagnosis explain_symbol(const Failure& failure, const Match& match) {
  const auto symbol = undefined_symbol(match.line);
  if (!symbol || match.is_near({"ImportError", "OSError", "symbol lookup error"})) return {};
  if (const Match* needed = failure.scan.first(indirect_pattern)) {
    return Finding{Code::library_not_found,
                   formatted("the linker cannot find {}, which {} needs",
                             between(needed->line, "warning: ", ","),
                             between(needed->line, "needed by ", ",")),
                   "Install it, and add its folder to LD_LIBRARY_PATH or -Wl,-rpath-link."};
  }
  if (failure.is_on_windows() && starts_with_any(*symbol, {"__std_", "_Thrd_", "_Cnd_"})) {
    return Finding{
        Code::abi_mismatch,
        formatted("objects from a newer MSVC are linked with an older one, which lacks {}",
                  *symbol),
        "Link with the newest toolset that built any part."};
  }
  if (symbol->starts_with("_cu") && failure.is_on_windows() && match.line.contains(*symbol + '@')) {
    return Finding{
        Code::not_64_bit,
        formatted("a 32-bit program calls {}, and CUDA's libraries are 64-bit", symbol->substr(1)),
        "Build for the x64 platform."};
  }
  const CudaLibrary* const library =
      contains_any_of(*symbol, "(<: ") ? nullptr : library_with_symbol(*symbol);
  if (library && !symbol->starts_with("__cudaRegisterLinked"))
    return explain_cuda_symbol(failure, *library, *symbol);
  if (symbol->contains("@GLIBC_") || symbol->starts_with("__libc_csu")) {
    return Finding{
        Code::abi_mismatch,
        formatted(
            "the link mixes two C libraries, such as conda's and the system's, and one lacks {}",
            *symbol),
        "Use the compiler and linker of one of them for everything, or update conda's "
        "sysroot_linux-64."};
  }
  const auto system_libraries =
      std::to_array<std::pair<std::string_view, std::string>>({{"dlopen", "dl"},
                                                               {"dlsym", "dl"},
                                                               {"dlclose", "dl"},
                                                               {"pthread_", "pthread"},
                                                               {"shm_open", "rt"},
                                                               {"shm_unlink", "rt"},
                                                               {"GOMP_", "gomp"},
                                                               {"omp_", "gomp"},
                                                               {"__kmpc_", "omp"},
                                                               {"cblas_", "openblas"},
                                                               {"_gfortran_", "gfortran"},
                                                               {"std::filesystem::", "stdc++fs"},
                                                               {"__atomic_", "atomic"},
                                                               {"MPI_", "mpi"}});
  if (is_listed("sqrt sqrtf pow powf exp expf log logf sin cos floor ceil", *symbol))
    return not_linked(failure, *symbol, "m");
  for (const auto& [start, name] : system_libraries) {
    if (symbol->starts_with(start) && !failure.is_on_windows())
      return not_linked(failure, *symbol, name);
  }
  return {};
}

Diagnosis explain_cuda_library(const Failure& failure, const CudaLibrary& library,
                               const std::string& name) {
  if (const auto toolkit = failure.toolkit()) {
    const Machine& machine = failure.context->machine;
    if (const auto file = find_library(machine, usable_folders(machine, *toolkit), name)) {
      const Paths paths = machine.paths();
      return Finding{
          Code::library_not_found,
          formatted("the linker cannot find {}, which is at {}", name, *file),
          formatted(
              "Add -L{}{}.", paths.parent(*file),
              file->contains(".so.") ? formatted(", and write -l:{}", paths.name(*file)) : "")};
    }
  }
  if (name == "cuda" || name == "nvidia-ml") return missing_driver_library(name);
  if (auto finding = explain_removed_library(name)) return finding;
  if (failure.toolkit() && library.is_in_toolkit)
    return incomplete(failure, "lib" + name, library.packages());
  return Finding{
      Code::library_not_found,
      formatted("the {} library is not installed, or its folder is not on the library path", name),
      formatted("Add that folder with -L (conda and pip keep it in lib rather than lib64), or "
                "install it ({}).",
                library.packages())};
}

Finding never_compiled(const std::string& object) {
  return {
      Code::object_missing, formatted("the link needs {}, which was never compiled", object),
      "Look for an earlier error, and undo any edit that turns `ninja -v` into `ninja --version`."};
}

Diagnosis explain_missing_library(const Failure& failure, const Match& match) {
  const auto missing = missing_library(match.unwrapped());
  if (!missing) return {};
  const auto name = library_name_of(*missing);
  const auto extension = to_lower(Paths{Os::windows}.extension(*missing));
  // link.exe adds .obj to any word that is no option.
  if (extension == ".obj" && (missing->contains('=') || missing->ends_with("Program.obj") ||
                              missing->starts_with("Files"))) {
    return Finding{
        Code::unexpected_argument,
        formatted(
            "the linker takes '{}' for an object: a flag or a path was split at a comma or a space",
            missing->substr(0, missing->size() - extension.size())),
        "Quote it, also inside -Xlinker."};
  }
  if (extension == ".obj" || extension == ".o") return never_compiled(*missing);
  if (has(std::array{".exe", ".dll", ".pyd"}, extension)) {
    return Finding{Code::object_missing,
                   formatted("the linker cannot open {}, which is probably in use", *missing),
                   "Close the program that has it open."};
  }
  if (const auto* library = library_named(name))
    return explain_cuda_library(failure, *library, name);
  const auto lower = to_lower(name);
  if (extension == ".lib" &&
      is_listed("kernel32 libcmt libcmtd msvcrt msvcrtd msvcprt libcpmt ucrt libucrt uuid oldnames",
                lower)) {
    return Finding{
        Code::cl_not_found,
        formatted("link.exe runs without the LIB of its toolset and Windows SDK, so {} is missing",
                  *missing),
        "Build from an x64 Native Tools prompt, and check that a Windows SDK is installed."};
  }
  if (extension == ".lib" && is_listed("m pthread dl rt stdc++ aio gomp", lower)) {
    return Finding{Code::not_portable,
                   formatted("the {} library exists on Linux, but not on Windows", name),
                   "Leave it out of the link on Windows."};
  }
  const auto* remedy = "Install its development package, or add its folder with -L or /LIBPATH.";
  if (contains_any(lower, {"c10_cuda", "torch_cuda"}))
    remedy = "Install a PyTorch with CUDA; this one is for the CPU.";
  if (lower.starts_with("python"))
    remedy =
        "Add the libs folder of a full Python; a virtual or embedded one has none, and only a "
        "debug one has _d.";
  return Finding{Code::library_not_found,
                 formatted("the linker cannot find the library {}", *missing), remedy};
}

// Each has its own matches, so that no library's symbols crowd out another's.
std::vector<std::string_view> symbol_patterns() {
  static const Strings patterns = [] {
    Strings all(undefined_patterns.begin(), undefined_patterns.end());
    for (const CudaLibrary& library : cuda_libraries()) {
      if (library.symbols.empty()) continue;
      const auto start = library.symbols.substr(0, library.symbols.find(' '));
      for (const auto* before : {"reference to `", "external symbol ", "undefined symbol: "})
        all.push_back(formatted("{}{}", before, library.name == "cuda" ? "cuInit" : start));
    }
    return all;
  }();
  return {patterns.begin(), patterns.end()};
}

}  // namespace

Finding missing_driver_library(const std::string& name) {
  return {
      Code::library_not_found,
      formatted("the {} library belongs to the GPU driver, and is not where the build looks", name),
      "Add -L (or CMAKE_LIBRARY_PATH) with the toolkit's lib64/stubs folder (lib\\x64 on "
      "Windows)."};
}

Diagnosis explain_removed_library(std::string_view name) {
  if (!is_listed("nvToolsExt nppi nppicom cublas_device lapack_static", name)) return {};
  return Finding{
      Code::api_removed, formatted("the {} library is no longer part of CUDA", name),
      "Update the project, and the CMake or PyTorch that asks for it, or use an older CUDA."};
}

Rules library_rules() {
  return {
      {symbol_patterns(), explain_symbol, "libraries"},
      {{"cannot find -l", "ld: cannot find", "unable to find library -l", "library not found for",
        "找不到 -l", "LNK1104", "LNK1168", "LNK1181", ": could not open '"},
       explain_missing_library,
       "libraries"},
      {{"Could not open input file '"},
       [](const Failure&, const Match& match) -> Diagnosis {
         const auto file = match.quoted();
         return file.ends_with(".o") || file.ends_with(".obj") ? Diagnosis(never_compiled(file))
                                                               : std::nullopt;
       }},
      last_resort({"/ld:"}, explain_missing_library),
      {{indirect_pattern}, nullptr},
      {{"is referenced by DSO"},
       if_near({"libcudart_static"},
               always(Code::library_not_linked,
                      "a shared library calls the CUDA runtime, but is linked without it",
                      "Link that library with -lcudart too."))},
      {{"DSO missing from command line"},
       [](const Failure& failure, const Match& match) -> Diagnosis {
         return not_linked(failure, "a symbol",
                           library_name_of(match.line.substr(0, match.line.find(": error"))));
       }},
  };
}

}  // namespace nvcc_shim
