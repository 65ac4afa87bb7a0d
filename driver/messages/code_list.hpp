// Every message code: CODE(name, number, meaning, remedy). The numbers are public and never change.
// docs/messages.md repeats the meanings, and a test keeps the two alike.
// The shim's own setup
CODE(internal_error, 1000,
     "Internal error: nvcc-shim failed and could no longer fall back to the original command.",
     "Report it with the output of `nvcc-shim doctor`; set NVCC_SHIM_DISABLE=all meanwhile.")
CODE(nvcc_not_found, 1001,
     "No real nvcc was found, or the one that the `nvcc` setting, a view or a script names no "
     "longer exists.",
     "Install a CUDA toolkit, or set NVCC_SHIM_NVCC to its nvcc.")
CODE(shim_loop, 1002,
     "The nvcc that the shim ran is a script or a cache that starts the shim again.",
     "Set NVCC_SHIM_NVCC to a toolkit's own nvcc.")
CODE(bad_setting, 1003, "A setting has an unknown name or a bad value, or its file is not TOML.",
     "Correct the setting that the message names.")
CODE(cannot_start, 1004, "The real nvcc or the launcher exists but cannot be started.",
     "Check that it is a program for this system, and executable.")
CODE(bad_command_line, 1006,
     "The command has an unpaired quote, or an options file that is missing or includes itself.",
     "Check the command, its options files and NVCC_APPEND_FLAGS.")
CODE(unsupported_path, 1007,
     "A path cannot be passed through nvcc without being split or run by its shell.",
     "Rename or move the path.")
CODE(cannot_move_output, 1008, "nvcc succeeded, but an output could not be moved to its place.",
     "Check that the output's folder is writable and has space.")
CODE(log_unwritable, 1009,
     "The file that the `log` setting names cannot be written. The build goes on.",
     "Correct the `log` setting.")
CODE(command_failed, 1010, "A command of `nvcc-shim` could not do its work.",
     "Follow the message; `nvcc-shim --help` lists the commands.")
CODE(view_outdated, 1011,
     "The shim that a view was made from was removed, or the view is too old to follow its "
     "upgrades. The view runs its own copy.",
     "Run `nvcc-shim init` on the view again.")
CODE(tree_bypasses_shim, 1014,
     "On Windows, a CMake build tree was configured with the real nvcc, which `nvcc-shim run` "
     "cannot change.",
     "Configure it under `nvcc-shim run` with `--fresh`.")
// GPU targets
CODE(targets_changed, 2001,
     "The shim changed the GPU targets. The message names those dropped and those built.",
     "Update the build's GPU targets.")
CODE(gpu_unsupported, 2002,
     "The build is meant for a GPU that this toolkit no longer compiles for.",
     "Use the older CUDA that the message names.")
CODE(target_too_new, 2003, "A target is newer than the toolkit.",
     "Use a newer CUDA, or set NVCC_SHIM_TOO_NEW=ptx.")
CODE(target_removed, 2004, "A target was removed or renamed, and the `targets` repair did not run.",
     "Update the build's GPU targets, or build under `nvcc-shim run`.")
CODE(invalid_target, 2005,
     "A target is empty or names no GPU, usually because GPU detection failed.",
     "Name the GPUs in CMAKE_CUDA_ARCHITECTURES, TORCH_CUDA_ARCH_LIST or `-arch`.")
CODE(one_target_only, 2006, "`-ptx`, `-cubin` or `-optix-ir` was given several targets.",
     "Give it one target.")
CODE(target_lacks_feature, 2007,
     "The code uses an instruction or an intrinsic that one of its targets lacks.",
     "Build only for targets that have it, or guard the code with `__CUDA_ARCH__`.")
CODE(no_kernel_image, 2008, "A program contains no code for the GPU that it ran on.",
     "Rebuild it for that GPU; `nvcc-shim doctor FILE` lists its targets.")
CODE(kernel_limit, 2009, "A kernel or a binary exceeds a limit on memory, registers or size.",
     "Make it smaller, or build for fewer targets.")
// Host compilers
CODE(compiler_changed, 3001,
     "The host compiler does not work with this toolkit, so the shim used another.",
     "Name that compiler in the build.")
CODE(compiler_unsupported, 3002, "This GCC or Clang is newer than the toolkit supports.",
     "Install a g++ that the toolkit supports.")
CODE(msvc_unsupported, 3003,
     "The toolkit does not support this MSVC toolset, or MSVC's C++ library requires a newer "
     "toolkit.",
     "Add an older toolset in the Visual Studio Installer, or use a newer CUDA.")
CODE(compiler_missing, 3004, "The host compiler is missing, or fails when nvcc queries it.",
     "Install it, or correct `-ccbin`.")
CODE(no_cpp_compiler, 3005, "GCC is installed, but the matching g++ is missing.",
     "Install the g++ of the same version.")
CODE(headers_unparsable, 3006,
     "nvcc's front end cannot parse the host compiler's or the C library's headers.",
     "Use a newer CUDA or an older host compiler.")
CODE(glibc_too_new, 3007,
     "glibc 2.41 or later declares math functions that the toolkit declares differently.",
     "Use a newer CUDA, or build under `nvcc-shim run`.")
CODE(older_libstdcxx, 3008,
     "A program is linked or run against an older C or C++ library than it was built with.",
     "Link and run with the newer libstdc++.")
CODE(c_driver_links, 3009, "A C driver links C++ or CUDA objects, without the C++ library.",
     "Link with g++, or add `-lstdc++`.")
CODE(c_header_not_found, 3010,
     "The C library's include directory was passed with `-isystem`, so `<cmath>` cannot find "
     "`<math.h>`.",
     "Remove that `-isystem`.")
CODE(host_lto, 3011, "CUDA objects were compiled with the host compiler's `-flto`.",
     "Compile CUDA sources without `-flto`.")
CODE(include_missing, 3012,
     "The code relies on a header that older libraries included by accident.",
     "Add the `#include` that the message names.")
CODE(macro_clash, 3013, "A macro replaces a name in a library's header.",
     "Rename the macro, or define it after the `#include` lines.")
CODE(compiler_too_old, 3014, "The host compiler or linker is too old for the code or its flags.",
     "Use a newer one.")
CODE(abi_mismatch, 3015,
     "The link mixes files that were built for different runtimes, processors or GPUs.",
     "Rebuild them with the same settings.")
CODE(compiler_stricter, 3016, "The host compiler rejects code that older ones accepted.",
     "Correct it, or add the flag that the message names.")
// Windows
CODE(vcvars_failed, 4001, "Visual Studio's vcvars script failed, or gave no usable environment.",
     "Repair Visual Studio, or build from a Native Tools prompt.")
CODE(path_not_ascii, 4002, "A path is not ASCII, and nvcc.exe cannot open it.",
     "Use ASCII folders, or build under `nvcc-shim run`.")
CODE(autorun, 4003, "cmd.exe has an AutoRun value, which runs before each of nvcc's steps.",
     "Correct or delete that registry value.")
CODE(not_64_bit, 4004, "The project or the host compiler is 32-bit, or the compiler is MinGW.",
     "Use the x64 platform and an x64 Native Tools prompt.")
CODE(cl_not_found, 4005, "cl.exe, or its headers, cannot be found.",
     "Install Visual Studio's C++ workload, and build from its x64 Native Tools prompt.")
CODE(cl_mismatch, 4006, "The first cl.exe on PATH is not the one that `-ccbin` names.",
     "Put that compiler's folder first on PATH.")
CODE(no_integration, 4007, "Visual Studio lacks the CUDA build customisation.",
     "Install the toolkit's Visual Studio integration, or use CMake's Ninja generator.")
CODE(traditional_preprocessor, 4008, "CCCL requires `/Zc:preprocessor`.",
     "Add `-Xcompiler /Zc:preprocessor`.")
CODE(not_portable, 4009, "The code relies on something that only Linux has.",
     "Port it, or build under WSL.")
CODE(path_too_long, 4010, "A path or a command is longer than Windows allows.",
     "Build in a short folder.")
// Toolkits
CODE(toolkit_too_old, 5001,
     "The nvcc in use is too old for an option. A newer one is often installed, later on PATH.",
     "Put a newer toolkit first on PATH; `nvcc-shim doctor` lists them.")
CODE(nvcc_not_reached, 5002,
     "The build never reached nvcc: it failed earlier, nvcc is not on PATH, or `CUDA_HOME` is "
     "wrong.",
     "Install a toolkit, and set CUDA_HOME to its folder.")
CODE(toolkit_incomplete, 5003,
     "A header, tool or library of the toolkit is missing, or nvcc was moved out of it.",
     "Install the package that the message names.")
CODE(toolkits_mixed, 5004, "One build mixes files from two toolkits.",
     "Make PATH, CUDA_HOME, `-I` and `-L` name one toolkit, and do a clean rebuild.")
CODE(empty_archive, 5005, "nvlink of CUDA 11.3 to 11.6 rejects glibc's empty archives.",
     "Use CUDA 11.7 or later.")
CODE(api_removed, 5006,
     "The code uses something that CUDA, cuDNN or PyTorch has removed. The message names its "
     "replacement.",
     "Use the replacement, or an older release.")
CODE(needs_newer_cpp, 5007, "The code or a library requires a newer C++ standard.",
     "Raise `-std`, or CMAKE_CUDA_STANDARD.")
CODE(driver_too_old, 5008, "The GPU driver is older than the toolkit.",
     "Update the driver, or build with the CUDA release that `nvidia-smi` shows.")
CODE(driver_broken, 5009, "No GPU can be reached: its driver is missing or broken.",
     "Restart if the driver was updated; otherwise install it.")
CODE(library_not_linked, 5010,
     "The link lacks a library that the code calls, or has it before the objects.",
     "Add the `-l` flag after the objects.")
CODE(library_not_found, 5011, "The linker cannot find a library.",
     "Add its folder with `-L`, or install it.")
CODE(header_not_found, 5012, "A library's header is not on the include path.",
     "Add its folder with `-I`, or install it.")
CODE(runtime_library_missing, 5013, "A program cannot load a shared library.",
     "Add its folder to LD_LIBRARY_PATH or PATH, or install it.")
CODE(toolkit_part_added, 5014,
     "The shim added a header folder or a library of NVIDIA's that the command lacked.",
     "Add the flag that the message names to the build.")
CODE(names_restored, 5015,
     "The shim restored a removed name or header, or added an #include that used to come along.",
     "Use the replacement that the message names.")
// Command lines
CODE(bare_host_flag, 6001,
     "An option is misspelt, or is the host compiler's and was given to nvcc.",
     "Correct it, or pass it with `-Xcompiler`.")
CODE(unexpected_argument, 6002,
     "An unexpected argument is treated as an input file. It is often part of a path with spaces.",
     "Quote paths that have spaces.")
CODE(option_repeated, 6003, "An option is given twice, which old toolkits reject.", "Remove one.")
CODE(flag_split, 6004, "nvcc split a flag inside `-Xcompiler` at its commas.",
     "Use `-Xlinker` for the linker's flags.")
CODE(command_too_long, 6005, "One of nvcc's sub-commands is longer than the system allows.",
     "Move macros into a header, or objects into an archive.")
CODE(shell_text, 6006, "The shell that runs nvcc's steps misread a quote or a bracket.",
     "Rename the path, or quote the value once more.")
CODE(flag_missing, 6007, "The code compiles only with a flag that the command lacks.",
     "Add the flag that the message names.")
CODE(flag_added, 6008, "The shim added a flag without which the code cannot compile.",
     "Add it to the build.")
CODE(needs_rdc, 6009, "Device code spans files, but is not compiled or linked for that.",
     "Compile with `-rdc=true`, and link with nvcc.")
CODE(needs_pic, 6010, "An object in a shared library is not position-independent.",
     "Compile it with `-Xcompiler -fPIC`.")
CODE(options_conflict, 6011, "Two options exclude each other, or one has a bad value.",
     "Correct or remove one.")
CODE(warning_as_error, 6012, "A warning stops a build that treats warnings as errors.",
     "Correct the warning, or remove `-Werror` or `/WX`.")
// Resources
CODE(temp_directory, 7001,
     "The temp directory is missing, unwritable, or has a name that nvcc splits.",
     "Point TMPDIR or TEMP at a writable folder with a plain name.")
CODE(disk_full, 7002, "A disk is full.", "Free some space.")
CODE(out_of_memory, 7003, "A compiler stage was killed or ran out of memory.", "Run fewer jobs.")
CODE(stage_crashed, 7004, "A compiler stage crashed.",
     "Try another release of the compiler; `nvcc-shim doctor` checks the toolkit.")
CODE(access_denied, 7005, "A file or a folder cannot be written.",
     "Check that it exists, and who owns it.")
// Build systems
CODE(pytorch_mismatch, 8001,
     "PyTorch was built with another CUDA, or an extension with another PyTorch.",
     "Use the matching toolkit, and rebuild the extension.")
CODE(python_environment, 8002, "The build's Python lacks a package or a setting.",
     "Install it, and run pip with `--no-build-isolation`.")
CODE(cmake_version, 8003, "CMake's version or its cache does not suit the project.",
     "Use the CMake version or the option that the message names.")
CODE(dependency_missing, 8004,
     "A package, a tool or a Git submodule that the project needs is missing.",
     "Install it, or run `git submodule update --init --recursive`.")
CODE(probe_failed, 8005, "CMake's test of nvcc failed, and its output is hidden.",
     "Configure under `nvcc-shim run`, which shows the cause.")
CODE(object_missing, 8006, "The linker cannot open an object or its output.",
     "Look for an earlier error, or close the program that has the file open.")
// When no rule knows more
CODE(tool_failed, 9001,
     "A tool's last output, repeated in a form that MSBuild and IDEs list as an error.",
     "Read the tool's own message above it.")
CODE(source_error, 9002, "The place of the first error that the compiler reported.",
     "Correct the source there.")
CODE(silent_failure, 9003, "nvcc failed and gave no reason.",
     "Add `-v` to see the step that fails.")
CODE(output_missing, 9004, "nvcc reported success but did not write its output.",
     "Check that the output's folder exists and is writable.")
CODE(undefined_symbol, 9005, "No object or library in the link defines a symbol.",
     "Add the file or library that defines it.")
CODE(symbol_repeated, 9006, "A function or a variable is defined twice.", "Keep one definition.")
