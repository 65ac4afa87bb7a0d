# Part of nvcc-shim.cmake. CMake chooses and records its toolkit as it would without the shim. Only the
# commands that run nvcc change.

# While CMake configures, its calls of nvcc are intercepted as under `nvcc-shim run`.
function(_nvcc_shim_intercept)
  set(hints "")
  foreach(name IN ITEMS CUDAToolkit_ROOT CUDA_TOOLKIT_ROOT_DIR)
    if(IS_ABSOLUTE "${${name}}")
      set(hints "CUDAToolkit_ROOT=${${name}}")
    endif()
  endforeach()
  execute_process(COMMAND "${CMAKE_COMMAND}" -E env ${hints}
                          "${NVCC_SHIM_PROGRAM}" run -- "${CMAKE_COMMAND}" -E environment
                  OUTPUT_VARIABLE variables RESULT_VARIABLE status)
  if(NOT status EQUAL 0)
    message(FATAL_ERROR "nvcc-shim failed; its message is above.")
  endif()
  foreach(name IN ITEMS PATH LD_PRELOAD _NVCC_SHIM_RUN)
    if("\n${variables}" MATCHES "\n${name}=([^\n]*)")
      set(ENV{${name}} "${CMAKE_MATCH_1}")
    endif()
  endforeach()
endfunction()

# A shim in the build tree that is pinned to `nvcc`. Empty if that is no real nvcc, or is a view's.
function(_nvcc_shim_pin result nvcc)
  set(${result} "" PARENT_SCOPE)
  get_filename_component(bin "${nvcc}" DIRECTORY)
  execute_process(COMMAND "${CMAKE_COMMAND}" -E env "NVCC_SHIM_NVCC=${nvcc}"
                          "${NVCC_SHIM_PROGRAM}" plan -- --version
                  RESULT_VARIABLE status OUTPUT_QUIET ERROR_QUIET)
  if(NOT IS_ABSOLUTE "${nvcc}" OR NOT status EQUAL 0 OR EXISTS "${bin}/../.nvcc-shim-view")
    return()
  endif()
  if(NOT "$ENV{NVCC_SHIM_NVCC}" STREQUAL "")
    set(nvcc "$ENV{NVCC_SHIM_NVCC}")
  endif()
  string(SHA1 name "${nvcc}")
  string(SUBSTRING "${name}" 0 8 name)
  set(folder "${CMAKE_BINARY_DIR}/.nvcc-shim/${name}")
  string(REGEX REPLACE "([\\\"])" "\\\\\\1" quoted "${nvcc}")
  file(MAKE_DIRECTORY "${folder}/bin")
  file(WRITE "${folder}/nvcc-shim.toml" "nvcc = \"${quoted}\"\n")
  execute_process(COMMAND "${NVCC_SHIM_PROGRAM}" path OUTPUT_VARIABLE shim OUTPUT_STRIP_TRAILING_WHITESPACE)
  file(CREATE_LINK "${shim}" "${folder}/bin/nvcc" SYMBOLIC COPY_ON_ERROR)
  set(${result} "${folder}/bin/nvcc" PARENT_SCOPE)
endfunction()

# What find_package(CUDAToolkit) cannot find by itself.
function(_nvcc_shim_complete_toolkit)
  # NVIDIA's wheels have only versioned libraries.
  set(folder "${CMAKE_CUDA_COMPILER_TOOLKIT_ROOT}/lib")
  file(GLOB runtime "${folder}/libcudart.so.*")
  if(runtime AND NOT EXISTS "${folder}/libcudart.so")
    list(GET runtime 0 runtime)
    set(CUDA_CUDART "${runtime}" CACHE FILEPATH "The CUDA runtime")
    file(GLOB libraries "${folder}/lib*.so.*")
    foreach(library IN LISTS libraries)
      string(REGEX REPLACE ".*/lib([^/]*)\\.so\\.[^/]*$" "\\1" name "${library}")
      set(CUDA_${name}_LIBRARY "${library}" CACHE FILEPATH "A CUDA library")
    endforeach()
  endif()
  # CMake 3.18 does not know conda's layout.
  if(CMAKE_VERSION VERSION_LESS 3.19 AND CMAKE_CUDA_TOOLKIT_INCLUDE_DIRECTORIES)
    list(GET CMAKE_CUDA_TOOLKIT_INCLUDE_DIRECTORIES 0 headers)
    set(CUDAToolkit_INCLUDE_DIR "${headers}" CACHE PATH "The CUDA headers")
  endif()
endfunction()

# Runs once CMake has loaded the CUDA language's rules.
function(_nvcc_shim_change_rules variable access)
  if(NOT access MATCHES "MODIFIED" OR NOT CMAKE_CUDA_COMPILER_ID STREQUAL "NVIDIA")
    return()
  endif()
  _nvcc_shim_complete_toolkit()
  _nvcc_shim_pin(shim "${CMAKE_CUDA_COMPILER}")
  # A rule is shell text inside a Makefile or a Ninja file, and a CMake list.
  if(shim STREQUAL "" OR shim MATCHES "[][$`\"\\;<>]")
    return()
  endif()
  string(STRIP "\"${shim}\" ${CMAKE_CUDA_COMPILER_ARG1}" command)
  foreach(rule IN ITEMS COMPILE_OBJECT COMPILE_WHOLE_COMPILATION COMPILE_SEPARABLE_COMPILATION
                        COMPILE_PTX_COMPILATION DEVICE_LINK_LIBRARY DEVICE_LINK_EXECUTABLE)
    if(CMAKE_CUDA_${rule})
      string(REPLACE "<CMAKE_CUDA_COMPILER>" "${command}" text "${CMAKE_CUDA_${rule}}")
      set(CMAKE_CUDA_${rule} "${text}" PARENT_SCOPE)
    endif()
  endforeach()
endfunction()

# Runs once FindCUDA has found its nvcc.
function(_nvcc_shim_change_find_cuda variable access)
  if(access MATCHES "MODIFIED" AND "$CACHE{CUDA_NVCC_EXECUTABLE}" STREQUAL "${CUDA_NVCC_EXECUTABLE}")
    _nvcc_shim_pin(shim "${CUDA_NVCC_EXECUTABLE}")
    if(NOT shim STREQUAL "")
      set(CUDA_NVCC_EXECUTABLE "${shim}" PARENT_SCOPE)
    endif()
  endif()
endfunction()

if(NOT DEFINED ENV{_NVCC_SHIM_RUN})
  _nvcc_shim_intercept()
endif()
if(CMAKE_CUDA_INFORMATION_LOADED)
  _nvcc_shim_change_rules(CMAKE_CUDA_INFORMATION_LOADED MODIFIED)
endif()
variable_watch(CMAKE_CUDA_INFORMATION_LOADED _nvcc_shim_change_rules)
variable_watch(CUDA_VERSION_STRING _nvcc_shim_change_find_cuda)
