cmake_minimum_required(VERSION 4.4)
if(SKBUILD AND NOT CMAKE_CXX_COMPILER)
  include(cmake/pip_toolchain.cmake)
endif()
project(nvcc-shim VERSION 0.8.0 LANGUAGES CXX
        DESCRIPTION "A drop-in nvcc that repairs CUDA builds and names the cause of failures")

set(CMAKE_CXX_STANDARD 23)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)

option(CMAKE_UNITY_BUILD "Compile each folder as one file" ON)
option(BUILD_TESTING "Build the unit tests" OFF)

include(cmake/build_options.cmake)
include(cmake/dependencies.cmake)

add_subdirectory(env)
add_subdirectory(driver)

include(cmake/install.cmake)

if(MINGW)
  add_subdirectory(tests/standins/windows)
endif()

if(BUILD_TESTING)
  enable_testing()
  add_subdirectory(tests)
endif()
