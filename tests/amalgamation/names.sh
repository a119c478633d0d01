#!/bin/sh
# names.sh BUILD CC... checks that no two names clash in the amalgamation, and that the generator
# keeps apart each kind of name that two sources may share.
set -eu
root=$PWD build=$1
shift

"$@" -fsyntax-only -Wall -Wextra -Werror -Itests/amalgamation/game "$build/radialbar.c" || {
    echo "The amalgamation does not compile. Rename what clashes, or see packaging/amalgamation." >&2
    exit 1
}

scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"
mkdir -p src/raster

cat >src/shared.h <<'C'
#ifndef SHARED_H
#define SHARED_H
typedef struct { int size, (*total)(void); } table;
extern const table rbar_priv_1, rbar_priv_2;
#endif
C
cat >src/raster/simd.h <<'C'
#ifndef SIMD_H
#define SIMD_H
typedef char lanes[LANES];
#endif
C
for n in 1 2; do
    cat >"src/own_$n.h" <<C
#ifndef OWN_${n}_H
#define OWN_${n}_H
static inline int helper(void) { return $n; }
#endif
C
    cat >"src/$n.c" <<C
#include "shared.h"
#include "own_$n.h"
#define LANES $n
#include "raster/simd.h"
#define DEFINE_NUMBER(name) static const int name = $n;
DEFINE_NUMBER(number)
enum { FIRST = $n, SECOND };
typedef struct pair { int size; lanes lanes; } pair;
static const int size = $n, list[] = {$n};
static int (*const pointer)(void) = helper;
static int total(void) {
    const pair both = {.size = size}, *it = &both;
    return it->size + sizeof both.lanes + number + SECOND + list[0] + pointer() + sizeof "size";
}
const table rbar_priv_$n = {.size = size, .total = total};
C
done
cat >src/main.c <<'C'
#include "shared.h"
int main(void) { return !(rbar_priv_1.total() == 12 && rbar_priv_2.total() == 18); }
C

scripts=$root/packaging/amalgamation
awk -f "$scripts/join.awk" -f "$scripts/names.awk" -f "$scripts/tokens.awk" src/*.c >joined.c
"$@" -Werror -o joined joined.c
./joined || { echo "The joined sources mistook one source's name for another's." >&2; exit 1; }
