#!/bin/sh
# facts.sh VERSION INCLUDEDIR LIBDIR prints radialbar-facts.cmake, which the package reads.
set -eu

cat <<TEXT
set(radialbar_installed_version $1)
set(radialbar_installed_needs jansson deflate)
set(radialbar_installed_includedir [==[$2]==])
set(radialbar_installed_libdir [==[$3]==])
TEXT
