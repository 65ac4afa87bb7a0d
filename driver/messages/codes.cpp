#include "driver/messages/codes.hpp"

#include <array>

#include "env/base/text.hpp"

namespace nvcc_shim {

std::span<const CodeMeaning> all_codes() {
  static constexpr auto table = std::to_array<CodeMeaning>({
      {Code::internal_error,
       "Internal error: nvcc-shim failed and could no longer fall back to the original command."},
      {Code::nvcc_not_found,
       "No real nvcc was found, or the one that the `nvcc` setting, a view or a script names no "
       "longer exists."},
      {Code::shim_loop,
       "The nvcc that the shim ran is a script or a cache that starts the shim again."},
      {Code::bad_setting, "A setting has an unknown name or a bad value, or its file is not TOML."},
      {Code::cannot_start, "The real nvcc or the launcher exists but cannot be started."},
      {Code::options_file_limit,
       "The options files of one call exceed a limit on size, words or count."},
      {Code::bad_command_line,
       "The command has an unpaired quote, or an options file that is missing or includes itself."},
      {Code::unsupported_path,
       "A path cannot be passed through nvcc without being split or run by its shell."},
      {Code::cannot_move_output, "nvcc succeeded, but an output could not be moved to its place."},
      {Code::log_unwritable,
       "The file that the `log` setting names cannot be written. The build goes on."},
      {Code::command_failed, "A command of `nvcc-shim` could not do its work."},
      {Code::view_outdated,
       "The shim that a view was made from was removed or has changed. The view runs its own "
       "copy."},
      {Code::stale_objects,
       "Objects in this build tree were compiled with other GPU targets or another toolkit."},
      {Code::cache_above,
       "A compiler cache runs above the shim, where it cannot see the settings and may return "
       "stale objects."},
      {Code::tree_bypasses_shim,
       "A CMake build tree was configured with the real nvcc, which `nvcc-shim run` cannot "
       "change."},
      {Code::targets_changed,
       "The shim changed the GPU targets. The message names those dropped and those built."},
      {Code::gpu_unsupported,
       "The build is meant for a GPU that this toolkit no longer compiles for."},
      {Code::target_too_new, "A target is newer than the toolkit."},
      {Code::target_removed,
       "A target was removed or renamed, and the `targets` repair did not run."},
      {Code::invalid_target,
       "A target is empty or names no GPU, usually because GPU detection failed."},
      {Code::one_target_only, "`-ptx`, `-cubin` or `-optix-ir` was given several targets."},
      {Code::target_lacks_feature,
       "The code uses an instruction or an intrinsic that one of its targets lacks."},
      {Code::no_kernel_image, "A program contains no code for the GPU that it ran on."},
      {Code::compiler_changed,
       "The host compiler does not work with this toolkit, so the shim used another."},
      {Code::compiler_unsupported, "This GCC or Clang is newer than the toolkit supports."},
      {Code::msvc_unsupported,
       "The toolkit does not support this MSVC toolset, or MSVC's C++ library requires a newer "
       "toolkit."},
      {Code::compiler_missing, "The host compiler is missing, or fails when nvcc queries it."},
      {Code::no_cpp_compiler, "GCC is installed, but the matching g++ is missing."},
      {Code::headers_unparsable,
       "nvcc's front end cannot parse the host compiler's or the C library's headers."},
      {Code::glibc_too_new,
       "glibc 2.41 or later declares math functions that the toolkit declares differently."},
      {Code::older_libstdcxx, "Objects from a newer g++ are linked against an older libstdc++."},
      {Code::c_driver_links, "`-ccbin` names a C driver, which links without the C++ library."},
      {Code::c_header_not_found,
       "The C library's include directory was passed with `-isystem`, so `<cmath>` cannot find "
       "`<math.h>`."},
      {Code::host_lto, "CUDA objects were compiled with the host compiler's `-flto`."},
      {Code::vcvars_failed, "Visual Studio's vcvars script failed, or gave no usable environment."},
      {Code::path_not_ascii, "A path is not ASCII, and nvcc.exe cannot open it."},
      {Code::autorun, "cmd.exe has an AutoRun value, which runs before each of nvcc's steps."},
      {Code::not_64_bit, "The project or the host compiler is 32-bit, or the compiler is MinGW."},
      {Code::cl_not_found, "cl.exe, or its headers, cannot be found."},
      {Code::cl_mismatch, "The first cl.exe on PATH is not the one that `-ccbin` names."},
      {Code::no_integration, "Visual Studio lacks the CUDA build customisation."},
      {Code::traditional_preprocessor, "CCCL requires `/Zc:preprocessor`."},
      {Code::toolkit_too_old,
       "The nvcc in use is too old for an option. A newer one is often installed, later on PATH."},
      {Code::nvcc_not_reached,
       "The build never reached nvcc: it is not on PATH, or `CUDA_HOME` is wrong."},
      {Code::toolkit_incomplete,
       "A header, tool or library of the toolkit is missing, or nvcc was moved out of it."},
      {Code::toolkits_mixed, "One build mixes files from two toolkits."},
      {Code::empty_archive, "nvlink of CUDA 11.3 to 11.6 rejects glibc's empty archives."},
      {Code::api_removed,
       "The code uses something that CUDA has removed. The message names its replacement."},
      {Code::needs_newer_cpp, "The toolkit's Thrust, CUB or libcu++ require a newer C++ standard."},
      {Code::driver_too_old, "The GPU driver is older than the toolkit."},
      {Code::bare_host_flag,
       "An option is misspelt, or is the host compiler's and was given to nvcc."},
      {Code::unexpected_argument,
       "An unexpected argument is treated as an input file. It is often part of a path with "
       "spaces."},
      {Code::option_repeated, "An option is given twice, which old toolkits reject."},
      {Code::flag_split, "nvcc split a flag inside `-Xcompiler` at its commas."},
      {Code::command_too_long, "One of nvcc's sub-commands is longer than the system allows."},
      {Code::shell_text, "The shell that runs nvcc's steps misread a quote or a bracket."},
      {Code::temp_directory,
       "The temp directory is missing, unwritable, or has a name that nvcc splits."},
      {Code::disk_full, "A disk is full."},
      {Code::out_of_memory, "A compiler stage was killed or ran out of memory."},
      {Code::stage_crashed, "A compiler stage crashed."},
      {Code::tool_failed,
       "A tool's last output, repeated in a form that MSBuild and IDEs list as an error."},
      {Code::source_error, "The place of the first error that the compiler reported."},
      {Code::silent_failure, "nvcc failed and gave no reason."},
      {Code::output_missing, "nvcc reported success but did not write its output."},
  });
  return table;
}

std::string code_name(Code code) { return formatted("NVS{}", std::to_underlying(code)); }

}  // namespace nvcc_shim
