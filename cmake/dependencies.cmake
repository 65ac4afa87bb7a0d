# Defines the targets `header_libraries`, `Boost::filesystem` and `CLI11::CLI11`.

find_package(Threads REQUIRED)
# vcpkg builds it as a library, so its header is not enough.
find_package(CLI11 CONFIG REQUIRED)

add_library(header_libraries INTERFACE)
target_compile_definitions(header_libraries INTERFACE
  BOOST_FILESYSTEM_NO_DEPRECATED FMT_HEADER_ONLY SPDLOG_FMT_EXTERNAL)
target_link_libraries(header_libraries INTERFACE Threads::Threads)

# Found by header: Debian's package files would link shared builds of spdlog, fmt and toml++.
foreach(header IN ITEMS boost/version.hpp fmt/format.h nlohmann/json.hpp spdlog/logger.h
                        toml++/toml.h utf8.h xxhash.h)
  string(MAKE_C_IDENTIFIER "INCLUDE_DIR_OF_${header}" directory)
  find_path(${directory} ${header} PATH_SUFFIXES utf8cpp REQUIRED)
  target_include_directories(header_libraries SYSTEM INTERFACE ${${directory}})
endforeach()

set(BOOST_FILESYSTEM_SOURCE_DIR "" CACHE PATH
    "Boost.Filesystem's src folder, for a platform that has no binary package of it")

if(BOOST_FILESYSTEM_SOURCE_DIR)
  file(GLOB boost_filesystem_sources ${BOOST_FILESYSTEM_SOURCE_DIR}/*.cpp)
  add_library(boost_filesystem STATIC ${boost_filesystem_sources})
  add_library(Boost::filesystem ALIAS boost_filesystem)
  set_target_properties(boost_filesystem PROPERTIES
    COMPILE_WARNING_AS_ERROR OFF EXPORT_COMPILE_COMMANDS OFF UNITY_BUILD_BATCH_SIZE 0)
  target_compile_definitions(boost_filesystem PRIVATE
    BOOST_FILESYSTEM_SOURCE BOOST_FILESYSTEM_HAS_INIT_PRIORITY
    "$<$<BOOL:${WIN32}>:BOOST_FILESYSTEM_HAS_BCRYPT;BOOST_USE_WINDOWS_H;_WIN32_WINNT=0x0A00>")
  target_compile_options(boost_filesystem PRIVATE -ffunction-sections -w)
  target_link_libraries(boost_filesystem PRIVATE header_libraries $<$<BOOL:${WIN32}>:bcrypt>)
else()
  set(Boost_USE_STATIC_LIBS ON CACHE BOOL "Link Boost statically")
  find_package(Boost 1.81 CONFIG REQUIRED COMPONENTS filesystem)
endif()
