# Checks of what `make install`, `uninstall` and `dist` do to files.
# shellcheck shell=bash disable=SC2154 # run.sh sets the variables

wanted_files() {
    {
        (cd "$root" && find include -name '*.h')
        printf '%s\n' bin/radialbar lib/libradialbar.{a,so,"so.$version"} lib/pkgconfig/radialbar.pc \
            lib/cmake/radialbar/radialbar-{config,config-version,facts}.cmake \
            share/man/man1/radialbar.1 share/bash-completion/completions/radialbar \
            share/zsh/site-functions/_radialbar share/fish/vendor_completions.d/radialbar.fish
    } | sort
}

expect_no_files() {
    [[ ! $(files_under "$1") ]] || fail "left in $1: $(files_under "$1")"
}

expect_refusal() {
    if "${@:2}" 2>"$HOME/error.txt"; then fail "${*:2} succeeded"; fi
    grep -qF "$1" "$HOME/error.txt" || fail "${*:2} said: $(cat "$HOME/error.txt")"
}

the_page_installs_every_file() {
    run_shown_under Installing
    files_under "$HOME/.local" | expect_text "the installed files" "$(wanted_files)"
}

installing_after_make_builds_nothing() {
    # The build is complete by now, so take away its last steps and have plain `make` redo them.
    rm -r build/packaging build/*radialbar*
    make
    local before
    before=$(find . -printf '%p %T@\n')
    make install PREFIX="$HOME/again" CC=false AR=false
    find . -printf '%p %T@\n' | expect_text "make install wrote to the checkout" "$before"
}

destdir_stages_the_files() {
    (umask 077 && shown_under Packaging | sh -e)
    files_under "$HOME/stage" | expect_text "the staged files" "$(wanted_files | sed 's|^|usr/|')"
    [[ ! $(find "$HOME/stage" ! -perm -044) ]] || fail "root's umask would hide files from users"
    [[ ! $(find "$HOME/stage" -lname '/*') ]] || fail "a link is absolute"
    if grep -r "$HOME/stage" "$HOME/stage"; then fail "a file mentions DESTDIR"; fi
    pkg-config --variable=libdir "$HOME/stage/usr/lib/pkgconfig/radialbar.pc" |
        expect_text "the staged libdir" /usr/lib
}

folders_may_have_odd_names() {
    local prefix="$HOME/Jo's  games, #1 & 100%" stage="$HOME/the stage" flags
    make install PREFIX="$prefix" DESTDIR="$stage"
    files_under "$stage$prefix" | expect_text "the files under an odd name" "$(wanted_files)"
    make uninstall PREFIX="$prefix" DESTDIR="$stage"
    expect_no_files "$stage"

    local libdir="$HOME/other libs"
    make install PREFIX="$prefix" LIBDIR="$libdir"
    # pkg-config escapes its output for a shell to read, as in a Makefile's recipe.
    flags=$(PKG_CONFIG_PATH=$libdir/pkgconfig pkg-config --cflags --libs radialbar)
    eval "cc \"\$here/game.c\" -o \"\$HOME/odd\" $flags"
    LD_LIBRARY_PATH=$libdir "$HOME/odd" "$HOME/odd.tga" | expect_text "the version" "$version"
    PATH=$prefix/bin:$PATH expect_cmake_game_to_draw find_package '' \
        -Dradialbar_DIR="$libdir/cmake/radialbar" -DRADIALBAR_DRAWING_ONLY=ON
}

a_prefix_must_be_absolute() {
    # shellcheck disable=SC2088 # as dash, zsh and fish pass it
    expect_refusal 'PREFIX must start with a slash' make install PREFIX='~/.local'
    expect_refusal 'LIBDIR must start with a slash' make uninstall PREFIX="$HOME/again" LIBDIR=lib
    # shellcheck disable=SC2088
    expect_refusal 'DESTDIR starts with a ~' make install DESTDIR='~/stage'
    [[ ! -e '~' ]] || fail "a folder named ~ was made"
}

the_tarball_holds_the_tracked_files() (
    cd checkout || exit
    echo private >untracked.txt
    run_shown_under 'The tarball'
    mv "build/radialbar-$version.tar.gz" "$HOME"
    tar -tzf "$HOME/radialbar-$version.tar.gz" | grep -v '/$' | sort |
        expect_text "the tarball's files" "$(git ls-files | sed "s|^|radialbar-$version/|" | sort)"

    sed -i "s/\"$version\"/\"7.8.9\"/" include/radialbar/context.h
    make dist
    tar -xzOf build/radialbar-7.8.9.tar.gz radialbar-7.8.9/include/radialbar/context.h |
        cmp - include/radialbar/context.h || fail "the tarball's name and header disagree"
)

unpack() {
    tar -xzf "$HOME/radialbar-$version.tar.gz"
    mv "radialbar-$version" "$1"
}

only_a_checkout_makes_a_tarball() {
    expect_refusal 'needs a git checkout' make dist
}

uninstalling_leaves_no_file() {
    unpack unbuilt
    touch "$HOME/.local/lib/libother.a"
    (cd unbuilt && shown_under Uninstalling | sh -e)
    files_under "$HOME/.local" | expect_text "the files after uninstalling" lib/libother.a
    [[ ! -e $HOME/.local/include/radialbar ]] || fail "the headers' folder is left"
}
