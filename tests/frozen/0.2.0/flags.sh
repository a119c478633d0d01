#!/bin/sh
# Uses every command, flag and named value that release 0.2.0 adds. It runs in a copy of its folder,
# with radialbar on the PATH, and leaves its pictures in drawn/.
set -eu
