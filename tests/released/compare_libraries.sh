#!/bin/sh
# compare_libraries.sh RELEASED TREE SEED CASES asks two builds of library/ for the same lines.
set -eu
released=$1 tree=$2 seed=$3 cases=$4

"$released" "$seed" "$cases" >"$released.txt"
"$tree" "$seed" "$cases" >"$tree.txt" || echo "The tree failed after this case: $(tail -n 1 "$tree.txt")" >&2
if cmp -s "$released.txt" "$tree.txt"; then
    echo "The library gives the release's pixels in $cases cases of seed $seed"
    exit
fi
diff "$released.txt" "$tree.txt" | sed -n 's/^< //p' >"$tree.differing"
head -n 20 "$tree.differing" >&2
echo "The library differs from the release in $(wc -l <"$tree.differing") of $cases cases." >&2
echo "To compare the pixels of one: $tree $seed $cases CASE, and the same of $released" >&2
exit 1
