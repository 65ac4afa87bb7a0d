# GPU programs that check their own results, built through the shim under the faults it repairs.
# cmake/suite.cmake lists both.
#
#   cmake -S kernels -B DIR -G Ninja -DCMAKE_CUDA_COMPILER=<shim>
#   cmake --build DIR && ctest --test-dir DIR
cmake_minimum_required(VERSION 3.25)
include(cmake/suite.cmake)

# Set before project(), so that CMake's own compiler checks need the repair too.
set(CMAKE_CUDA_ARCHITECTURES ${mixed_targets_TARGETS})
project(nvcc_shim_kernels LANGUAGES CUDA)

if(CMAKE_CUDA_COMPILER_VERSION VERSION_LESS 13)
  message(FATAL_ERROR "The kernel suite needs CUDA 13 or later, which rejects the targets it asks "
                      "for. This toolkit is ${CMAKE_CUDA_COMPILER_VERSION}.")
endif()

option(EVERY_FAULT "Build every program under every fault, not just one" OFF)
option(REQUIRE_GPU "Fail the programs that find no GPU, instead of skipping them" OFF)
set(toolkit_bin "${CMAKE_CUDA_COMPILER_TOOLKIT_ROOT}/bin")
find_program(BARE_NVCC nvcc PATHS "${toolkit_bin}" NO_DEFAULT_PATH REQUIRED DOC "The real nvcc")
find_program(CUOBJDUMP cuobjdump HINTS "${toolkit_bin}" REQUIRED DOC "Lists embedded targets")

set(CMAKE_CUDA_STANDARD ${cuda_standard})
set(CMAKE_CUDA_STANDARD_REQUIRED ON)
set(CMAKE_CUDA_EXTENSIONS OFF)
add_compile_options(${warning_flags})
enable_testing()

set(scripts "${PROJECT_SOURCE_DIR}/cmake")
file(GLOB sources CONFIGURE_DEPENDS *.cu *.cuh)
# A new shim must repeat every build.
set_source_files_properties(${sources} PROPERTIES OBJECT_DEPENDS "${CMAKE_CUDA_COMPILER}")

function(script_command result nvcc fault program part dir)
  set(${result}
      "${CMAKE_COMMAND}" "-DNVCC=${nvcc}" "-DHOST_COMPILER=${CMAKE_CUDA_HOST_COMPILER}"
      -DFAULT=${fault} -DPROGRAM=${program} -DPART=${part} "-DOUTPUT_DIR=${dir}"
      -P "${scripts}/build_under_fault.cmake"
      PARENT_SCOPE)
endfunction()

function(build_with_script fault program part dir output)
  script_command(command "${CMAKE_CUDA_COMPILER}" ${fault} ${program} ${part} "${dir}")
  add_custom_command(
    OUTPUT "${dir}/${output}"
    COMMAND ${command}
    DEPENDS ${sources} "${CMAKE_CUDA_COMPILER}" "${scripts}/build_under_fault.cmake"
            "${scripts}/suite.cmake"
    VERBATIM)
  add_custom_target(${fault}.${program}.${part} ALL DEPENDS "${dir}/${output}")
endfunction()

function(build_with_cmake fault program dir)
  set(CMAKE_CUDA_ARCHITECTURES ${${fault}_TARGETS})
  set(CMAKE_RUNTIME_OUTPUT_DIRECTORY "${dir}")
  set(CMAKE_LIBRARY_OUTPUT_DIRECTORY "${dir}")
  set(target ${fault}.${program})
  add_executable(${target} ${program}.cu)
  set_target_properties(${target} PROPERTIES OUTPUT_NAME ${program})
  if(${program}_DEVICE_LINK)
    target_sources(${target} PRIVATE ${${program}_DEVICE_LINK}.cu)
    set_target_properties(${target} PROPERTIES CUDA_SEPARABLE_COMPILATION ON)
  endif()
  set(library ${${program}_LIBRARY})
  if(library)
    add_library(${target}.library SHARED ${library}.cu)
    set_target_properties(${target}.library PROPERTIES OUTPUT_NAME ${library})
    target_link_libraries(${target} PRIVATE ${target}.library)
  endif()
endfunction()

# Shows that the fault is real: without it, the builds through the shim would prove nothing.
function(add_bare_test fault)
  script_command(command "${BARE_NVCC}" ${fault} reduction program
                 "${PROJECT_BINARY_DIR}/${fault}/bare")
  add_test(NAME ${fault}.bare_nvcc_fails COMMAND ${command})
  set_tests_properties(${fault}.bare_nvcc_fails PROPERTIES
    LABELS bare
    ENVIRONMENT LC_ALL=C
    PASS_REGULAR_EXPRESSION "${${fault}_SYMPTOM}.*Not built")
endfunction()

function(add_build fault program)
  set(dir "${PROJECT_BINARY_DIR}/${fault}/${program}")
  if(${fault}_VIA STREQUAL "cmake")
    build_with_cmake(${fault} ${program} "${dir}")
  else()
    build_with_script(${fault} ${program} program "${dir}" ${program})
  endif()
  if(${program}_MODULE)
    build_with_script(${fault} ${program} module "${dir}" ${${program}_MODULE}.ptx)
  endif()

  set(name ${fault}.${program})
  add_test(NAME ${name}.targets
           COMMAND "${CMAKE_COMMAND}" "-DCUOBJDUMP=${CUOBJDUMP}" -DFAULT=${fault}
                   -DPROGRAM=${program} "-DOUTPUT_DIR=${dir}" -P "${scripts}/check_targets.cmake")
  # Only running_arch reads its arguments.
  add_test(NAME ${name}.run COMMAND "${dir}/${program}" ${${fault}_EMBEDS}
           WORKING_DIRECTORY "${dir}")
  set_tests_properties(${name}.targets PROPERTIES LABELS targets DEPENDS ${fault}.bare_nvcc_fails)
  set_tests_properties(${name}.run PROPERTIES LABELS gpu DEPENDS ${name}.targets TIMEOUT 120)
  if(NOT REQUIRE_GPU)
    set_tests_properties(${name}.run PROPERTIES SKIP_RETURN_CODE 77)
  endif()
endfunction()

add_subdirectory(old_names)

foreach(fault IN LISTS faults)
  add_bare_test(${fault})
  foreach(program IN LISTS programs)
    if(EVERY_FAULT OR "${${program}_FAULT}" STREQUAL "${fault}")
      add_build(${fault} ${program})
    endif()
  endforeach()
endforeach()
