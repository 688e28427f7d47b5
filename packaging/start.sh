#!/usr/bin/env bash
# Sets everything up, then opens the window on the given files, or on the sample manual.
set -euo pipefail
root="$(dirname "${BASH_SOURCE[0]}")/.."
bash "$root/packaging/setup.sh"
exec "$root/.venv/bin/termdesk" "${@:---sample}"
