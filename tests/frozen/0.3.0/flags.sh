#!/bin/sh
# Uses every command, flag and named value that release 0.3.0 adds. It runs in a copy of its folder,
# with radialbar on the PATH, and leaves its pictures in drawn/.
set -eu

for winding in nonzero evenodd; do
    radialbar render --shape 'M50 0L79 90L2 35H98L21 90Z' --winding "$winding" --size 48 --fill 0.7 \
        -o "drawn/winding_$winding.png"
done

radialbar presets dial >own.json
radialbar render --preset own.json --size 128 --max 240 --ticks 12 --start 270 --span 180 --fill 0.4 \
    -o drawn/own_dial.png
radialbar render --preset scenes/roles.json --size 144x96 --start 0.75turn --span 200grad --ticks 2 \
    --color teal --under drawn/winding_nonzero.png -o drawn/roles.png
echo '{"size": [144, 96], "layers": [{"preset": "scenes/roles.json", "box": [48, 0, 96, 96]}]}' >holder.json
radialbar render holder.json --fill 0.3 -o drawn/part_file.png

printf 'JASC-PAL\n0100\n2\n0 0 0\n0 255 0\n' >two.pal
printf '; two\nFF000000\nFF00FF00\n' >two.txt
for ending in pal txt; do
    radialbar render --size 24 --start 1.5rad --fill 0.5 --track none --background black \
        --palette "two.$ending" -o "drawn/palette_$ending.png"
done

radialbar render --kind bar --size 96x16 --skew 20 --segments 6 --origin 0.5 --fill 0.2 \
    -o drawn/skew_origin.png
for pair in plain,center grouped,left short,right clock,center; do
    radialbar render --kind bar --size 160x24 --fill 12345/20000 --label 'Mana {{{value}}}' \
        --label-format "${pair%,*}" --label-align "${pair#*,}" -o "drawn/label_${pair%,*}.png"
done

radialbar render scenes/live.json --set health=130/120 --set shield=0 -o drawn/overfull.png
radialbar render scenes/live.json --set health=20/120 --time 0.5 -o drawn/warning.png
radialbar sheet scenes/live.json --sweep shield --frames 3 --layout column -o drawn/sweep.png
radialbar animate scenes/live.json --keys health=1,0.2,0.2 --keys shield=0,30/120 --frames 9 --fps 10 \
    -o drawn/keys.png
echo '{"values": {"fuel": "9/60"}}' >fuel.json
radialbar render fuel.json --kind text --size 96x24 --bind fuel --label '{value} l' --show 0,0.25 \
    --pulse 0.5 --time 0.25 -o drawn/text.png
radialbar animate --kind bar --size 96x16 --keys 1,0.4,0.4 --frames 9 --fps 10 --smooth 0.2 --flash 0.3 \
    --flash-color gold --pulse 0.3 --period 0.9 -o drawn/motion.png

for engine in godot4 godot3 love webgl unity gamemaker; do
    radialbar shader --kind bar --size 24x6 --frames 21 --trail --max-size 256 --engine "$engine" -o "$engine.png"
done
ls godot4.tscn godot3.tscn love.lua webgl.js UnityBar.cs gamemaker.gml >/dev/null

# has FILE TEXT... looks for the names that a game uses in a shader's files.
has() {
    file=$1
    shift
    for text in "$@"; do
        grep -qF -e "$text" "$file"
    done
}
has godot4.gd 'extends Control' 'var value' 'var trail' 'var time'
has godot3.gd 'extends Control' 'var value' 'var trail' 'var time'
has love.lua 'width = 24, height = 6' '.draw(value, x, y, trail, time)'
has webgl.js 'export const width' 'export const height' 'export const textureUrl' 'export const glsl' \
    'export const uniforms' bar_value bar_trail bar_time bar_keys BAR_FLIP_Y 'vec4 bar(vec2 uv)'
has UnityBar.cs 'namespace Radialbar' 'public class UnityBar' 'public float value' 'public float trail' \
    'public float time' 'public Texture2D keys' 'public Shader shader'
has gamemaker.gml 'function draw_gamemaker(_value, _x, _y, _trail = 0, _time = 0)' shd_gamemaker

for topic in options shader presets bar state values motion place paint looks round stroke orb image \
    mesh label picture preset frames bake output run; do
    radialbar help "$topic" >/dev/null
done
