# Puts a CMake project's CUDA code behind nvcc-shim, with any generator.
#
#   cmake -B build -DCMAKE_PROJECT_INCLUDE_BEFORE=<prefix>/share/nvcc-shim/nvcc-shim.cmake
#
# A project can also include() it before project(). The toolkit is the one that CMake would have
# chosen, or else the one that the shim finds.
include_guard(GLOBAL)
cmake_policy(VERSION 3.18...4.4)

get_filename_component(_nvcc_shim_prefix "${CMAKE_CURRENT_LIST_DIR}/../.." ABSOLUTE)
set(NVCC_SHIM_PROGRAM "${_nvcc_shim_prefix}/bin/nvcc-shim")
# On Windows a wheel's program is in Scripts, or for `pip install --user` in Python312/Scripts.
if(CMAKE_HOST_WIN32 AND NOT EXISTS "${NVCC_SHIM_PROGRAM}.exe")
  file(GLOB _nvcc_shim_user_scripts "${_nvcc_shim_prefix}/Python3*/Scripts/nvcc-shim.exe")
  set(NVCC_SHIM_PROGRAM ${_nvcc_shim_user_scripts} "${_nvcc_shim_prefix}/Scripts/nvcc-shim.exe")
  list(GET NVCC_SHIM_PROGRAM 0 NVCC_SHIM_PROGRAM)
endif()

# These generators ignore CMAKE_CUDA_COMPILER, and choose the toolkit through MSBuild.
if(CMAKE_GENERATOR MATCHES "^Visual Studio")
  execute_process(COMMAND "${NVCC_SHIM_PROGRAM}" path OUTPUT_VARIABLE _nvcc_shim
                  OUTPUT_STRIP_TRAILING_WHITESPACE ENCODING AUTO)
  list(APPEND CMAKE_VS_GLOBALS "CudaToolkitNvccPath=${_nvcc_shim}"
       "CustomAfterMicrosoftCommonProps=${CMAKE_CURRENT_LIST_DIR}/nvcc-shim.props")
  list(APPEND CMAKE_TRY_COMPILE_PLATFORM_VARIABLES CMAKE_VS_GLOBALS)
  return()
endif()

if(CMAKE_HOST_WIN32)
  include("${CMAKE_CURRENT_LIST_DIR}/windows.cmake")
else()
  include("${CMAKE_CURRENT_LIST_DIR}/linux.cmake")
endif()
