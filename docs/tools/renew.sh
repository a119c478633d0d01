#!/bin/sh
# renew.sh BUILD FOLDER writes the generated pages and pictures of docs/ into FOLDER.
# Run it from the project's root.
set -euf
tool=$1/radialbar
folder=$2
mkdir -p "$folder/pictures"

"$1/docs/schema" >"$folder/scene.schema.json"

"$tool" sheet --preset health-bar --size 128x24 --frames 12 --padding 4 --quiet \
    -o "$folder/pictures/engines.png"

"$tool" animate docs/hud.json --keys health=0.8,0.8,0.5,0.5,0.2,0.2,0.2,0.8,0.8 \
    --keys mana=0.8,0.2,0.4,0.6,0.8 --keys spell=0,1,0.75,0.5,0.25,0,0 \
    --keys boss=0.8,0.6,0.6,0.45,0.45,0.8,0.8 --keys speed=0.8,0.3,0.95,0.8 \
    --frames 73 --fps 20 --dither ordered --quiet -o "$folder/pictures/hud.gif"
"$tool" sheet --preset stamina-wheel --size 64 --frames 16 --columns 8 --padding 2 --quiet \
    -o "$folder/pictures/sheet.png"

sed -n 's/^    radialbar \(.*\) -o \(.*\)/\2 \1/p' docs/palettes.md | while read -r name words; do
    # shellcheck disable=SC2086 # they are several
    "$tool" $words --pixel-scale 3 --quiet -o "$folder/pictures/palette_$name"
done
"$tool" animate --preset health-bar --size 256x32 --keys 1,0.6,0.6,0.2,0.2,1 --ease out --frames 76 \
    --fps 25 --trail-lag 0.4 --quiet -o "$folder/pictures/hit.gif"

# sheet_picture NAME OPTION... keeps the page of a sheet, and not its metadata.
sheet_picture() {
    name=$1
    shift
    "$tool" sheet "$@" --export lua --quiet -o "$folder/pictures/$name.png"
    rm "$folder/pictures/$name.lua"
}
sheet_picture packed --segments 5 --snap 5 --size 64 --track none --layout packed --padding 2
sheet_picture lvgl --size 96 --segments 8 --snap 8 --track none --color orange --layout packed --padding 4
sheet_picture arduino --size 48 --segments 8 --snap 8 --gap 3 --color white --track dimgray --background black \
    --palette 1bit --dither ordered --frames 5 --layout row --pixel-scale 2

# The manual ends in the help.
manual=$(sed '/^```text$/q' docs/commands.md)
help=$("$tool" help options)
printf '%s\n%s\n%s\n' "$manual" "$help" '```' >"$folder/commands.md"

{
    cat <<'TEXT'
# Gallery

Every preset follows `--fill`, fits any `--size`, and needs no files. Other options change it, and
`radialbar presets NAME` prints its [scene file](commands.md#presets) to edit. A dial or a meter that is
too small for its numbers leaves them out.

TEXT
    sed -n 's/^\([a-z][^|]*\)|.*/[<img src="pictures\/preset_\1.png" alt="\1" title="\1" height="HIGH">](#\1)/p' \
        src/scene/presets/list.txt | sed -E '/(-bar|hearts)\.png/s/HIGH/28/; s/HIGH/112/'
    grep '^[a-z]' src/scene/presets/list.txt | while IFS='|' read -r name summary options; do
        # shellcheck disable=SC2086 # the options are several words
        "$tool" render --preset "$name" $options -o "$folder/pictures/preset_$name.png"
        printf '\n## %s\n\n%s.\n\n![%s](pictures/preset_%s.png)\n\n' "$name" "$summary" "$name" "$name"
        printf '    radialbar render --preset %s %s -o %s.png\n' "$name" "$options" "$name"
    done
} >"$folder/gallery.md"
