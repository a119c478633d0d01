cmake_minimum_required(VERSION 3.16)
project(game C)

find_package(radialbar 0.3 REQUIRED)
find_package(SDL2 REQUIRED)

add_executable(game game.c)
target_link_libraries(game PRIVATE radialbar::radialbar SDL2::SDL2)
