# `cmake --install`: the static library, the headers, and the same package that `make install` gives.
include(GNUInstallDirs)

if(RADIALBAR_DRAWING_ONLY)
  set(needs "")
else()
  set(needs "jansson deflate")
endif()
file(WRITE "${PROJECT_BINARY_DIR}/radialbar-facts.cmake"
  "set(radialbar_installed_version ${PROJECT_VERSION})\n"
  "set(radialbar_installed_needs ${needs})\n"
  "set(radialbar_installed_includedir [==[${CMAKE_INSTALL_FULL_INCLUDEDIR}]==])\n"
  "set(radialbar_installed_libdir [==[${CMAKE_INSTALL_FULL_LIBDIR}]==])\n")

install(TARGETS radialbar)
install(DIRECTORY include/ TYPE INCLUDE)
install(FILES packaging/cmake/radialbar-config.cmake packaging/cmake/radialbar-config-version.cmake
  "${PROJECT_BINARY_DIR}/radialbar-facts.cmake" DESTINATION "${CMAKE_INSTALL_LIBDIR}/cmake/radialbar")
