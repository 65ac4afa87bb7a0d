find_package(GTest CONFIG REQUIRED)
include(GoogleTest)

add_library(test_support STATIC unit/fake_machine.cpp fuzz/properties.cpp)
target_link_libraries(test_support PUBLIC driver)
target_precompile_headers(test_support REUSE_FROM env)

add_executable(unit_tests unit/properties_test.cpp)
add_folders(unit_tests FOLDERS unit/env unit/driver)
target_link_libraries(unit_tests PRIVATE test_support GTest::gmock_main)
target_compile_definitions(unit_tests PRIVATE CHECKOUT="${PROJECT_SOURCE_DIR}")
target_precompile_headers(unit_tests PRIVATE <gmock/gmock.h> ../cmake/precompiled.hpp)
gtest_discover_tests(unit_tests DISCOVERY_MODE PRE_TEST)

# One program for every parser; FUZZ_TARGET chooses which. It needs Clang.
add_library(fuzz_entry OBJECT EXCLUDE_FROM_ALL fuzz/entry.cpp)
target_link_libraries(fuzz_entry PUBLIC test_support)
add_executable(fuzzer EXCLUDE_FROM_ALL)
target_link_libraries(fuzzer PRIVATE fuzz_entry)
target_link_options(fuzzer PRIVATE -fsanitize=fuzzer)
