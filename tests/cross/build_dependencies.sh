#!/bin/sh
# Usage: build_dependencies.sh SOURCES PREFIX AR CC [FLAG...]
# Compiles what fetch_sources.sh left in SOURCES, and lays it out in PREFIX for pkg-config to find.
set -eu
sources=$(cd "$1" && pwd) prefix=$2 ar=$3
shift 3
rm -rf "$prefix"
mkdir -p "$prefix/objects"
cd "$prefix"

cp "$sources/libdeflate/libdeflate.h" "$sources/jansson/src/jansson.h" "$sources/giflib/gif_lib.h" .
sed -e 's/@json_inline@/inline/' -e 's/@json_have_[a-z_]*@/1/' \
    "$sources/jansson/src/jansson_config.h.in" >jansson_config.h
printf '#define %s 1\n' HAVE_STDINT_H HAVE_ATOMIC_BUILTINS >jansson_private_config.h

for file in "$sources"/jansson/src/*.c "$sources"/libdeflate/lib/*.c "$sources"/libdeflate/lib/*/*.c \
    "$sources"/giflib/egif_lib.c "$sources"/giflib/gif_hash.c "$sources"/giflib/gifalloc.c \
    "$sources"/giflib/openbsd-reallocarray.c; do
    folder=${file%/*}
    "$@" -w -c -I. -DHAVE_CONFIG_H "$file" -o "objects/${folder##*/}-${file##*/}.o"
done
"$ar" rcs libdependencies.a objects/*.o

for name in libdeflate jansson libgif; do
    cat >"$name.pc" <<END
Name: $name
Description: for a platform that the distribution does not build it for
Version: 0
Cflags: -isystem \${pcfiledir}
Libs: -L\${pcfiledir} -ldependencies
END
done
