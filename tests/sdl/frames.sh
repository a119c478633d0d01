#!/bin/sh
# frames.sh TOOL GAME runs the SDL2 example on SDL's dummy driver, and compares frames with `render`.
set -eu
tool=$1 game=$2
root=$(dirname "$0")/../..
export SDL_VIDEODRIVER=dummy
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

# expect_frame SCENE FRAME OPTION...
expect_frame() {
    scene=$1 frame=$2
    shift 2
    "$game" "$scene" "$frame" "$scratch/frame.bmp" 2>"$scratch/notes.txt" ||
        { cat "$scratch/notes.txt" >&2; exit 1; }
    "$tool" render "$scene" --quiet --background 161a23 "$@" -o "$scratch/render.png"
    "$tool" diff "$scratch/render.png" "$scratch/frame.bmp" >"$scratch/diff.txt" ||
        { echo "frame $frame of $scene is not render's $*: $(cat "$scratch/diff.txt")" >&2; exit 1; }
}

# expect_refusal SCENE MESSAGE
expect_refusal() {
    if "$game" "$1" 0 "$scratch/frame.bmp" 2>"$scratch/error.txt"; then
        echo "$1 was played" >&2
        exit 1
    fi
    grep -qF "$2" "$scratch/error.txt" || { echo "$1 gave: $(cat "$scratch/error.txt")" >&2; exit 1; }
}

hud=$root/docs/examples/sdl/hud.json
expect_frame "$hud" 0 --fill 1
expect_frame "$hud" 96 --fill 0.5 --trail 0.625
expect_frame "$hud" 40 --fill 0.75 --trail 1 --color white

# This one needs the loader. Its width is odd, and it has one layer, whose opacity is the scene's.
cp "$root/testdata/ring.png" "$scratch"
echo '{"size": [75, 64], "mask": "ring.png", "track": "#5070ff"}' >"$scratch/mask.json"
expect_frame "$scratch/mask.json" 96 --fill 0.5 --trail 0.625
expect_frame "$scratch/mask.json" 224 --fill 0 --opacity 0.5
grep -q 'note: .*ring.png: stretching' "$scratch/notes.txt" || { echo "a note is missing" >&2; exit 1; }

rm "$scratch/ring.png"
expect_refusal "$scratch/mask.json" ring.png
expect_refusal "$scratch/none.json" none.json
