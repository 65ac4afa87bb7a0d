# Programs that use every name that the compat repair restores. Bare nvcc rejects each.
set(CMAKE_CUDA_ARCHITECTURES 75)
file(GLOB old_sources CONFIGURE_DEPENDS *.cu)
set_source_files_properties(${old_sources} PROPERTIES OBJECT_DEPENDS "${CMAKE_CUDA_COMPILER}")

function(add_old_program name)
  add_executable(old_names.${name} ${name}.cu ${ARGN})
  add_test(NAME old_names.${name}.bare_nvcc_fails COMMAND "${BARE_NVCC}" -cuda -o ${name}.ii
                                                          "${CMAKE_CURRENT_SOURCE_DIR}/${name}.cu")
  add_test(NAME old_names.${name}.run COMMAND old_names.${name})
  set_tests_properties(old_names.${name}.bare_nvcc_fails PROPERTIES
                       LABELS bare PASS_REGULAR_EXPRESSION "${name}.cu[(:][0-9:)]+ (fatal )?error")
  set_tests_properties(old_names.${name}.run PROPERTIES LABELS gpu TIMEOUT 120)
  if(NOT REQUIRE_GPU)
    set_tests_properties(old_names.${name}.run PROPERTIES SKIP_RETURN_CODE 77)
  endif()
endfunction()

add_old_program(runtime)
add_old_program(device_fields fill_fields.cu)
add_old_program(thrust_cub)

add_old_program(driver)
# Its calls are bound to the driver that it loads, so it starts without one too.
target_link_options(old_names.driver PRIVATE LINKER:--unresolved-symbols=ignore-all,-z,lazy,-E)

find_file(CUSPARSE_HEADER cusparse.h PATHS ${CMAKE_CUDA_TOOLKIT_INCLUDE_DIRECTORIES} NO_DEFAULT_PATH)
if(CUSPARSE_HEADER OR REQUIRE_GPU)
  add_old_program(libraries)
else()
  add_test(NAME old_names.libraries.run COMMAND "${CMAKE_COMMAND}" -E echo "No cuSPARSE headers")
  set_tests_properties(old_names.libraries.run PROPERTIES SKIP_REGULAR_EXPRESSION "No cuSPARSE")
endif()
