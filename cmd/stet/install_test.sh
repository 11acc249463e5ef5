#!/bin/sh
# Installs Stet both ways, and has each program do its main job in an empty folder with no network.
# Run from the root of a clone, with the archive of `make dist` as the argument. It needs Linux, curl and ip.
set -eu
if [ "$1" != --try ]; then
  scratch=$(mktemp -d) && trap 'rm -rf "$scratch"' EXIT
  GOBIN=$scratch/go go install ./cmd/stet
  mkdir "$scratch/dist" && tar -xzf "$1" -C "$scratch/dist" --strip-components 1
  for way in go dist; do
    mkdir "$scratch/$way-home"
    unshare --map-root-user --net "$0" --try "$scratch/$way" "$scratch/$way-home"
  done
  exit
fi

PATH=$2:$PATH && cd "$3"
ip link set lo up
stet --version
echo 'correct horse' | stet user add --email ana@example.org --name Ana --password-stdin
STET_TOKEN=$(stet token add --email ana@example.org) && export STET_TOKEN
stet serve >serve.log &
server=$! && trap 'kill $server; wait $server' EXIT
fetch() { path=$1 && shift && curl -fsS --noproxy '*' -H "Authorization: Bearer $STET_TOKEN" "http://127.0.0.1:8080$path" "$@"; }
fetch /healthz --retry 30 --retry-connrefused --retry-delay 1 2>/dev/null
printf '# Plan\n\n周五发布\n' >plan.md && stet import plan.md
fetch /api/v1/ops -d '{"operation":"search_documents","query":"发布"}' | grep -q '"title":"Plan"'
fetch "$(fetch /login | grep -o 'src="/[^"]*\.js[^"]*' | head -1 | cut -c6-)" -o script.js && test -s script.js
stet backup backup.zip && stet restore backup.zip --data restored && stet verify --data restored
