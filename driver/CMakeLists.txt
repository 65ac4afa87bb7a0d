add_library(driver STATIC)
add_folders(driver
  FOLDERS messages scan command targets settings view plan compat repairs diagnoses planner steps launch
          shim
  EXCLUDE /main.cpp ALONE settings/settings_file.cpp shim/log.cpp)
target_link_libraries(driver PUBLIC env)

# The headers of the compat repair go into the program, since a view has only a copy of that.
file(GLOB headers CONFIGURE_DEPENDS compat/headers/*.h)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${headers})
set(rows "")
foreach(header IN LISTS headers)
  cmake_path(GET header FILENAME name)
  file(READ ${header} text)
  string(APPEND rows "{\"${name}\", R\"header(${text})header\"},\n")
endforeach()
file(CONFIGURE OUTPUT compat/headers.inc CONTENT "@rows@" @ONLY)
target_include_directories(driver PRIVATE ${PROJECT_BINARY_DIR})

add_executable(nvcc shim/main.cpp)
target_link_libraries(nvcc PRIVATE driver entry)

add_executable(nvcc-shim)
add_folders(nvcc-shim FOLDERS cli ALONE cli/main.cpp cli/doctor/json_report.cpp)
target_link_libraries(nvcc-shim PRIVATE driver entry CLI11::CLI11)
add_dependencies(nvcc-shim nvcc)
if(TARGET intercept)
  add_dependencies(nvcc-shim intercept)
endif()

foreach(target IN ITEMS driver nvcc nvcc-shim entry)
  target_precompile_headers(${target} REUSE_FROM env)
endforeach()
