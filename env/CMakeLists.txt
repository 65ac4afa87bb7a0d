if(WIN32)
  set(platform windows)
  set(other_platform linux)
else()
  set(platform linux)
  set(other_platform windows)
endif()

add_library(env STATIC)
add_folders(env FOLDERS base binary os state cuda gcc msvc
            EXCLUDE /${other_platform}/ /entry.cpp /preload.cpp
            ALONE base/content_hash.cpp binary/zip.cpp os/${platform}/run.cpp)
target_link_libraries(env PUBLIC build_options header_libraries Boost::filesystem)
target_compile_definitions(env PUBLIC NVCC_SHIM_VERSION="${PROJECT_VERSION}")
target_precompile_headers(env PRIVATE ../cmake/precompiled.hpp)

# main() or wmain(), for both executables.
add_library(entry OBJECT os/${platform}/entry.cpp)
target_link_libraries(entry PUBLIC env)

if(WIN32)
  target_link_libraries(env PRIVATE advapi32 ws2_32)
  target_link_options(entry INTERFACE $<$<BOOL:${MINGW}>:-municode>)
else()
  # Without a C library of its own it needs no symbol version, and so loads with any glibc.
  add_library(intercept MODULE os/linux/preload.cpp)
  target_link_libraries(intercept PRIVATE warnings -Wl,--no-as-needed -l:libdl.so.2)
  target_compile_options(intercept PRIVATE -O2 -fno-exceptions -U_GLIBCXX_ASSERTIONS -U_FORTIFY_SOURCE)
  target_link_options(intercept PRIVATE -nostdlib -s)
  set_target_properties(intercept PROPERTIES PREFIX "" UNITY_BUILD OFF
                        LIBRARY_OUTPUT_DIRECTORY ${CMAKE_RUNTIME_OUTPUT_DIRECTORY})
  # driver/cli/run/preload.cpp gives the reason for this name.
  file(MAKE_DIRECTORY ${CMAKE_RUNTIME_OUTPUT_DIRECTORY})
  file(CREATE_LINK intercept.so ${CMAKE_RUNTIME_OUTPUT_DIRECTORY}/intercept-before-libasan.so SYMBOLIC)
endif()
