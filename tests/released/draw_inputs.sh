#!/bin/sh
# draw_inputs.sh RELEASED FOLDER makes the images that the cases name. They all come from the
# release, so that no change to the tree can alter them.
set -eu
released=$(cd "$1" && pwd)
mkdir -p "$2"
cd "$2"

draw() {
    name=$1
    shift
    "$released/build/radialbar" "$@" --quiet -o "$name"
}

cp "$released"/docs/shapes/*.png .
cp "$released/testdata/golden/mesh-gem.png" gem.png
cp "$released/testdata/golden/mesh-overlap.png" overlap.png
cp "$released/testdata/golden/orb-wave.png" orb.png

draw ring8.png mask --size 64 --depth 8
draw ring16.png mask --size 61 --start 225 --span 270 --thickness 40%
draw cells8.png mask --size 96 --depth 8 --segments 5 --gap 3
draw bar8.tga mask --kind bar --size 300x20 --corner 6
draw noise16.png mask --size 48 --thickness 100% --noise 0.6
draw snake16.png mask --size 80 --mask snake.png --direction follow
draw hard8.png mask --size 24 --depth 8 --no-aa
# Ramps as a painting program leaves them: opaque, of a narrow range, in steps, or in colour.
draw square8.png render --size 70 --radius 60 --thickness 100% --color black,white
draw narrow8.png render --kind bar --size 130x40 --color 555,777
draw backed8.bmp render --size 72 --color 111,white --background black
draw steps8.png render --kind pie --size 56 --slices 1,2,1,3 --color 222,666,aaa,eee
draw hues8.png render --kind hue-wheel --size 50

draw ring.png render --size 64 --color white
draw pixels.png render --size 15 --color white --no-aa
draw glass.png render --kind bar --size 37x23 --color f008,0f0,00f0 --corner 5
draw large.png render --kind orb --size 300 --fill 0.6
draw dot.png render --kind bar --size 1x1 --color 808080
