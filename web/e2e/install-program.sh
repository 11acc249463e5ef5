#!/bin/sh
# Makes sure that there is the program named by $1. On Debian it comes from the package $2, which by default has the same name.
set -eu
command -v "$1" >/dev/null && exit 0
[ "$(id -u)" = 0 ] && command -v apt-get >/dev/null || { echo "The tests need $1; install ${2:-$1}." >&2; exit 1; }
apt-get update -qq && DEBIAN_FRONTEND=noninteractive apt-get install -y -qq "${2:-$1}" >/dev/null
