#!/bin/sh
# Makes sure that there is the proxy named by $1, nginx or caddy, and a certificate for localhost in the folder $2.
set -eu
if ! command -v "$1" >/dev/null; then
  [ "$(id -u)" = 0 ] && command -v apt-get >/dev/null || { echo "Install $1, and put it on PATH." >&2; exit 1; }
  # Debian starts a service as it installs it, on every address. The program is all that is needed, so it is only unpacked.
  mkdir -p "$2" && cd "$2"
  apt-get update -qq && apt-get download -qq "$1" && dpkg-deb -x "$1"_*.deb package && rm "$1"_*.deb
  cp package/usr/*bin/"$1" . && rm -r package
fi
mkdir -p "$2"
openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -days 2 -subj /CN=localhost \
  -addext subjectAltName=DNS:localhost -keyout "$2/privkey.pem" -out "$2/fullchain.pem" 2>/dev/null
