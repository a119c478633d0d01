#!/bin/sh
# with_wine.sh PREFIX COMMAND... runs a command while one wine server stays up for it.
set -eu
mkdir -p "$1"
WINEPREFIX=$(cd "$1" && pwd)
shift
# No offers to download .NET or a browser, no menu entries, and no debugger to wait for after a crash.
WINEDLLOVERRIDES='mscoree,mshtml,winemenubuilder.exe,winedbg.exe='
export WINEPREFIX WINEDLLOVERRIDES WINEDEBUG=-all LC_ALL=C.UTF-8

wineserver --persistent
trap 'wineserver --kill' EXIT
trap 'exit 1' INT TERM HUP
wine wineboot >"$WINEPREFIX.log" 2>&1 || { cat "$WINEPREFIX.log" >&2; exit 1; }
"$@"
