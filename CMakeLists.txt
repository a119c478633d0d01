# The static library, as radialbar::radialbar, for FetchContent and add_subdirectory(). The tool and
# the tests are the Makefile's.
cmake_minimum_required(VERSION 3.16...3.25)

file(STRINGS include/radialbar/context.h version REGEX "define RBAR_VERSION ")
string(REGEX MATCH "[0-9.]+" version "${version}")
project(radialbar VERSION ${version} LANGUAGES C)

option(RADIALBAR_DRAWING_ONLY "Leave out scenes and image files, and so every dependency" OFF)

if(MSVC OR NOT CMAKE_C_COMPILER_ID MATCHES "GNU|Clang|LLVM")
  message(FATAL_ERROR "radialbar needs gcc or clang, for their vector types and their options")
endif()

if(RADIALBAR_DRAWING_ONLY)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS src/core/*.c src/raster/*.c src/bars/*.c)
else()
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS src/*.c)
endif()

add_library(radialbar STATIC ${sources})
add_library(radialbar::radialbar ALIAS radialbar)
set_target_properties(radialbar PROPERTIES
  C_STANDARD 11 C_EXTENSIONS OFF POSITION_INDEPENDENT_CODE ON
  INTERPROCEDURAL_OPTIMIZATION OFF UNITY_BUILD OFF)
# BEFORE, since a game's include_directories() may hold a core/image.h of its own.
target_include_directories(radialbar BEFORE PUBLIC include PRIVATE src)
# These follow the game's flags, because the same pixels everywhere depend on them.
target_compile_options(radialbar PRIVATE -fno-fast-math -ffp-contract=off -fno-math-errno -fno-lto)
# These two are for speed. The Makefile gives the reasons.
if(CMAKE_C_COMPILER_ID STREQUAL "GNU")
  target_compile_options(radialbar PRIVATE -fno-semantic-interposition)
  file(GLOB_RECURSE scalar_sources src/core/*.c src/bars/*.c)
  set_source_files_properties(${scalar_sources} PROPERTIES COMPILE_OPTIONS -fno-tree-slp-vectorize)
endif()
target_link_libraries(radialbar PRIVATE m)

if(NOT RADIALBAR_DRAWING_ONLY)
  find_path(RADIALBAR_STB_INCLUDE_DIR stb_truetype.h PATH_SUFFIXES stb)
  find_path(RADIALBAR_DEFLATE_INCLUDE_DIR libdeflate.h)
  find_path(RADIALBAR_JANSSON_INCLUDE_DIR jansson.h)
  find_library(RADIALBAR_DEFLATE_LIBRARY deflate)
  find_library(RADIALBAR_JANSSON_LIBRARY jansson)
  foreach(part STB_INCLUDE_DIR DEFLATE_INCLUDE_DIR JANSSON_INCLUDE_DIR DEFLATE_LIBRARY JANSSON_LIBRARY)
    if(NOT RADIALBAR_${part})
      message(FATAL_ERROR "radialbar needs stb, libdeflate and jansson. Install them, set "
        "RADIALBAR_${part}, or do without scenes and image files by RADIALBAR_DRAWING_ONLY=ON.")
    endif()
  endforeach()
  target_include_directories(radialbar SYSTEM PRIVATE
    "${RADIALBAR_STB_INCLUDE_DIR}" "${RADIALBAR_DEFLATE_INCLUDE_DIR}" "${RADIALBAR_JANSSON_INCLUDE_DIR}")
  target_link_libraries(radialbar PRIVATE "${RADIALBAR_JANSSON_LIBRARY}" "${RADIALBAR_DEFLATE_LIBRARY}")

  include(packaging/cmake/presets.cmake)
  radialbar_embed_presets("${PROJECT_SOURCE_DIR}/src/scene/presets" "${PROJECT_BINARY_DIR}/generated")
  target_include_directories(radialbar BEFORE PRIVATE "${PROJECT_BINARY_DIR}/generated")
endif()

# Inside a game's build, the library is no part of what the game installs.
if(CMAKE_SOURCE_DIR STREQUAL PROJECT_SOURCE_DIR)
  if(NOT CMAKE_BUILD_TYPE)
    set(CMAKE_BUILD_TYPE RelWithDebInfo)
  endif()
  include(packaging/cmake/install.cmake)
endif()
