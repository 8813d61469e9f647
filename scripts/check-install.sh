#!/usr/bin/env bash
# Installs the package from `npm pack` and from a git URL, outside the checkout and read-only, and checks that each
# copy adds, samples, queries, draws a PDF, serves and builds. The git URL installs what is committed.
set -euo pipefail

root=$(cd "$(dirname "$0")/.." && pwd)
work=$(mktemp -d)
trap 'chmod -R u+w "$work"; rm -rf "$work"' EXIT
chmod 755 "$work"

cd "$root"
npm run --silent build
tarball=$work/$(npm pack --silent --ignore-scripts --pack-destination "$work" | tail -n 1)

for source in "$tarball" "git+file://$root#$(git rev-parse HEAD)"; do
  prefix=$(mktemp -d "$work/installed.XXXXXX")
  (cd "$prefix" && echo '{}' >package.json && npm install --silent --no-audit --no-fund "$source")
  chmod -R a+rX,a-w "$prefix"
  "$root/node_modules/.bin/tsx" test/install/use-installed.ts "$prefix/node_modules/.bin/passk"
  echo "Installed from ${source%%#*}: adds, samples, queries, draws a PDF, serves and builds."
done
