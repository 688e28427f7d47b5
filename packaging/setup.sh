#!/usr/bin/env bash
# Makes .venv in the checkout, with Qt's system libraries. Usage: setup.sh [EXTRAS]
# It does nothing when all is in place.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/.."
extras="${1:-}"
python="${PYTHON:-python3}"

if ! "$python" -c 'import sys; sys.exit(sys.version_info < (3, 11))'; then
    echo "TermDesk needs Python 3.11 or later. Set PYTHON to one." >&2
    exit 2
fi

as_root() { if [ "$(id -u)" = 0 ]; then "$@"; else sudo "$@"; fi; }

if command -v apt-get >/dev/null; then
    wanted=(fonts-dejavu-core libdbus-1-3 libegl1 libfontconfig1 libgl1 libglib2.0-bin libgomp1
        libxcb-cursor0 libxcb-icccm4 libxcb-image0 libxcb-keysyms1 libxcb-randr0
        libxcb-render-util0 libxcb-shape0 libxcb-xinerama0 libxkbcommon-x11-0)
    "$python" -c 'import ensurepip' 2>/dev/null || wanted+=(python3-venv)
    missing=()
    for package in "${wanted[@]}"; do
        [[ "$(dpkg-query -W -f '${Status}' "$package" 2>/dev/null)" == *"ok installed"* ]] ||
            missing+=("$package")
    done
    if [ ${#missing[@]} -gt 0 ]; then
        echo "Installing system libraries: ${missing[*]}" >&2
        as_root apt-get update -qq
        as_root env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq "${missing[@]}"
    fi
elif command -v dnf >/dev/null; then
    wanted=(dbus-libs dejavu-sans-fonts fontconfig glib2 libgomp libxkbcommon-x11 mesa-libEGL
        mesa-libGL xcb-util-cursor xcb-util-keysyms xcb-util-wm)
    rpm -q --quiet "${wanted[@]}" || as_root dnf install -y "${wanted[@]}"
fi

[ -x .venv/bin/pip ] || "$python" -m venv .venv
stamp=".venv/installed-$extras"
if ! cat pyproject.toml packaging/constraints.txt | cmp -s - "$stamp"; then
    .venv/bin/pip install -c packaging/constraints.txt -e ".${extras:+[$extras]}"
    cat pyproject.toml packaging/constraints.txt >"$stamp"
fi
