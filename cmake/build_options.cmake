# Compiler and linker options for our own targets.

# There is no cross GCC 16 yet. MSVC 14.52 is the release that completes C++23.
set(oldest_GNU 16)
set(oldest_Clang 22)
set(oldest_MSVC 19.52)
if(CMAKE_CROSSCOMPILING)
  set(oldest_GNU 15)
endif()
set(oldest ${oldest_${CMAKE_CXX_COMPILER_ID}})
if(CMAKE_CXX_COMPILER_VERSION VERSION_LESS oldest)
  message(FATAL_ERROR "nvcc-shim requires ${CMAKE_CXX_COMPILER_ID} ${oldest} or later; found "
                      "${CMAKE_CXX_COMPILER_VERSION}. Delete ${PROJECT_BINARY_DIR} and run "
                      "scripts/build, which gets the compiler.")
endif()

option(SANITIZE "Build with AddressSanitizer and UndefinedBehaviorSanitizer" OFF)

set(CMAKE_MSVC_RUNTIME_LIBRARY "MultiThreaded$<$<CONFIG:Debug>:Debug>")

add_library(warnings INTERFACE)
target_include_directories(warnings INTERFACE ${PROJECT_SOURCE_DIR})
add_library(build_options INTERFACE)
target_link_libraries(build_options INTERFACE warnings)

if(MSVC)
  target_compile_options(build_options INTERFACE /W4 /permissive- /utf-8 /bigobj /wd5030)
else()
  target_compile_options(warnings INTERFACE -Wall -Wextra -Wpedantic -Wshadow -Wconversion
                         $<$<CXX_COMPILER_ID:GNU>:-Wno-attributes=clang::>)
  target_compile_options(build_options INTERFACE -ffunction-sections -fdata-sections)
  if(SANITIZE)
    target_compile_options(build_options INTERFACE
      -fsanitize=address,undefined -fno-sanitize-recover=all)
    target_compile_definitions(build_options INTERFACE _GLIBCXX_ASSERTIONS)
    target_link_options(build_options INTERFACE -fsanitize=address,undefined)
  else()
    # The executables are copied into views and onto other machines.
    target_link_options(build_options INTERFACE -static -Wl,--gc-sections $<$<CONFIG:Release>:-s>)
  endif()
endif()

if(WIN32)
  target_compile_definitions(build_options INTERFACE
    _WIN32_WINNT=0x0A00 WIN32_LEAN_AND_MEAN NOMINMAX= UNICODE _UNICODE)
endif()

# Adds the .cpp files in and below each folder. A unity build compiles each folder as one file, but
# for those named after ALONE, which set up a library with macros or take long by themselves.
function(add_folders target)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "FOLDERS;ALONE;EXCLUDE")
  foreach(folder IN LISTS arg_FOLDERS)
    file(GLOB_RECURSE sources CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} ${folder}/*.cpp)
    foreach(pattern IN LISTS arg_EXCLUDE)
      list(FILTER sources EXCLUDE REGEX ${pattern})
    endforeach()
    target_sources(${target} PRIVATE ${sources})
    string(MAKE_C_IDENTIFIER ${folder} group)
    set_source_files_properties(${sources} PROPERTIES UNITY_GROUP ${group})
  endforeach()
  set_source_files_properties(${arg_ALONE} PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
  set_target_properties(${target} PROPERTIES UNITY_BUILD_MODE GROUP)
endfunction()
