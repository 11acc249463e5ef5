#!/bin/sh
# Makes sure that there is a Chromium: Debian's with its headless shell, else the one on PATH, else Playwright's own.
set -eu
has() { command -v "$1" >/dev/null; }
has chromium && has chromium-headless-shell && exit 0
if [ "$(id -u)" = 0 ] && grep -qsx 'ID=debian' /etc/os-release; then
  export DEBIAN_FRONTEND=noninteractive
  apt-get update -qq && apt-get install -y -qq chromium chromium-headless-shell fonts-noto-cjk >/dev/null && exit 0
fi
has chromium || has chromium-browser || { cd "$(dirname "$0")/.." && npx playwright install chromium; }
