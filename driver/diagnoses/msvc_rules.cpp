// Code and flags that work on Linux, or with another MSVC, and fail with this one.
#include "driver/diagnoses/rules.hpp"
#include "driver/scan/log_line.hpp"
#include "driver/scan/missing_names.hpp"

namespace nvcc_shim {
namespace {

Finding narrow_long() {
  return {Code::not_portable, "the code takes long for 64 bits, but it has 32 on Windows",
          "Use int64_t and uint64_t, and LL for constants."};
}

Finding needs_conformance(const std::string& word) {
  return {Code::flag_missing,
          formatted("MSVC knows the operator '{}' only in its conforming mode", word),
          "Add -Xcompiler /permissive-, or include <ciso646>."};
}

Diagnosis explain_linux_name(const Failure& failure, const Match& match) {
  const auto name = undeclared_name(match.line).value_or("");
  if (!failure.is_on_windows()) return {};
  if (starts_with_any(name, {"M_PI", "M_SQRT", "M_LOG", "M_LN", "M_1_PI", "M_2_"}) ||
      name == "M_E") {
    return Finding{Code::flag_missing, formatted("MSVC defines {} only on request", name),
                   "Add -D_USE_MATH_DEFINES."};
  }
  if (has(std::array{"and", "or", "not"}, name)) return needs_conformance(name);
  if (!is_listed("uint ushort ulong u_int8_t u_int32_t u_int64_t ssize_t __int128 __int128_t "
                 "__uint128_t __asm__ __volatile__ __attribute__ __builtin_clz __builtin_clzll "
                 "__builtin_ctz __builtin_popcount __builtin_expect __PRETTY_FUNCTION__ "
                 "gettimeofday clock_gettime usleep drand48 posix_memalign localtime_r gmtime_r "
                 "strcasecmp strncasecmp aligned_alloc mmap setenv getline rand_r __builtin_ctzll "
                 "__builtin_popcountll __builtin_unreachable __restrict__ __fp16 _Float16",
                 name)) {
    return {};
  }
  return Finding{Code::not_portable,
                 formatted("{} exists with GCC on Linux, but not with MSVC", name),
                 "Use its standard or Windows counterpart, or build under WSL."};
}

Diagnosis explain_device_math(const Failure& failure, const Match& /*match*/) {
  return Finding{Code::msvc_unsupported,
                 formatted("{} does not know the math intrinsics of MSVC 14.28 and later",
                           failure.toolkit_title()),
                 "Use CUDA 11.3 or later, or call floorf, ceilf and their like by those names."};
}

}  // namespace

Rules msvc_rules() {
  return {
      {{"\" is undefined", "C2065", "C3861"}, explain_linux_name},
      {{"D8021"},
       always(Code::bare_host_flag,
              "cl.exe cannot read one of its flags: one of GCC's, such as -Wextra, or several "
              "quoted as one",
              "Pass GCC's flags only to GCC and Clang, and give each flag its own -Xcompiler.")},
      {{"C1128", "too many sections"},
       always(Code::flag_missing, "the object has more sections than cl.exe allows by default",
              "Add -Xcompiler /bigobj (/bigobj for C++ files).")},
      {{"C2491", "declared with __declspec(dllimport) cannot be", "may not be defined"},
       if_near({"dllimport"},
               always(Code::flag_missing,
                      "the library is compiled without its export macro, so its own functions are "
                      "marked dllimport",
                      "Define that macro, such as -DAPI_EXPORTS, for its sources."))},
      {{"C2975"},
       always(Code::not_portable,
              "MSVC does not take a local constexpr for a constant inside a lambda, as GCC does",
              "Declare it static constexpr, or add -Xcompiler /Zc:lambda.")},
      {{"C1021", "identifier '__attribute__'"},
       always(
           Code::not_portable,
           "the code uses an extension of GCC, such as #warning or __attribute__, that MSVC lacks",
           "Guard it with #ifndef _MSC_VER, or build under WSL.")},
      {{"\" is undefined in device code"},
       [](const Failure& failure, const Match& match) -> Diagnosis {
         if (!failure.is_on_windows()) return {};
         return Finding{
             Code::not_portable,
             formatted(
                 "device code uses the host's {}; with MSVC that fails even for a const float",
                 between(match.line, "\"", "\"")),
             "Make it constexpr, a macro, or __device__."};
       }},
      {{"C1041"},
       always(Code::flag_missing, "parallel compiles write to one .pdb file",
              "Add -Xcompiler /FS, or use /Z7.")},
      {{"C2001", "requires compiling with /utf-8", "missing closing quote"},
       [](const Failure& failure, const Match& match) -> Diagnosis {
         if (!match.pattern.contains("utf-8") && !failure.scan.first("C4819")) return {};
         return Finding{Code::flag_missing, "cl.exe reads a UTF-8 source in the system's code page",
                        "Add -Xcompiler /utf-8 (/utf-8 for C++ files)."};
       }},
      {{"C4819"}, nullptr},
      {{"aligned_storage<Len, Align> with an extended"},
       always(Code::flag_missing, "MSVC's std::aligned_storage refuses an extended alignment",
              "Add -D_ENABLE_EXTENDED_ALIGNED_STORAGE.")},
      {{"no instance of function template", "no instance of overloaded function"},
       [](const Failure& failure, const Match& match) -> Diagnosis {
         const Strings types =
             split(between(match.unwrapped(), "argument types are: (", ")"), ", *");
         if (!failure.is_on_windows() || !has(types, "long") ||
             !(has(types, "int64_t") || match.mentions("\"atomic")))
           return {};
         return narrow_long();
       }},
      {{"cutlass::platform"},
       if_near({"_v\"", "_v'"},
               always(Code::flag_missing,
                      "MSVC reports C++98 in __cplusplus, so CUTLASS hides its C++17 names",
                      "Add -Xcompiler /Zc:__cplusplus and -std=c++17."))},
      {{"asm operand type size(4) does not match"},
       if_near({"constraint 'l'"},
               [](const Failure&, const Match&) -> Diagnosis { return narrow_long(); })},
      {{"\"__floorf\"", "\"__ceilf\"", "\"__copysignf\"", "\"__roundf\"", "\"__truncf\"",
        "\"__floor\"", "\"__ceil\"", "\"__copysign\""},
       explain_device_math},
      {{"Cannot open compiler generated file: ''", "Cannot open compiler generated file: “”",
        "编译器生成的文件: “”", "Filename longer than 260", "WinError 206",
        "exceeds the OS max path limit", "Filename too long", "FTK1011", "LNK1170",
        "The command line is too long", "The input line is too long",
        "The filename or extension is too long"},
       always(Code::path_too_long, "a path or a command is longer than Windows allows",
              "Build in a short folder such as C:\\b, with a short TEMP and PATH, or enable long "
              "paths.")},
      {{"expression must have a constant value", "C2131"},
       [](const Failure& failure, const Match& match) -> Diagnosis {
         if (!failure.is_on_windows() || match.is_near({"static_assert", "include/", "include\\"}))
           return {};
         return Finding{
             Code::not_portable,
             formatted("MSVC requires a constant where GCC may not, as for an array's size ({})",
                       match.line.substr(0, match.line.find(": error"))),
             "Use std::vector or a constexpr value."};
       }},
      {{"before identifier 'and'", "before identifier 'or'", "before identifier 'not'"},
       [](const Failure&, const Match& match) -> Diagnosis {
         return needs_conformance(std::string(between(match.pattern, "'", "'")));
       }},
      {{"'C:\\Program' is not recognized", "C:/Program: No such file"},
       always(Code::unexpected_argument, "the build does not quote a path below Program Files",
              "Quote it, or use its short name, C:\\PROGRA~1.")},
  };
}

}  // namespace nvcc_shim
