#!/bin/sh
# unpack.sh COMMIT FOLDER puts a release's files into the folder, unless they are there.
set -eu
commit=$1 folder=$2

[ -f "$folder/Makefile" ] && exit
if ! git cat-file -e "$commit^{commit}" 2>/dev/null; then
    echo "The release to compare with is commit $commit, which is not in the history here." >&2
    echo "Run git fetch --unshallow, or name a copy of that release with RELEASED=folder." >&2
    exit 1
fi
mkdir -p "$folder"
git archive "$commit" | tar -x -C "$folder"
