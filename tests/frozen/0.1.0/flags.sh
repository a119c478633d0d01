#!/bin/sh
# Uses every command, flag and named value of release 0.1.0. It runs in a copy of its folder, with
# radialbar on the PATH, and leaves its pictures in drawn/.
set -eu
cd inputs

# draw NAME COMMAND OPTIONS...
draw() {
    name=$1
    shift
    radialbar "$@" --quiet -o "../drawn/flags_$name.png"
}

# small NAME OPTIONS...
small() {
    name=$1
    shift
    draw "$name" render --size 48 --fill 0.6 "$@"
}

# exits STATUS COMMAND...
exits() {
    wanted=$1
    shift
    status=0
    "$@" >/dev/null 2>&1 || status=$?
    test "$status" = "$wanted"
}

draw default render
for kind in ring bar orb pie hue-wheel; do
    small "$kind" --kind "$kind"
done
for direction in cw ccw split right left up down split-x split-y outward inward follow; do
    small "$direction" --kind image --sprite snake.png --track 444 --direction "$direction"
done
for preset in health-bar health-orb mana-orb boss-ring stamina-wheel segmented-shield cooldown \
    spinner speedometer bipolar-knob activity-rings; do
    radialbar presets | grep -q "^$preset "
    small "$preset" --preset "$preset"
done

small arc --start 225 --span=270 --radius 90% --thickness 7 --caps round --trail +0.2 \
    --trail-color white --color '#f00,gold@0.3,00ff00cc' --track navy,teal
small cells --segments 5 --gap 3 --caps flat --border 1 --border-color white --color red,lime \
    --color-by-fill --opacity 0.8
small marks --kind bar --box 4,16,40,16 --corner 5 --slant 20 --marks 0.25,0.75 --mark-color red \
    --mark-width 3 --mark-length 24
small torn --kind bar --noise 0.2 --seed 7 --feather 0.05
small hard --kind bar --texture tile.png --no-aa --filter linear --rotate 10
small blocky --texture tile.png --filter nearest --aa
small boss --phases 500:1000,500 --fill 1800/2000 --intro 50%
small no-pips --phases 500:1000,500 --fill 1800/2000 --no-pips
small placed --center 20,28 --radius 18 --rotate 20 --turn 50 --spin 90 --time 0.25
small liquid --kind orb --gloss 0.4 --light 1,-1,1 --glow 0.2 --wave 2 --texture tile.png \
    --texture wheel.png --time 0.3
small plain --kind orb --plain --by-area --fill 0.25
small slices --kind pie --slices 30,12,58 --thickness 60% --fill 100%
small label --label '{percent}%/{value}' --max 5 --label-size 10 --label-color gold --label-at 24,20
small font --label HP --font two_letters.ttf
small stack --scale 1.5 --background '#0008' --under 'wheel.png#xywh=8,8,24,24' --over snake.png
small anchor --mask snake.png --mask-mode shape --direction follow --anchor 48,0
small empty --sprite wheel.png --empty tile.png --method shader --bounds image
small slice --sprite wheel.png --method slice --bounds visible --wireframe
small ramp --mask ramps.png --mask-mode auto --invert --normalize --fill 0.3
for round in nearest up down; do
    small "round-$round" --range 0.2,0.9 --snap 5 --round "$round"
done
for flip in x y xy; do
    small "flip-$flip" --flip "$flip" --start 30
done
for strip in cut squeeze; do
    small "$strip" --sides 7 --strip "$strip"
done
for channel in r g b a; do
    small "channel-$channel" --mask ramps.png --mask-mode order --channel "$channel"
done
for angles in box true; do
    draw "angles-$angles" render --sprite tile.png --size 48x24 --fill 1/8 --angles "$angles"
done
for wrap in clamp repeat; do
    draw "$wrap" render ../scenes/mesh.json --kind mesh --wrap "$wrap"
done
for mode in bleed clear premultiply; do
    small "$mode" --alpha-mode "$mode"
done
small switched-off --kind orb --by-area --no-by-area --plain --no-plain --wireframe --no-wireframe

for depth in 8 16; do
    draw "depth-$depth" mask --sprite snake.png --direction follow --depth "$depth"
done

draw grid sheet --size 16 --frames 5 --from 0.9 --to 0.1 --layout grid --columns 4 --padding 2 \
    --extrude 1 --pot
draw row sheet --size 16 --fill 0.5 --time-frames 3 --spin 360 --layout row
draw column sheet --size 16 --frames 3 --layout column
draw files sheet --size 16 --frames 2 --layout files
draw pages sheet --size 16 --frames 5 --max-size 32

radialbar sheet --size 16 --frames 4 --fps 12 --export json,phaser,godot --export lua,css,libgdx \
    --quiet --output hp.png
for file in hp.json hp.phaser.json hp.css; do
    grep -q hp_003 "$file"
done
for file in hp.json hp.phaser.json hp.tres hp.lua hp.css hp.atlas; do
    grep -q 'hp\.png' "$file"
done
grep -q '"speed": 12' hp.tres

# A picture shows only the first frame, so the easings are told apart by their files.
for ease in linear in out in-out; do
    draw "ease-$ease" animate --size 16 --frames 5 --from 0.3 --fps 10 --ease "$ease"
done
test "$(cksum ../drawn/flags_ease-*.png | cut -d' ' -f1 | sort -u | wc -l)" -eq 4

# These change no pixel.
radialbar render --size 48 --fill 0.6 -o - >same.png
for options in '--compress fast' '--compress small' '--compress default' '--threads 3' \
    '--isa portable'; do
    # shellcheck disable=SC2086 # a flag and its value
    radialbar render --size 48 --fill 0.6 $options -o other.png
    exits 0 radialbar diff same.png other.png
done
for type in tga bmp; do
    radialbar render --size 48 --fill 0.6 -o "other.$type"
    exits 0 radialbar diff same.png "other.$type"
done
radialbar scene --size 48 --fill 0.6 >printed.json
radialbar render printed.json -o other.png
exits 0 radialbar diff same.png other.png

radialbar render --size 48 --fill 0.7 -o other.png
exits 1 radialbar diff same.png other.png -o ../drawn/flags_diff.png
exits 0 radialbar diff same.png other.png --tolerance 255
exits 0 radialbar diff same.png other.png --max-pixels 200
exits 2 radialbar render --fill 70 -o other.png

radialbar render --sprite tile.png --method slice --fill 0.9 --stats -o other.png 2>&1 |
    grep -qx 'triangles: 5'
radialbar render --size 8 --preview | grep -q '38;2;'
radialbar --help | grep -q -e --fill
radialbar sheet -h | grep -q -e --frames
radialbar --version | grep -q '^radialbar [0-9]'
