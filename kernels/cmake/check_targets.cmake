# Checks that one build holds exactly the targets its fault should leave.
#
#   cmake -DCUOBJDUMP=FILE -DFAULT=NAME -DPROGRAM=NAME -DOUTPUT_DIR=DIR -P check_targets.cmake
cmake_minimum_required(VERSION 3.25)
include("${CMAKE_CURRENT_LIST_DIR}/suite.cmake")

function(expect_listing file options expected)
  execute_process(
    COMMAND "${CUOBJDUMP}" ${options} "${OUTPUT_DIR}/${file}"
    OUTPUT_VARIABLE listing
    COMMAND_ERROR_IS_FATAL ANY)
  # cuobjdump names PTX after the real architecture too: k.1.sm_75.ptx.
  string(REGEX MATCHALL "sm_[0-9]+[a-z]?\\.(cubin|ptx)" found "${listing}")
  list(TRANSFORM found REPLACE "^sm_(.+)\\.ptx$" "compute_\\1")
  list(TRANSFORM found REPLACE "\\.cubin$" "")
  list(REMOVE_DUPLICATES found)
  list(SORT found)
  list(SORT expected)
  if(NOT "${found}" STREQUAL "${expected}")
    message(FATAL_ERROR "${file} holds [${found}], not [${expected}]:\n${listing}")
  endif()
endfunction()

function(expect_targets file)
  set(targets ${ARGN})
  # After a device link the PTX is only in the relocatable images, which cuobjdump hides by default.
  expect_listing(${file} "--all-fatbin;--list-elf;--list-ptx" "${targets}")
  # Those images would also mask a device link that was made for other targets.
  list(FILTER targets INCLUDE REGEX "^sm_")
  expect_listing(${file} --list-elf "${targets}")
endfunction()

# A repair of the targets also gives a cubin to each GPU here that would have only PTX.
set(embeds ${${FAULT}_EMBEDS})
execute_process(COMMAND nvidia-smi --query-gpu=compute_cap --format=csv,noheader
                OUTPUT_VARIABLE gpus RESULT_VARIABLE status ERROR_QUIET)
if(status EQUAL 0 AND ${FAULT}_SYMPTOM STREQUAL unsupported)
  string(REGEX MATCHALL "[0-9]+\\.[0-9]" gpus "${gpus}")
  list(SORT gpus COMPARE NATURAL)
  foreach(gpu IN LISTS gpus)
    string(REPLACE "." ";" parts ${gpu})
    list(GET parts 0 major)
    list(JOIN parts "" number)
    if(NOT "${embeds};" MATCHES "sm_${major}[0-9];")
      list(APPEND embeds sm_${number})
    endif()
  endforeach()
endif()

expect_targets(${PROGRAM} ${embeds})

if(${PROGRAM}_LIBRARY)
  expect_targets(lib${${PROGRAM}_LIBRARY}.so ${embeds})
endif()

set(module ${${PROGRAM}_MODULE})
if(module)
  foreach(number IN LISTS module_cubins)
    expect_targets(${module}_${number}.cubin sm_${number})
  endforeach()
  file(STRINGS "${OUTPUT_DIR}/${module}.ptx" directive REGEX "^\\.target ")
  if(NOT directive STREQUAL ".target ${module_ptx_result}")
    message(FATAL_ERROR "${module}.ptx has '${directive}', not ${module_ptx_result}")
  endif()
endif()
