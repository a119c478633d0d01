#!/bin/sh
# includes.sh checks, from the project's root, that includes point one way and form no circle.
set -eu

status=0
pairs=$(find include src cli \( -name '*.[ch]' -o -name '*.def' \) \
    -exec awk -f "$(dirname "$0")/includes.awk" {} +) || status=1

# Not every tsort fails on a circle, but each names its members.
circles=$(echo "$pairs" | tsort 2>&1 >/dev/null) || true
if [ -n "$circles" ]; then
    printf 'These files include each other in a circle:\n%s\n' "$circles" >&2
    status=1
fi
exit $status
