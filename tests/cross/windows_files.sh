#!/bin/sh
# windows_files.sh FOLDER NATIVE EXE checks how the Windows tool treats paths, files and streams.
set -eu
native=$(realpath "$2") exe=$(realpath "$3") ring=$(realpath testdata/ring.png)
rm -rf "$1"
mkdir -p "$1"
cd "$1"

fail() {
    echo "windows: $*" >&2
    exit 1
}

radialbar() {
    wine "$exe" "$@" --quiet
}

# refuses MESSAGE ARGUMENT...
refuses() {
    message=$1 status=0
    shift
    radialbar "$@" 2>error.txt || status=$?
    [ "$status" = 2 ] || fail "$* exits with $status"
    [ "$(cat error.txt)" = "radialbar: $message" ] || fail "$* says: $(cat error.txt)"
}

# The picture of the mask that most checks expect.
is_right() {
    cmp right.png "$1"
}

# No code page holds all of these, and the last takes two units of UTF-16.
art='größe 血条 ж💚'
mkdir "$art"
cp "$ring" "$art/$art.png"
"$native" render --quiet --mask "$ring" --fill 0.7 -o right.png

paths_are_unicode() {
    radialbar render --mask "$art/$art.png" --fill 0.7 -o "$art/a $art.png"
    is_right "$art/a $art.png"
    refuses "--mask: ж.png: cannot read it: No such file or directory" render --mask ж.png -o x.png
}

scenes_find_their_images() {
    drive_path=$(wine winepath --windows "$PWD/$art/$art.png" | sed 's|\\|\\\\|g')
    for mask in "$art.png" "..\\\\$art\\\\$art.png" "$drive_path"; do
        printf '{"mask": "%s", "fill": 0.7}\r\n' "$mask" >"$art/$art.json"
        radialbar render "$art\\$art.json" -o "$art\\b.png"
        is_right "$art/b.png"
        rm "$art/b.png"
    done
}

paths_may_be_long() {
    folder=$(printf '%0150d/%0150d' 1 2)
    mkdir -p "$folder"
    cp "$ring" "$folder/ring.png"
    radialbar render --mask "$folder/ring.png" --fill 0.7 -o "$folder/out.png"
    is_right "$folder/out.png"
}

a_threaded_sheet_has_the_same_files() {
    mkdir here there
    set -- sheet --size 64 --frames 60 --max-size 256 --threads 4 --export json,phaser,godot,lua,css,libgdx
    "$native" "$@" --quiet -o "here/$art.png"
    radialbar "$@" --stats -o "there\\$art.png" 2>stats.txt
    grep -qx 'threads: 4' stats.txt || fail "the sheet had no four threads"
    diff -r here there
}

an_old_file_is_replaced() {
    echo old >old.png
    radialbar render --mask "$ring" --fill 0.7 -o old.png
    is_right old.png
}

a_protected_file_is_kept() {
    cp right.png kept.png
    wine attrib +r kept.png
    refuses "kept.png: cannot write it: Permission denied" render -o kept.png
    is_right kept.png
}

no_spelling_overwrites_an_input() {
    cp "$ring" input.png
    ln input.png linked.png
    for output in input.png INPUT.PNG ".\\$art\\..\\input.png" linked.png; do
        refuses "$output: would overwrite the input input.png; choose another output" \
            render --mask input.png -o "$output"
    done
    cmp "$ring" input.png
    echo '{}' >hud.json
    refuses "Hud.json: would overwrite the input hud.json; choose another output" \
        sheet hud.json --export json -o Hud.png
    [ ! -e Hud.png ] || fail "a refused sheet was written"
}

impossible_outputs_are_named() {
    refuses 'none\x.png: cannot write it: its folder does not exist' render -o 'none\x.png'
    refuses "$art: is a folder; the output needs a file name" render -o "$art"
    refuses 'a|b.png: cannot write it: Invalid argument' render -o 'a|b.png'
}

standard_output_is_binary() {
    radialbar render --mask "$ring" --fill 0.7 -o - >redirected.png
    is_right redirected.png
    radialbar render --mask "$ring" --fill 0.7 -o - | is_right -
}

nul_is_not_standard_output() {
    radialbar render -o NUL | cmp /dev/null -
    radialbar render -o NUL
}

diff_tells_by_its_status() {
    radialbar diff right.png right.png
    status=0
    radialbar diff right.png "$ring" || status=$?
    [ "$status" = 1 ] || fail "diff of two pictures exits with $status"
}

folders_are_compared_and_updated() {
    mkdir -p "now/$art"
    cp right.png "now/$art/$art.png"
    radialbar diff 'golden\new' now\\ --update
    is_right "golden/new/$art/$art.png"
    cp "$ring" "now/$art/$art.png"
    radialbar diff golden/new now --update -o marks
    cmp "$ring" "golden/new/$art/$art.png"
    [ -s "marks/$art/$art.png" ] || fail "diff of two folders marks no change"
}

no_temporary_file_is_left() {
    [ -z "$(find . -name '*.tmp')" ] || fail "a temporary file is left"
}

paths_are_unicode
scenes_find_their_images
paths_may_be_long
a_threaded_sheet_has_the_same_files
an_old_file_is_replaced
a_protected_file_is_kept
no_spelling_overwrites_an_input
impossible_outputs_are_named
standard_output_is_binary
nul_is_not_standard_output
diff_tells_by_its_status
folders_are_compared_and_updated
no_temporary_file_is_left
echo "windows: paths, files and streams are right"
