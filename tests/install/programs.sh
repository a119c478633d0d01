# Checks of the installed tool and libraries, and of the sources inside a game.
# shellcheck shell=bash disable=SC2154 # run.sh sets the variables

the_tool_draws_a_mask_and_a_preset() {
    command -v radialbar | expect_text "the tool on the path" "$HOME/.local/bin/radialbar"
    LD_LIBRARY_PATH='' radialbar --version | expect_text "the version" "radialbar $version"
    radialbar render --size 64 --fill 0.7 --mask "$root/testdata/ring.png" --quiet -o mask.png
    expect_picture testdata/golden/image-shape.png mask.png
    radialbar render --preset health-orb --fill 0.65 -o orb.png
    expect_picture docs/pictures/preset_health-orb.png orb.png
}

# Every game here prints the library's version, and draws the default ring.
expect_game_to_draw() {
    ./game game.tga | expect_text "the game's version" "$version"
    expect_picture testdata/golden/ring-default.png game.tga
    rm game game.tga
}

needed_library() {
    objdump -p game | awk '$1 == "NEEDED" && /radialbar/ { name = $2 } END { print name }'
}

link_both_ways() {
    run_shown_under Linking
    needed_library | expect_text "the soname" "libradialbar.so.$version"
    expect_game_to_draw
    run_shown_under Statically
    needed_library | expect_text "what a static game needs" ''
    expect_game_to_draw
}

# These two have the page's `cc game.c` compile another kind of game.
link_as_cpp() (
    # shellcheck disable=SC2317 # the page calls it
    cc() { c++ -x c++ -std=c++11 -Wall -Wextra -Wpedantic -Werror "$@"; }
    link_both_ways
)

link_with_stb() (
    # shellcheck disable=SC2317,SC2046 # the flags are several words
    cc() { command cc $(pkg-config --cflags stb) "$@" -lm; }
    link_both_ways
)

c_and_cpp_link_by_pkg_config() {
    pkg-config --modversion radialbar | expect_text "the package's version" "$version"
    cp "$here/game.c" game.c
    link_both_ways
    cp "$here/game.cpp" game.c
    link_as_cpp
}

a_game_keeps_its_own_stb() {
    cp "$here/own_stb.c" game.c
    link_with_stb
}

defined_names() {
    nm --defined-only --portability "$@" | awk 'NF > 1 { print $1 }' | sort
}

# Types of functions are declared like them, after `typedef`.
declared_functions() {
    echo '#include <radialbar.h>' | cc -E -P -I"$HOME/.local/include" - | grep -v '^typedef' |
        grep -o 'rbar_[a-z0-9_]*(' | tr -d '(' | sort -u
}

only_public_names_are_exported() {
    local lib=$HOME/.local/lib/libradialbar
    defined_names --dynamic "$lib.so" | expect_text "the exported names" "$(declared_functions)"
    defined_names --extern-only "$lib.a" | grep -v '^rbar_priv_' |
        expect_text "the archive's names" "$(declared_functions)"
    cc -shared -o plugin.so -Wl,--whole-archive "$lib.a" -Wl,--no-whole-archive
}

a_game_without_scenes_needs_no_jansson() {
    c++ "$here/game.cpp" -o game -I"$HOME/.local/include" "$HOME/.local/lib/libradialbar.a" -ldeflate -lm
    expect_game_to_draw
}

a_game_embeds_the_amalgamation() (
    unpack amalgamating
    cd amalgamating || exit
    page=library.md run_shown_under 'Two files'
    mkdir ../two_files && mv build/radialbar.[ch] ../two_files
    cd ../two_files && rm -r ../amalgamating
    cp -R "$root/tests/amalgamation/game/core" .
    cp "$here/game.c" .
    cc game.c radialbar.c -o game -I. -lm
    expect_game_to_draw
    expect_refusal 'without -ffast-math' cc -E -ffast-math radialbar.c >/dev/null
)

a_game_embeds_the_sources() {
    unpack whole
    mkdir -p radialbar/src
    cp -R whole/include radialbar
    cp -R whole/src/{core,raster,bars} radialbar/src
    rm -r whole
    cp "$here/game.c" game.c
    run_shown_under 'Embedding the sources'
    needed_library | expect_text "what an embedding game needs" ''
    expect_game_to_draw
}
