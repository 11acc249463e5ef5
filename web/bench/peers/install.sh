#!/usr/bin/env bash
# Installs the peers, and a Node that they run on, into the folder that is named.
set -euo pipefail
from=$(cd "$(dirname "$0")" && pwd)
mkdir -p "$1" && cd "$1"
cmp -s "$from/package-lock.json" installed.json && exit

if [ ! -e node/bin/node ]; then
  if node -e 'process.exit(parseInt(process.versions.node) >= 22 ? 0 : 1)'; then
    ln -sfn "$(node -p 'path.resolve(process.execPath, "../..")')" node
  elif command -v micromamba >/dev/null; then
    micromamba create --quiet --yes --prefix "$PWD/node" --channel conda-forge nodejs=22 >&2
  else
    echo "Hocuspocus needs Node 22 or later. Put that, or micromamba, on the PATH." >&2
    exit 1
  fi
fi
cp "$from/package.json" "$from/package-lock.json" .
# SQLite is compiled here if no binary can be had, against this Node's own headers.
PATH=$PWD/node/bin:$PATH npm_config_nodedir=$PWD/node npm ci --no-audit --no-fund >&2
cp package-lock.json installed.json
