# Cross-compiles for the system that the preset names. scripts/build names the compiler in CXX, and
# the folder of the libraries in CROSS_LIBRARIES.

# This system's glibc headers would break the build, so nothing is looked up in /usr/include.
set(CMAKE_PREFIX_PATH /)
set(CMAKE_FIND_ROOT_PATH_MODE_INCLUDE ONLY)
set(CMAKE_FIND_ROOT_PATH_MODE_LIBRARY ONLY)
set(CMAKE_FIND_ROOT_PATH_MODE_PACKAGE ONLY)
set(CMAKE_FIND_ROOT_PATH_MODE_PROGRAM NEVER)
