# Checks of CMake's ways to the library, and of the SDL2 example on an installed copy.
# shellcheck shell=bash disable=SC2154 # run.sh sets the variables

quietly() {
    "$@" >"$HOME/log.txt" 2>&1 || fail "$*: $(cat "$HOME/log.txt")"
}

expect_frames_from() {
    sh "$root/tests/sdl/frames.sh" radialbar "$1" || fail "the example's frames"
}

# Takes the WAY, its FROM and further options.
configure_game() {
    rm -rf built
    cmake -S "$here/cmake" -B built -DROOT="$root" -DWAY="$1" -DFROM="$2" "${@:3}"
}

expect_cmake_game_to_draw() {
    quietly configure_game "$@"
    quietly cmake --build built
    cp built/game game
    LD_LIBRARY_PATH='' expect_game_to_draw
}

the_example_builds_as_the_manual_shows() (
    cp -R "$root/docs/examples/sdl" example
    cd example || exit
    page=library.md quietly run_shown_under 'By pkg-config'
    expect_frames_from ./game
    page=library.md quietly run_shown_under 'By CMake'
    LD_LIBRARY_PATH='' expect_frames_from build/game
)

the_package_knows_its_version() {
    local prefix=-DCMAKE_PREFIX_PATH=$HOME/.local
    quietly configure_game find_package 0.1 "$prefix"
    quietly configure_game find_package "$version;EXACT" "$prefix"
    expect_refusal "version: $version" configure_game find_package 99 "$prefix" >/dev/null
    expect_refusal "version: $version" configure_game find_package "0.1...<$version" "$prefix" >/dev/null
}

# As on macOS and Windows. The copy has also been moved since it was installed.
the_static_library_alone_will_do() (
    cp -R "$HOME/.local" moved
    rm moved/lib/libradialbar.so*
    expect_cmake_game_to_draw find_package '' -DCMAKE_PREFIX_PATH="$PWD/moved"
    grep -rqF "$PWD/moved/include" built/CMakeFiles/game.dir || fail "the headers did not move"
    LD_LIBRARY_PATH='' expect_frames_from built/sdl_game

    local flags
    flags=$(PKG_CONFIG_PATH=moved/lib/pkgconfig pkg-config --define-prefix --cflags --libs radialbar)
    # shellcheck disable=SC2046,SC2086 # the flags are several words
    cc "$root/docs/examples/sdl/game.c" -o game $flags $(pkg-config --cflags --libs sdl2)
    needed_library | expect_text "what the example needs" ''
    expect_frames_from ./game
)

cmake_fetches_the_tarball() {
    expect_cmake_game_to_draw FetchContent "$HOME/radialbar-$version.tar.gz"
    expect_frames_from built/sdl_game
    tr -d ' \n' <built/_deps/radialbar-build/generated/presets.def |
        cmp - <(sh "$root/src/scene/presets/embed.sh" | tr -d ' \n') || fail "CMake's presets differ"
}

cmake_adds_the_drawing_library_alone() {
    unpack 'my vendor'
    rm -r 'my vendor'/src/{io,scene,text}
    expect_cmake_game_to_draw add_subdirectory "$PWD/my vendor" -DRADIALBAR_DRAWING_ONLY=ON
}

cmake_installs_the_package_too() {
    unpack by_cmake
    quietly cmake -S by_cmake -B by_cmake/build -DCMAKE_BUILD_TYPE=None
    quietly cmake --build by_cmake/build
    quietly cmake --install by_cmake/build --prefix "$HOME/other"
    rm -r by_cmake
    expect_cmake_game_to_draw find_package '' -DCMAKE_PREFIX_PATH="$HOME/other"
    grep -qF "$HOME/other/" built/CMakeCache.txt || fail "another package was found"
    expect_frames_from built/sdl_game
}
