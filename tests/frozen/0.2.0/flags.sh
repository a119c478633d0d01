#!/bin/sh
# Uses every command, flag and named value that release 0.2.0 adds. It runs in a copy of its folder,
# with radialbar on the PATH, and leaves its pictures in drawn/.
set -eu

for palette in 1bit gameboy pico-8 pebble 8 none; do
    radialbar render --preset health-orb --size 32 --fill 0.6 --palette "$palette" --dither ordered \
        --pixel-scale 2 -o "drawn/palette_$palette.png"
done
printf '%s\n' 202040 e04040 ffe0c0 >three.hex
radialbar sheet --preset health-orb --size 24 --frames 3 --palette three.hex --dither none --quiet \
    -o drawn/palette_file.png
