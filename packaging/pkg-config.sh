#!/bin/sh
# pkg-config.sh VERSION PREFIX INCLUDEDIR LIBDIR prints radialbar.pc.
set -eu
prefix=$2

escaped() {
    printf '%s\n' "$1" | sed "s/[[:space:]\\\\\"'#]/\\\\&/g"
}

# A folder under the prefix is written in terms of it, so that pkg-config can move them together.
folder() {
    case $1 in
    "$prefix"/*) printf '%s%s\n' "\${prefix}" "$(escaped "${1#"$prefix"}")" ;;
    *) escaped "$1" ;;
    esac
}

# Nothing is private, so that plain `--libs` links where there is only the static library.
cat <<TEXT
prefix=$(escaped "$prefix")
includedir=$(folder "$3")
libdir=$(folder "$4")

Name: radialbar
Description: Health and progress bars of any shape, drawn on the CPU
Version: $1
Requires: libdeflate jansson
Cflags: -I\${includedir}
Libs: -L\${libdir} -lradialbar -lm
TEXT
