#!/usr/bin/env bash
# Runs a task of pixi.toml, first obtaining pixi, and a browser for the tasks that need one.
set -euo pipefail
cd "$(dirname "$0")"

case "${1:-}" in
  start | dev | test | build | page | pictures | lint | bench | fuzz | firefox | package) ;;
  *) echo "usage: ./x start | dev | test | build | page | pictures | lint | bench | fuzz | firefox | package" >&2 && exit 2 ;;
esac

export PATH="$PATH:$PWD/.pixi/self/bin"
if ! command -v pixi >/dev/null; then
  if conda=$(command -v micromamba || command -v mamba || command -v conda); then
    "$conda" create --yes --quiet --prefix "$PWD/.pixi/self" --channel conda-forge pixi
  else
    curl -fsSL https://pixi.sh/install.sh | PIXI_HOME="$PWD/.pixi/self" PIXI_NO_PATH_UPDATE=1 bash
  fi
fi

# The lock file covers linux-64, which includes WSL. Any other platform is added to it on first use.
case "$(uname -sm)" in
  "Darwin arm64") platform=osx-arm64 ;;
  "Darwin x86_64") platform=osx-64 ;;
  "Linux aarch64") platform=linux-aarch64 ;;
  *) platform=linux-64 ;;
esac
grep -q "\"$platform\"" pixi.toml || pixi workspace platform add "$platform"

if [[ $1 == test || $1 == bench || $1 == pictures ]]; then
  pixi run --locked packages
  if ! pixi run node tools/browser.mjs; then
    if [[ $(id -u) == 0 ]] && grep -qs '^ID=debian' /etc/os-release; then
      apt-get update && apt-get install --yes chromium
    else
      pixi run npx playwright install --with-deps chromium
    fi
  fi
fi

if [[ $1 == test || $1 == firefox ]]; then
  pixi install --locked --environment firefox --environment oldest-firefox
fi

exec pixi run --locked "$@"
