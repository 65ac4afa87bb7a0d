// Every message code: CODE(name, number, meaning). The numbers are public and never change.
// docs/messages.md repeats the meanings, and a test keeps the two alike.
// The shim's own setup
CODE(internal_error, 1000,
     "Internal error: nvcc-shim failed and could no longer fall back to the original command.")
CODE(nvcc_not_found, 1001,
     "No real nvcc was found, or the one that the `nvcc` setting, a view or a script names no "
     "longer exists.")
CODE(shim_loop, 1002,
     "The nvcc that the shim ran is a script or a cache that starts the shim again.")
CODE(bad_setting, 1003, "A setting has an unknown name or a bad value, or its file is not TOML.")
CODE(cannot_start, 1004, "The real nvcc or the launcher exists but cannot be started.")
CODE(bad_command_line, 1006,
     "The command has an unpaired quote, or an options file that is missing or includes itself.")
CODE(unsupported_path, 1007,
     "A path cannot be passed through nvcc without being split or run by its shell.")
CODE(cannot_move_output, 1008, "nvcc succeeded, but an output could not be moved to its place.")
CODE(log_unwritable, 1009,
     "The file that the `log` setting names cannot be written. The build goes on.")
CODE(command_failed, 1010, "A command of `nvcc-shim` could not do its work.")
CODE(view_outdated, 1011,
     "The shim that a view was made from was removed or has changed. The view runs its own copy.")
CODE(tree_bypasses_shim, 1014,
     "On Windows, a CMake build tree was configured with the real nvcc, which `nvcc-shim run` "
     "cannot change.")
// GPU targets
CODE(targets_changed, 2001,
     "The shim changed the GPU targets. The message names those dropped and those built.")
CODE(gpu_unsupported, 2002,
     "The build is meant for a GPU that this toolkit no longer compiles for.")
CODE(target_too_new, 2003, "A target is newer than the toolkit.")
CODE(target_removed, 2004, "A target was removed or renamed, and the `targets` repair did not run.")
CODE(invalid_target, 2005,
     "A target is empty or names no GPU, usually because GPU detection failed.")
CODE(one_target_only, 2006, "`-ptx`, `-cubin` or `-optix-ir` was given several targets.")
CODE(target_lacks_feature, 2007,
     "The code uses an instruction or an intrinsic that one of its targets lacks.")
CODE(no_kernel_image, 2008, "A program contains no code for the GPU that it ran on.")
// Host compilers
CODE(compiler_changed, 3001,
     "The host compiler does not work with this toolkit, so the shim used another.")
CODE(compiler_unsupported, 3002, "This GCC or Clang is newer than the toolkit supports.")
CODE(msvc_unsupported, 3003,
     "The toolkit does not support this MSVC toolset, or MSVC's C++ library requires a newer "
     "toolkit.")
CODE(compiler_missing, 3004, "The host compiler is missing, or fails when nvcc queries it.")
CODE(no_cpp_compiler, 3005, "GCC is installed, but the matching g++ is missing.")
CODE(headers_unparsable, 3006,
     "nvcc's front end cannot parse the host compiler's or the C library's headers.")
CODE(glibc_too_new, 3007,
     "glibc 2.41 or later declares math functions that the toolkit declares differently.")
CODE(older_libstdcxx, 3008, "Objects from a newer g++ are linked against an older libstdc++.")
CODE(c_driver_links, 3009, "`-ccbin` names a C driver, which links without the C++ library.")
CODE(c_header_not_found, 3010,
     "The C library's include directory was passed with `-isystem`, so `<cmath>` cannot find "
     "`<math.h>`.")
CODE(host_lto, 3011, "CUDA objects were compiled with the host compiler's `-flto`.")
// Windows
CODE(vcvars_failed, 4001, "Visual Studio's vcvars script failed, or gave no usable environment.")
CODE(path_not_ascii, 4002, "A path is not ASCII, and nvcc.exe cannot open it.")
CODE(autorun, 4003, "cmd.exe has an AutoRun value, which runs before each of nvcc's steps.")
CODE(not_64_bit, 4004, "The project or the host compiler is 32-bit, or the compiler is MinGW.")
CODE(cl_not_found, 4005, "cl.exe, or its headers, cannot be found.")
CODE(cl_mismatch, 4006, "The first cl.exe on PATH is not the one that `-ccbin` names.")
CODE(no_integration, 4007, "Visual Studio lacks the CUDA build customisation.")
CODE(traditional_preprocessor, 4008, "CCCL requires `/Zc:preprocessor`.")
// Toolkits
CODE(toolkit_too_old, 5001,
     "The nvcc in use is too old for an option. A newer one is often installed, later on PATH.")
CODE(nvcc_not_reached, 5002,
     "The build never reached nvcc: it failed earlier, nvcc is not on PATH, or `CUDA_HOME` is "
     "wrong.")
CODE(toolkit_incomplete, 5003,
     "A header, tool or library of the toolkit is missing, or nvcc was moved out of it.")
CODE(toolkits_mixed, 5004, "One build mixes files from two toolkits.")
CODE(empty_archive, 5005, "nvlink of CUDA 11.3 to 11.6 rejects glibc's empty archives.")
CODE(api_removed, 5006,
     "The code uses something that CUDA has removed. The message names its replacement.")
CODE(needs_newer_cpp, 5007, "The toolkit's Thrust, CUB or libcu++ require a newer C++ standard.")
CODE(driver_too_old, 5008, "The GPU driver is older than the toolkit.")
CODE(driver_broken, 5009, "`nvidia-smi` is installed, but cannot reach the GPU driver.")
// Command lines
CODE(bare_host_flag, 6001,
     "An option is misspelt, or is the host compiler's and was given to nvcc.")
CODE(unexpected_argument, 6002,
     "An unexpected argument is treated as an input file. It is often part of a path with spaces.")
CODE(option_repeated, 6003, "An option is given twice, which old toolkits reject.")
CODE(flag_split, 6004, "nvcc split a flag inside `-Xcompiler` at its commas.")
CODE(command_too_long, 6005, "One of nvcc's sub-commands is longer than the system allows.")
CODE(shell_text, 6006, "The shell that runs nvcc's steps misread a quote or a bracket.")
// Resources
CODE(temp_directory, 7001,
     "The temp directory is missing, unwritable, or has a name that nvcc splits.")
CODE(disk_full, 7002, "A disk is full.")
CODE(out_of_memory, 7003, "A compiler stage was killed or ran out of memory.")
CODE(stage_crashed, 7004, "A compiler stage crashed.")
// When no rule knows more
CODE(tool_failed, 9001,
     "A tool's last output, repeated in a form that MSBuild and IDEs list as an error.")
CODE(source_error, 9002, "The place of the first error that the compiler reported.")
CODE(silent_failure, 9003, "nvcc failed and gave no reason.")
CODE(output_missing, 9004, "nvcc reported success but did not write its output.")
