#!/bin/sh
# Usage: fetch_sources.sh FOLDER
# Unpacks the distribution's sources of libdeflate, jansson and giflib into folders of those names in
# FOLDER. apt works on a copy of the machine's list of archives, so nothing outside FOLDER changes
# and it needs no root.
set -eu
rm -rf "$1"
mkdir -p "$1/apt/archives" "$1/apt/lists/partial"
cd "$1"

list='' parts=''
eval "$(apt-config shell list Dir::Etc::SourceList/f parts Dir::Etc::SourceParts/d)"
for file in "$list" "$parts"*.list "$parts"*.sources; do
    [ ! -f "$file" ] ||
        sed -e '/^deb-src/d' -e 's/^deb[[:space:]]/deb-src /' -e 's/^Types:.*/Types: deb-src/' \
            "$file" >"apt/archives/${file##*/}"
done

# The machine's hooks are dropped, since they act on its own lists and cache.
cat >apt/apt.conf <<END
Dir::Etc::SourceList "/dev/null";
Dir::Etc::SourceParts "$PWD/apt/archives";
Dir::State::Lists "$PWD/apt/lists";
Dir::Cache "$PWD/apt";
#clear APT::Update::Pre-Invoke;
#clear APT::Update::Post-Invoke;
#clear APT::Update::Post-Invoke-Success;
END
apt-get -qq -c apt/apt.conf update
apt-get -qq -c apt/apt.conf source --download-only libdeflate jansson giflib

for name in libdeflate jansson giflib; do
    mkdir "$name"
    tar -xf "$name"_*.orig.tar.*[z2] -C "$name" --strip-components 1
done
rm -rf apt ./*_*
