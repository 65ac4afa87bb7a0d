# `nvcc-shim run -- cmake` loads this with -C. It has the tree include nvcc-shim.cmake from now on, through
# a hook that the user has left free. The tree still configures once nvcc-shim is gone.
if(CMAKE_VERSION VERSION_LESS 3.18)
  return()
endif()
set(_nvcc_shim_stub "${CMAKE_BINARY_DIR}/.nvcc-shim/include.cmake")
foreach(_nvcc_shim_hook IN ITEMS CMAKE_PROJECT_INCLUDE_BEFORE CMAKE_PROJECT_INCLUDE)
  if("${${_nvcc_shim_hook}}" STREQUAL "" OR "${${_nvcc_shim_hook}}" STREQUAL "${_nvcc_shim_stub}")
    file(WRITE "${_nvcc_shim_stub}"
         "include([==[${CMAKE_CURRENT_LIST_DIR}/nvcc-shim.cmake]==] OPTIONAL)\n")
    set(${_nvcc_shim_hook} "${_nvcc_shim_stub}" CACHE FILEPATH "Puts nvcc behind nvcc-shim" FORCE)
    break()
  endif()
endforeach()
