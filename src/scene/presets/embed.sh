#!/bin/sh
# Prints a row PRESET(name, summary, bytes) for each line of the list beside this script.
set -eu
folder=$(dirname "$0")
grep '^[a-z]' "$folder/list.txt" | while IFS='|' read -r name summary _; do
    bytes=$(od -An -v -tx1 "$folder/$name.json")
    printf 'PRESET("%s", "%s",\n' "$name" "$summary"
    printf '%s)\n' "$bytes" | sed 's/[0-9a-f][0-9a-f]/0x&,/g'
done
