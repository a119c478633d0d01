# A game that takes the library in the way that WAY names.
cmake_minimum_required(VERSION 3.16)
project(game C)

# Neither the game's headers nor its flags may reach the library's pixels.
include_directories("${ROOT}/tests/amalgamation/game")
add_compile_options(-ffast-math)

if(WAY STREQUAL "FetchContent")
  include(FetchContent)
  FetchContent_Declare(radialbar URL "${FROM}")
  FetchContent_MakeAvailable(radialbar)
elseif(WAY STREQUAL "add_subdirectory")
  add_subdirectory("${FROM}" radialbar)
else()
  find_package(radialbar ${FROM} REQUIRED)
endif()

add_executable(game "${ROOT}/tests/install/game.c")
target_link_libraries(game PRIVATE radialbar::radialbar)

if(NOT RADIALBAR_DRAWING_ONLY)
  find_package(SDL2 REQUIRED)
  add_executable(sdl_game "${ROOT}/docs/examples/sdl/game.c")
  target_link_libraries(sdl_game PRIVATE radialbar::radialbar SDL2::SDL2)
endif()
