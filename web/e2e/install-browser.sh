#!/bin/sh
# Makes sure that the browser tests have a Chromium: the one on PATH, else Debian's, else Playwright's own.
set -eu
command -v chromium >/dev/null || command -v chromium-browser >/dev/null && exit 0
if [ "$(id -u)" = 0 ] && grep -qsx 'ID=debian' /etc/os-release; then
  apt-get update -qq && DEBIAN_FRONTEND=noninteractive apt-get install -y -qq chromium fonts-noto-cjk >/dev/null && exit 0
fi
cd "$(dirname "$0")/.." && npx playwright install chromium
