# What the checks share. They run in a scratch folder, with a scratch HOME.
# shellcheck shell=bash

root=$PWD
export here=$root/tests/install

fail() {
    echo "FAILED: $*" >&2
    exit 1
}

check() {
    echo "install: ${1//_/ }"
    "$@"
}

# The commands under a heading of docs/install.md, or of the page that `page` names.
shown_under() {
    sed -n "/^#* $1\$/,/^#/s/^    //p" "$root/docs/${page:-install.md}" | grep . ||
        fail "docs/${page:-install.md} shows no command under $1"
}

run_shown_under() {
    local commands
    commands=$(shown_under "$1")
    eval "$commands"
}

# Takes what is compared, then the wanted text, and reads the actual text.
expect_text() {
    diff -u --label wanted --label got <(printf '%s\n' "$2") - || fail "$1"
}

expect_picture() {
    radialbar diff "$root/$1" "$2" >diff.txt || fail "$2 is not $1: $(cat diff.txt)"
}

files_under() {
    (cd "$1" && find . ! -type d | cut -c3- | sort)
}

header_version() {
    echo RBAR_VERSION | cc -E -P -imacros "$root/include/radialbar/context.h" - | tail -n 1 |
        tr -d '" '
}
