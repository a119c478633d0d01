#!/bin/sh
# Usage: notices.sh SOURCES [PACKAGE...]
# Prints the licences of the libraries that are compiled into radialbar.wasm: those that
# tests/cross/fetch_sources.sh left in SOURCES, and those from the distribution's packages.
# Then those of the npm packages in the folders given.
set -eu

notice() {
    printf '==== %s ====\n\n' "$1"
    cat "$2"
    echo
}

for file in "$1"/*/LICENSE "$1"/*/COPYING; do
    folder=${file%/*}
    notice "${folder##*/}" "$file"
done
notice stb /usr/share/doc/libstb-dev/copyright
notice wasi-libc /usr/share/doc/wasi-libc/copyright

shift
for folder; do
    notice "${folder#*node_modules/}" "$folder"/LICEN[CS]E
done
