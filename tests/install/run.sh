#!/usr/bin/env bash
# Installs from a tarball and from a git URL, deletes the sources, and uses what is left.
set -euo pipefail
shopt -s inherit_errexit lastpipe

# shellcheck source=tests/install/support.sh
source tests/install/support.sh
# shellcheck source=tests/install/files.sh
source tests/install/files.sh
# shellcheck source=tests/install/programs.sh
source tests/install/programs.sh
# shellcheck source=tests/install/pages.sh
source tests/install/pages.sh
# shellcheck source=tests/install/cmake.sh
source tests/install/cmake.sh

scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"

# Nothing of the caller's may steer an install out of the scratch folder.
unset PREFIX DESTDIR BINDIR INCLUDEDIR LIBDIR DATADIR BUILD MFLAGS MAKELEVEL ZDOTDIR "${!XDG_@}" \
    "${!GIT_@}"
MAKEFLAGS="--silent --jobs=$(nproc)"
export MAKEFLAGS CFLAGS=-O0 LC_ALL=C HOME=$scratch
version=$(header_version)

# A repository of the working tree, so that changes are tested before they are committed.
make_origin() {
    git init --quiet --bare --initial-branch=main origin.git
    local git=(git -C "$root" --git-dir="$scratch/origin.git" --work-tree=.)
    "${git[@]}" add --all
    "${git[@]}" -c user.name=test -c user.email=test@localhost commit --quiet --message=Snapshot
}

# Installs from the folder `source`, deletes it, and uses the result.
install_and_use() {
    cd source
    check the_page_installs_every_file
    "$@"
    cd ..
    rm -rf source
    run_shown_under 'Your shell'
    check the_tool_draws_a_mask_and_a_preset
    check c_and_cpp_link_by_pkg_config
    check a_game_keeps_its_own_stb
    check only_public_names_are_exported
}

checks_that_need_the_build() {
    check installing_after_make_builds_nothing
    check destdir_stages_the_files
    check folders_may_have_odd_names
    check a_prefix_must_be_absolute
}

from_git() {
    echo "== From a git URL"
    mkdir "$HOME" && cd "$HOME"
    git clone --quiet "file://$scratch/origin.git" source
    install_and_use checks_that_need_the_build
    check the_example_builds_as_the_manual_shows
    check the_package_knows_its_version
    check the_static_library_alone_will_do
    check a_game_without_scenes_needs_no_jansson
    check the_manual_page_is_clean_and_whole
    check each_command_completes_its_own_options
    check tab_completes_in_real_shells
}

from_tarball() {
    echo "== From the tarball"
    mkdir "$HOME" && cd "$HOME"
    git clone --quiet "file://$scratch/origin.git" checkout
    check the_tarball_holds_the_tracked_files
    rm -rf checkout
    unpack source
    install_and_use check only_a_checkout_makes_a_tarball
    check a_game_embeds_the_amalgamation
    check cmake_fetches_the_tarball
    check cmake_adds_the_drawing_library_alone
    check cmake_installs_the_package_too
    check a_game_embeds_the_sources
    check uninstalling_leaves_no_file
}

make_origin
(HOME=$scratch/git from_git)
(HOME=$scratch/tarball from_tarball)
echo "install: all passed"
