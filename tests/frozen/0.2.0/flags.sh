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
radialbar render --size 24 --fill 0.6 -o drawn/still.gif
radialbar animate --size 24 --keys 1,0.25,0.75 --frames 7 --fps 15 --trail-lag 0.2 --quiet \
    -o drawn/keys.gif

radialbar sheet --segments 3 --snap 3 --size 24 --layout packed --scales 1,2 --export json --quiet \
    -o cells.png
cp cells.png drawn/packed.png
cp cells@2x.png drawn/packed_2x.png
echo '{"size": 16}' >ring.json
echo '{"kind": "bar", "size": [32, 6]}' >bar.json
radialbar sheet ring.json bar.json --frames 3 --export lua --quiet -o atlas.png
cp atlas.png drawn/atlas.png
for format in argb8888 rgb565a8 a8 indexed; do
    for kind in c lvgl; do
        radialbar sheet --size 8 --frames 2 --palette 4 --export "$kind" --pixel-format "$format" \
            --quiet -o arrays.c
        grep -q 'arrays_frame_for(float value);' arrays.h
    done
done

radialbar render --size 16 --start 45 --scale 2 --fill 0.5 --color f00,0f0,00f -o plain.png
radialbar render --size 16px --start 45deg --scale 2x --fill 0.5 \
    --color 'rgb(255,0,0),hsl(120 100% 50%),0x0000ff' -o spelled.png
radialbar diff plain.png spelled.png

mkdir now
radialbar animate --size 16 --frames 3 --quiet -o now/fill.png
radialbar diff golden now --update --quiet
radialbar diff golden now --quiet
radialbar animate --size 16 --frames 3 --color red --quiet -o now/fill.png
radialbar diff golden now -o changes --quiet || test $? = 1
test -s changes/fill.png

for shape in heart star drop shield flask bolt diamond hexagon; do
    radialbar render --shape "$shape" --size 32 --fill 0.6 --direction up -o "drawn/shape_$shape.png"
done

radialbar render --kind bar --size 24x12 --corner 6 --color red,blue -o pill.png
radialbar render --size 48x16 --sprite 'pill.png#patch=6,6,6,6' --fill 0.8 --direction right \
    --empty 'pill.png#xywh=0,2,24,8&tile=8,4,8,4' -o drawn/nine_patch.png
radialbar render --size 96 --fill 0.7 --start 225 --span 270 --ticks 4 --mark-labels --min -20 --max 20 \
    --label '{value}/{max}' --decimals 1 --no-label-zero -o drawn/numbered.png
for side in inside outside; do
    radialbar render --size 64 --ticks 2 --mark-labels --mark-label-side $side --mark-label-size 8 \
        -o drawn/numbered_$side.png
done

radialbar render --preset potion --size 48 --fill 0.6 --time 0.2 -o drawn/potion.png
radialbar render --kind orb --mask drawn/shape_star.png --fill 0.6 -o drawn/vessel_mask.png

radialbar render --size 64 --fill 0.6 --halo 6,2 --halo-color gold --shadow 1,2,3 --shadow-color navy \
    --bevel -2 --edge 8 --edge-color yellow --across ffffff80,00000080 -o drawn/light.png
radialbar render --kind bar --size 64x16 --fill 0.6 --segments 4 --color lime,red --color-by-segment \
    --clip pill.png --tip 'pill.png#xywh=0,0,8,12' -o drawn/handle.png
for tint in multiply flat; do
    radialbar render --sprite pill.png --repeat 2x2 --spacing 2 --fill 0.4 --trail 0.6 --direction right \
        --tint $tint -o drawn/copies_$tint.png
done

radialbar render --shape heart --size 32 --fill 0.6 --path 2,4,16,24,30,4 -o drawn/path.png
radialbar render --shape M0,0H32V5H6V7H32V12H0Z --size 32 --fill 0.6 --direction follow --bridge 3 \
    -o drawn/bridge.png

for preset in hearts neon-gauge ability dial boss-crest framed-bar led-meter; do
    radialbar render --preset $preset --scale 0.4 --fill 0.62 --trail 0.7 -o "drawn/preset_$preset.png"
done
