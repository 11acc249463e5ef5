#!/bin/sh
# Runs a command with a new PostgreSQL server on loopback, and removes the server afterwards.
#
#   postgres.sh COMMAND...
#
# The command gets its address in STET_TEST_DATABASE, and in STET_TEST_POSTGRES a program that takes
# pg_ctl's arguments, to stop and start it. If PostgreSQL is missing, Debian's or conda-forge's is installed.
set -eu
own=$(cd "$(dirname "$0")/../../.." && pwd)/.cache/postgres

find_programs() {
  for bin in /usr/lib/postgresql/*/bin "$own/bin" "$(dirname "$(command -v initdb || echo /none/initdb)")"; do
    [ -x "$bin/initdb" ] && return
  done
  return 1
}
if ! find_programs; then
  if [ "$(id -u)" = 0 ] && grep -qsx 'ID=debian' /etc/os-release; then
    apt-get update -qq && DEBIAN_FRONTEND=noninteractive apt-get install -y -qq postgresql >/dev/null
  elif command -v micromamba >/dev/null; then
    micromamba create -q -y -p "$own" -c conda-forge postgresql
  fi
  find_programs || { echo "Install PostgreSQL 15 or later, and put its initdb on PATH." >&2; exit 1; }
fi

dir=$(mktemp -d)
as=
echo test-password >"$dir/password"
# PostgreSQL refuses to run as root.
if [ "$(id -u)" = 0 ]; then
  as="setpriv --reuid=nobody --regid=$(id -g nobody) --clear-groups"
  chown -R nobody "$dir"
fi
printf '#!/bin/sh\ncd / && exec %s "%s/pg_ctl" -s -w -D "%s/data" -l "%s/log" "$@"\n' "$as" "$bin" "$dir" "$dir" >"$dir/ctl"
chmod +x "$dir/ctl"
trap '"$dir/ctl" stop -m immediate || true; rm -rf "$dir"' EXIT
trap 'exit 1' INT TERM

# English collation, as most databases have, shows any query that counts on the order of bytes.
(cd / && $as "$bin/initdb" -D "$dir/data" -U stet --pwfile "$dir/password" -A scram-sha-256 -E UTF8 --locale=C --locale-provider=icu --icu-locale=en-US --no-sync >/dev/null)
port=$(node -e 'const s = require("net").createServer().listen(0, "127.0.0.1", () => { console.log(String(s.address().port)); s.close(); })')
printf "listen_addresses = '127.0.0.1'\nport = %s\nunix_socket_directories = ''\nmax_connections = 200\n" "$port" >>"$dir/data/postgresql.conf"
"$dir/ctl" start || { cat "$dir/log" >&2; exit 1; }

STET_TEST_DATABASE="postgres://stet:test-password@127.0.0.1:$port/postgres?sslmode=disable" STET_TEST_POSTGRES="$dir/ctl" PATH="$PATH:$bin" "$@"
