# What is installed, and the packages. The folders are fixed because each part finds the others by
# relative path, wherever the whole is moved.

# The shim lives outside bin/, so that installing never overwrites or shadows a real nvcc.
if(SKBUILD)
  install(TARGETS nvcc-shim RUNTIME DESTINATION ${SKBUILD_SCRIPTS_DIR})
else()
  install(TARGETS nvcc-shim RUNTIME DESTINATION bin)
endif()
install(TARGETS nvcc RUNTIME DESTINATION libexec/nvcc-shim)

foreach(name IN ITEMS nvcc-shim.cmake nvcc-shim.props attach.cmake linux.cmake windows.cmake)
  configure_file(cmake/share/${name} share/nvcc-shim/${name} COPYONLY)
  install(FILES cmake/share/${name} DESTINATION share/nvcc-shim)
endforeach()

install(FILES README.md CHANGELOG.md LICENSE packaging/THIRD-PARTY-NOTICES.md
        DESTINATION share/doc/nvcc-shim)
install(DIRECTORY docs DESTINATION share/doc/nvcc-shim)

# The libraries' own licence texts, from the packages that we are built against.
file(GLOB licences /usr/share/doc/libboost[0-9].*[0-9]-dev/copyright)
foreach(package IN ITEMS libc6 libcli11-dev libfmt-dev libspdlog-dev libtomlplusplus-dev libutfcpp-dev
                         libxxhash-dev mingw-w64-common nlohmann-json3-dev)
  list(APPEND licences /usr/share/doc/${package}/copyright)
endforeach()
foreach(licence IN LISTS licences)
  string(REGEX REPLACE ".*/(.*)/copyright" "\\1.txt" name ${licence})
  install(FILES ${licence} DESTINATION share/doc/nvcc-shim/licenses RENAME ${name} OPTIONAL)
endforeach()

if(WIN32)
  install(FILES packaging/completion.ps1 DESTINATION share/nvcc-shim)
  set(CPACK_GENERATOR ZIP)
else()
  install(TARGETS intercept LIBRARY DESTINATION libexec/nvcc-shim)
  if(NOT SKBUILD) # a wheel cannot hold a link, so `run` makes one
    install(FILES ${CMAKE_RUNTIME_OUTPUT_DIRECTORY}/intercept-before-libasan.so DESTINATION libexec/nvcc-shim)
  endif()
  install(FILES packaging/nvcc-shim.1 DESTINATION share/man/man1)
  install(FILES packaging/completion.bash DESTINATION share/bash-completion/completions RENAME nvcc-shim)
  install(FILES packaging/completion.zsh DESTINATION share/zsh/site-functions RENAME _nvcc-shim)
  install(FILES packaging/completion.fish DESTINATION share/fish/vendor_completions.d RENAME nvcc-shim.fish)
  set(CPACK_GENERATOR DEB TGZ)
  set(CPACK_SYSTEM_NAME Linux-${CMAKE_SYSTEM_PROCESSOR})
  if(CMAKE_SYSTEM_PROCESSOR STREQUAL "aarch64")
    set(CPACK_DEBIAN_PACKAGE_ARCHITECTURE arm64)
  endif()
endif()

set(CPACK_PACKAGE_CONTACT "The nvcc-shim maintainers")
set(CPACK_PACKAGE_DIRECTORY ${PROJECT_BINARY_DIR}/packages)
set(CPACK_RESOURCE_FILE_LICENSE ${PROJECT_SOURCE_DIR}/LICENSE)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION devel)
set(CPACK_DEBIAN_PACKAGE_DESCRIPTION
    "It repairs the environment and the command line, runs the real nvcc,\nand names the cause of any failure in one line.")
include(CPack)
