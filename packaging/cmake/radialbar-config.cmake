# find_package(radialbar) gives radialbar::radialbar: the shared library if it is installed, and
# otherwise the static one with the libraries that it needs.

function(radialbar_import here)
  include("${here}/radialbar-facts.cmake")

  # If the library is no longer where it was installed, the headers have moved with it.
  get_filename_component(libdir "${here}/../.." REALPATH)
  get_filename_component(installed_libdir "${radialbar_installed_libdir}" REALPATH)
  set(includedir "${radialbar_installed_includedir}")
  if(NOT libdir STREQUAL installed_libdir)
    file(RELATIVE_PATH way "${radialbar_installed_libdir}" "${includedir}")
    get_filename_component(includedir "${libdir}/${way}" ABSOLUTE)
  endif()

  set(library "${libdir}/libradialbar.so.${radialbar_installed_version}")
  set(type SHARED)
  set(needs "")
  if(NOT EXISTS "${library}")
    set(library "${libdir}/libradialbar.a")
    set(type STATIC)
    foreach(name IN LISTS radialbar_installed_needs)
      string(TOUPPER "RADIALBAR_${name}_LIBRARY" variable)
      find_library(${variable} ${name})
      if(NOT ${variable})
        set(radialbar_FOUND FALSE PARENT_SCOPE)
        set(radialbar_NOT_FOUND_MESSAGE "It needs lib${name}. Install that, or set ${variable}." PARENT_SCOPE)
        return()
      endif()
      list(APPEND needs "${${variable}}")
    endforeach()
  endif()
  list(APPEND needs m)

  add_library(radialbar::radialbar ${type} IMPORTED)
  set_target_properties(radialbar::radialbar PROPERTIES IMPORTED_LOCATION "${library}"
    INTERFACE_INCLUDE_DIRECTORIES "${includedir}" INTERFACE_LINK_LIBRARIES "${needs}")
endfunction()

if(NOT TARGET radialbar::radialbar)
  radialbar_import("${CMAKE_CURRENT_LIST_DIR}")
endif()
