# The suite as data, read both when configuring and by the scripts in this folder.

# fault(NAME ...): one way in which a build breaks bare nvcc.
#   TARGETS   the architectures requested, each as a cubin and as PTX
#   VIA       how they reach nvcc: cmake (CUDA_ARCHITECTURES), argv, options_file or append_flags
#   TMPDIR    `missing`, or the name of a directory to create and use
#   PREFIX    the name of the folder, and the start of the name, of every source and output
#   EMBEDS    the targets that the shim must build where it knows no GPU
#   SYMPTOM   a regular expression for what bare nvcc says
macro(fault name)
  list(APPEND faults ${name})
  cmake_parse_arguments(${name} "" "VIA;TMPDIR;PREFIX;SYMPTOM" "TARGETS;EMBEDS" ${ARGN})
endmacro()

# program(NAME ...): the program NAME.cu.
#   FAULT        the fault it is built under, unless EVERY_FAULT is on
#   DEVICE_LINK  a second source, joined by a device link
#   LIBRARY      a source built as a shared library
#   MODULE       a source built as cubins and as PTX
macro(program name)
  list(APPEND programs ${name})
  cmake_parse_arguments(${name} "" "FAULT;DEVICE_LINK;LIBRARY;MODULE" "" ${ARGN})
endmacro()

set(lowest sm_75 compute_75)
set(lifted compute_75 sm_90 compute_90)
set(unsupported "Unsupported gpu architecture")

fault(mixed_targets   TARGETS 52 70 90 VIA cmake        EMBEDS ${lifted} SYMPTOM ${unsupported})
fault(removed_targets TARGETS 35 52    VIA cmake        EMBEDS ${lowest} SYMPTOM ${unsupported})
fault(options_file    TARGETS 52 70 90 VIA options_file EMBEDS ${lifted} SYMPTOM ${unsupported})
fault(append_flags    TARGETS 52 70    VIA append_flags EMBEDS ${lowest} SYMPTOM ${unsupported})
fault(missing_tmpdir  TARGETS 75       VIA argv         EMBEDS ${lowest}
      TMPDIR missing SYMPTOM "Could not open output file")
fault(comma_tmpdir    TARGETS 75       VIA argv         EMBEDS ${lowest}
      TMPDIR "a,b"   SYMPTOM "is not in 'keyword=value' format")
fault(odd_paths       TARGETS 75       VIA argv         EMBEDS ${lowest}
      PREFIX "a,b$c" SYMPTOM "No such file or directory")

program(device_link    FAULT mixed_targets   DEVICE_LINK polynomial)
program(shared_library FAULT mixed_targets   LIBRARY stencil)
program(running_arch   FAULT removed_targets)
program(tensor_cores   FAULT removed_targets)
program(warp_atomics   FAULT options_file)
program(driver_api     FAULT options_file    MODULE squares_module)
program(thrust_cub     FAULT append_flags)
program(reduction      FAULT missing_tmpdir)
program(matrix_product FAULT comma_tmpdir)
program(math_functions FAULT odd_paths)

# A module gets a cubin for each major architecture, and PTX from a removed one.
set(module_cubins 75 80 90 100 110 120)
set(module_ptx_request sm_52)
set(module_ptx_result sm_75)

set(cuda_standard 17)
set(warning_flags -Werror=all-warnings -Xcompiler=-Wall,-Wextra,-Werror)
