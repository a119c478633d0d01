#!/bin/sh
# compare.sh CROSS VARIANT TOOL... draws with one build of the tool, on each of its instruction
# sets. The golden set must have the pixels of testdata/golden. The other files must have the bytes
# that the native tool left in CROSS/native, as both use the same release of libdeflate.
set -eu
cross=$1 variant=$2
shift 2

# The tool lists them when it refuses one.
isas=$("$@" render --isa '?' 2>&1 | sed -n "s/.*'?' is not //p" | sed 's/,//g; s/ or / /')
[ -n "$isas" ] || { echo "$variant: '$*' names no instruction set" >&2; exit 1; }

for isa in $isas; do
    out=$cross/$variant/drawn/$isa
    rm -rf "$out"
    mkdir -p "$out/golden"
    grep '^[^#]' tests/golden/cases.txt | while read -r name arguments; do
        # shellcheck disable=SC2086 # the arguments are split at spaces
        "$@" render --quiet --isa "$isa" $arguments -o "$out/golden/$name.png" </dev/null
    done
    "$cross/same_pixels" "$out/golden" testdata/golden/*.png
    sh tests/cross/draw_others.sh "$out/others" "$@" --isa "$isa"
    diff -rq "$cross/native" "$out/others"
    echo "$variant, $isa: $(find "$out/golden" -type f | wc -l) golden pictures and" \
        "$(find "$out/others" -type f | wc -l) other files are equal"
done
