# For a build from source by pip, which has no root and uses no preset.

if(CMAKE_HOST_WIN32)
  if(NOT DEFINED ENV{VCPKG_ROOT})
    message(FATAL_ERROR "Building nvcc-shim from source needs MSVC and vcpkg, in a developer prompt "
                        "with VCPKG_ROOT set. Its wheel needs neither.")
  endif()
  set(CMAKE_TOOLCHAIN_FILE "$ENV{VCPKG_ROOT}/scripts/buildsystems/vcpkg.cmake" CACHE FILEPATH "")
  set(VCPKG_TARGET_TRIPLET x64-windows-static CACHE STRING "")
  return()
endif()

set(tools ${CMAKE_BINARY_DIR}/tools)
execute_process(COMMAND bash ${CMAKE_CURRENT_LIST_DIR}/../scripts/lib/pip_tools.sh ${tools}
                COMMAND_ERROR_IS_FATAL ANY)
file(STRINGS ${tools}/chosen chosen ENCODING UTF-8)
list(POP_FRONT chosen CMAKE_CXX_COMPILER CMAKE_PREFIX_PATH CMAKE_CXX_FLAGS_INIT)
set(CMAKE_CXX_FLAGS_RELEASE "-O2 -DNDEBUG" CACHE STRING "")
set(CMAKE_INTERPROCEDURAL_OPTIMIZATION ON)
