#!/bin/sh
# old_make.sh FILE... checks that makefiles use nothing that GNU make 3.81, which macOS has, lacks.
set -eu

name='[[:alnum:]_]+'
newer="^([^	#].*:)?[ ]*((export|override) +)*(private|undefine|-?load) "
newer="$newer|^([^	#][^=]*)?(::=|!=|&:)"
newer="$newer|^ *define +$name *[:+?]?="
newer="$newer|[$][({](file|guile|let|intcmp) "
newer="$newer|[.](ONESHELL|RECIPEPREFIX|SHELLFLAGS|SHELLSTATUS|EXTRA_PREREQS|NOTINTERMEDIATE|WAIT)"

# The check is itself checked, on one line of each kind.
# shellcheck disable=SC2016 # this is make's syntax
for line in 'a.o: private FLAGS = -g' 'undefine A' 'A ::= b' 'A != date' 'a b &: c' \
    'define A =' '	$(file >a,b)' '.ONESHELL:'; do
    echo "$line" | grep -qE "$newer" || { echo "$0 overlooks: $line" >&2; exit 1; }
done

if grep -nHE "$newer" "$@" >&2; then
    echo 'GNU make 3.81 does not know these.' >&2
    exit 1
fi
