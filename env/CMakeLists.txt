if(WIN32)
  set(platform windows)
  set(other_platform linux)
else()
  set(platform linux)
  set(other_platform windows)
endif()

add_library(env STATIC)
add_folders(env FOLDERS base os state cuda gcc msvc
            EXCLUDE /${other_platform}/ /entry.cpp ALONE os/${platform}/run.cpp)
target_link_libraries(env PUBLIC build_options header_libraries Boost::filesystem)
target_compile_definitions(env PUBLIC NVCC_SHIM_VERSION="${PROJECT_VERSION}")
target_precompile_headers(env PRIVATE ../cmake/precompiled.hpp)

# main() or wmain(), for both executables.
add_library(entry OBJECT os/${platform}/entry.cpp)
target_link_libraries(entry PUBLIC env)

if(WIN32)
  target_link_libraries(env PRIVATE advapi32 ws2_32)
  target_link_options(entry INTERFACE $<$<BOOL:${MINGW}>:-municode>)
endif()
