// GCC, Clang and the C library.
#include "driver/diagnoses/rules.hpp"
#include "driver/plan/host_compiler.hpp"
#include "driver/scan/log_line.hpp"
#include "env/cuda/host_limits.hpp"

namespace nvcc_shim {
namespace {

constexpr std::string_view properties_pattern = "Failed to preprocess host compiler properties";

std::string advise_package(const Failure& failure, const std::string& package) {
  return formatted("Install {} (conda: gxx_linux-64{}){}.", package,
                   package.starts_with("g++-") ? "=" + package.substr(4) : "",
                   failure.context ? ", which nvcc-shim will then use"
                                   : " and name it with -ccbin or CMAKE_CUDA_HOST_COMPILER");
}

std::string newest_package(const Failure& failure) {
  const auto toolkit = failure.toolkit();
  const int newest = toolkit ? host_limits(failure.context->prober, *toolkit).newest_gcc : 0;
  return newest == 0 ? "g++" : formatted("g++-{}", newest);
}

Diagnosis explain_unsupported_compiler(const Failure& failure, const Match& match) {
  const auto text = match.unwrapped();
  auto package = newest_package(failure);
  // A log has only the text of the header's #error.
  if (const auto later = numbers_in(between(text, "later than ", " "));
      !failure.context && !later.empty()) {
    package = formatted("g++-{}", later.front());
  }
  return Finding{Code::compiler_unsupported,
                 formatted("{} does not support this host compiler{}", failure.toolkit_title(),
                           failure.context && !failure.context->settings.disables("compiler")
                               ? ", and no other installed compiler works"
                               : ", which is too new"),
                 advise_package(failure, package) + " -allow-unsupported-compiler rarely helps."};
}

// The advice depends on whether a newer toolkit is there already.
Finding unparsable_headers(const Failure& failure, const LocatedError& error) {
  int gcc = 11;  // where the path does not say, as for the C library's headers
  for (const auto& part : split(error.file, "/")) {
    if (part.find_first_not_of("0123456789.") == std::string::npos && is_digit(part.front())) {
      gcc = numbers_in(part).front();
    }
  }
  const auto current = failure.release().value_or(Release());
  const auto newer =
      std::max(Release{current.major, current.minor + 1}, first_release_for_gcc(gcc));
  return {
      Code::headers_unparsable,
      formatted("{} cannot parse the host's {} ({})", failure.toolkit_title(), error.file,
                error.message),
      formatted("{} Or install an older g++{}.", failure.advise_toolkit(newer),
                failure.context ? ", which nvcc-shim will then use" : " and name it with -ccbin")};
}

Diagnosis explain_header_error(const Failure& failure, const Match& match) {
  const auto error = located_error(match.line);
  if (!error || !error->is_in_system_header() || error->file.contains('\\')) return {};
  // Then the user's code asked the header for something impossible.
  if (match.following.contains("detected during") && !match.mentions("parameter packs")) return {};
  return unparsable_headers(failure, *error);
}

Diagnosis explain_math_clash(const Failure& failure, const Match& match) {
  const auto text = match.unwrapped();
  if (!(match.preceding + text).contains("mathcalls.h") &&
      !contains_any(text, {"cospi", "sinpi", "rsqrt"})) {
    return {};
  }
  const bool is_rsqrt = text.contains("rsqrt") && !contains_any(text, {"cospi", "sinpi"});
  return Finding{
      Code::glibc_too_new,
      formatted("glibc {} declares {} differently from {}", is_rsqrt ? "2.42" : "2.41",
                is_rsqrt ? "rsqrt" : "cospi and sinpi", failure.toolkit_title()),
      formatted("Another gcc will not help. {}{}",
                failure.advise_toolkit(is_rsqrt ? added_in("glibc-2.42") : added_in("glibc-2.41")),
                failure.advise_repair("glibc"))};
}

Diagnosis explain_bad_ccbin(const Failure& failure, const Match& /*match*/) {
  return Finding{Code::compiler_missing, "the host compiler that -ccbin names cannot be run",
                 "Name the folder of an installed cl.exe (CUDA_HOST_COMPILER for FindCUDA), or "
                 "leave -ccbin out." +
                     failure.advise_repair("compiler")};
}

Diagnosis explain_absent_compiler(const Failure& /*failure*/, const Match& match) {
  // nvcc's own line follows, and its rule names the compiler.
  if (match.following.contains(properties_pattern)) return {};
  return Finding{Code::compiler_missing,
                 "the build's C++ compiler is not installed, or not on PATH",
                 "Install g++ (conda: gxx_linux-64), or name one in CC and CXX."};
}

// The line before it, if any, has the cause.
Diagnosis explain_properties(const Failure& failure, const Match& match) {
  const std::string_view cause = match.preceding;
  const auto name = trim(cause.substr(0, cause.rfind(": ")));
  if (cause.ends_with("No such file or directory") || cause.ends_with("Not a directory") ||
      cause.ends_with("Permission denied")) {
    return Finding{Code::compiler_missing,
                   formatted("the host compiler '{}' cannot be run ({})", name,
                             cause.substr(cause.rfind(": ") + 2)),
                   name.contains("-linux-") ? "Install that cross compiler, or correct -ccbin."
                                            : "Correct -ccbin or NVCC_CCBIN, or else: " +
                                                  advise_package(failure, newest_package(failure))};
  }
  if (cause.contains("Failed to run") || cause == ").") return explain_bad_ccbin(failure, match);
  return Finding{Code::compiler_missing, "nvcc could not get an answer from the host compiler",
                 "Check that gcc or cl.exe runs, that the temp directory has free space, and that "
                 "NVCC_CCBIN is not empty. "
                 "`nvcc-shim doctor` checks all three."};
}

Diagnosis explain_undefined_std(const Failure& failure, const Match& match) {
  if (!match.unwrapped().contains("undefined reference") || match.mentions("to symbol")) return {};
  return Finding{
      Code::older_libstdcxx,
      "objects from a newer g++ are being linked against the libstdc++ of an older one",
      "Link with the newer g++. In CMake, a separate CMAKE_CUDA_HOST_COMPILER causes this." +
          failure.advise_repair("compiler")};
}

Diagnosis explain_c_driver(const Failure& failure, const Match& match) {
  if (!match.mentions("undefined")) return {};
  if (!failure.plan) {
    // A link with any C++ library has these.
    if (match.pattern.contains("std::")) return {};
    return Finding{Code::c_driver_links, "C++ or CUDA objects are linked without the C++ library",
                   "Link with g++, or add -lstdc++ after the objects."};
  }
  const auto ccbin = requested_compiler(*failure.context, *failure.plan).value_or("");
  if (ccbin.empty() || ccbin.contains("++") || failure.context->machine.is_directory(ccbin)) {
    return {};
  }
  return Finding{
      Code::c_driver_links,
      formatted("the host compiler {} is a C driver, which links without the C++ library", ccbin),
      "Name the C++ driver instead, such as g++ or clang++."};
}

Diagnosis explain_missing_c_header(const Failure& failure, const Match& match) {
  if (!match.is_system_header_error() || !match.mentions("/c++/")) return {};
  return Finding{
      Code::c_header_not_found,
      "the C++ library cannot find the C library's headers, which -isystem /usr/include or "
      "CPLUS_INCLUDE_PATH has moved before it",
      "Remove that entry; if there is none, install the C library's headers (libc6-dev)." +
          failure.advise_repair("isystem")};
}

Diagnosis explain_unknown_flag(const Failure& failure, const Match& match) {
  if (!match.mentions("error")) return {};
  const Strings words = split(between(match.line, "line option", "\n"), " '\";");
  if (words.empty()) return {};
  const auto name = replace_all(replace_all(words.front(), "‘", ""), "’", "");
  if (name == "-Wl") return {};  // split by nvcc
  if (name.starts_with("-std=")) {
    return Finding{Code::compiler_too_old, formatted("the host compiler is too old for {}", name),
                   advise_package(failure, newest_package(failure))};
  }
  const bool is_nvccs = std::ranges::any_of(option_table, [&](const Option& option) {
    return has(std::array{option.long_name, option.short_name}, name.substr(0, name.find('=')));
  });
  return Finding{
      Code::bare_host_flag,
      formatted("the host compiler has no option {}{}", name, is_nvccs ? ", which is nvcc's" : ""),
      is_nvccs ? "Give it only to CUDA sources (in CMake, inside $<COMPILE_LANGUAGE:CUDA>)."
               : "Remove it, or use the compiler that it was written for."};
}

}  // namespace

Rules host_compiler_rules() {
  return {
      {{"unsupported GNU version", "unsupported clang version", "No supported gcc/g++ host",
        ") of the host compiler ('"},
       explain_unsupported_compiler,
       "compiler"},
      {{"exception specification is incompatible", "has a different exception specifier"},
       explain_math_clash,
       "glibc"},
      {{"user-defined literal operator not found",
        "\"__malloc__\" does not take arguments",
        "parameter packs not expanded with",
        "identifier \"_Float",
        "identifier \"__Float",
        "identifier \"__SV",
        "identifier \"char8_t\"",
        "identifier \"__builtin_",
        "identifier \"__is_",
        "identifier \"__reference_",
        "type name is not allowed",
        "invalid combination of type specifiers",
        "__float128 is not supported",
        "identifier \"__ieee128\"",
        "identifier \"__bf16\"",
        "error: \"__",
        "attribute \"__mode__\"",
        "identifier \"__float128\"",
        "identifier \"__ldexpf128",
        "identifier \"__Int8x8_t",
        "identifier \"__Poly",
        "intrin.h("},
       explain_header_error},
      {{"cc1plus': execvp", "cc1plus’: execvp", "cc1plus': posix_spawn", "cc1plus’: posix_spawn"},
       always(Code::no_cpp_compiler, "gcc is installed, but the matching g++ is missing",
              "Install the g++ of the same version as `gcc --version` shows.", "compiler"),
       "compiler"},
      {{"ld: unrecognized option", "ld: unrecognised emulation", "lld: error: unknown argument"},
       [](const Failure&, const Match& match) -> Diagnosis {
         return Finding{Code::bare_host_flag,
                        formatted("the linker was given a flag that is not its own ({})",
                                  trim(between(match.line, match.pattern, "\n"), " :")),
                        "Pass a compiler's flag with -Xcompiler rather than -Xlinker or -Wl."};
       }},
      {{"Error: no such instruction", "Error: unknown pseudo-op", "for '-march=' switch",
        "for ‘-march=’ switch"},
       always(Code::compiler_too_old,
              "the host compiler or its assembler does not know this processor's instructions",
              "Update gcc and binutils, or name an older processor in -march.")},
      {{"C compiler cannot create executables", "cannot find 'ld'", "cannot find ‘ld’"},
       always(Code::compiler_missing, "the host compiler cannot link a program",
              "Install binutils and libc6-dev, and check CC, CFLAGS and LDFLAGS.")},
      {{"string.h:"},
       if_near(
           {"memcpy’ was not declared", "memcpy' was not declared"},
           always(Code::glibc_too_new,
                  "glibc 2.23's inline string functions do not compile with CUDA 7.5 and earlier",
                  "Add -D_FORCE_INLINES, or use a newer CUDA."))},
      {{"No supported compiler was found", "No supported compiler or SDK was found",
        "Supported compiler not detected"},
       always(Code::compiler_missing,
              "MATLAB finds no C++ compiler, or for mexcuda no CUDA, that it supports",
              "Install one from its list for this release, and run `mex -setup C++`; name CUDA's "
              "bin in MW_NVCC_PATH.")},
      {{"Unsupported host compiler", "Unsupported NVHPC compiler", "libc++ is not supported",
        "no longer supported as a host compiler"},
       always(Code::compiler_unsupported, "nvcc does not work with this kind of host compiler",
              "Name a g++ with -ccbin or CMAKE_CUDA_HOST_COMPILER.")},
      {{"unrecognized command line option", "unrecognized command-line option"},
       explain_unknown_flag},
      {{"Cannot find compiler 'g", "command 'gcc' failed: No such", "command 'g++' failed: No such",
        "unable to execute 'g", "Command '['which', '", "c++: not found", "g++: not found",
        "g++: command not found", "g++: Command not found", "gcc: No such file or directory",
        "g++: No such file or directory", "No such file or directory: 'g++'",
        "No such file or directory: 'c++'"},
       explain_absent_compiler},
      {{"Failed to run "},
       if_near({"VC/bin", "VC\\bin", "VC/Tools", "VC\\Tools"}, explain_bad_ccbin)},
      {{properties_pattern}, explain_properties, "compiler"},
      {{"g++: not found", "g++: command not found", "g++: No such file"}, nullptr, "compiler"},
      {{"_M_replace_cold", "__cxa_call_terminate", "__throw_bad_array_new_length", "@GLIBCXX_3",
        "@CXXABI_1", "ios_base_library_init"},
       explain_undefined_std},
      {{"reference to `std::", "__gxx_personality_v0", "reference to `operator new(unsigned long)'",
        "reference to `__cxa_guard", "reference to symbol '__cxa_"},
       explain_c_driver,
       "libraries"},
      {{"math.h: No such file", "stdlib.h: No such file"}, explain_missing_c_header, "isystem"},
      {{"fatbinData' is already defined", "reference to `fatbinData"},
       always(Code::host_lto,
              "CUDA objects were compiled with the host's -flto, which cannot merge them",
              "Compile CUDA sources without -flto; -dlto is the one for device code.", "lto")},
  };
}

}  // namespace nvcc_shim
