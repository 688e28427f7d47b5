#!/usr/bin/env bash
# Installs the programs that the tests give TermDesk's exports to: LibreOffice Writer, makeindex
# and Vale. Run it after setup.sh. It does nothing when all is in place.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/.."

has() { command -v "$1" >/dev/null; }

missing=()
# Every part of LibreOffice brings soffice, but only Writer opens a Word file.
has soffice && has lowriter || missing+=(libreoffice-writer)
has makeindex || missing+=(texlive-binaries)
if [ ${#missing[@]} -gt 0 ] && has apt-get; then
    echo "Installing: ${missing[*]}" >&2
    apt=(env DEBIAN_FRONTEND=noninteractive apt-get -qq)
    [ "$(id -u)" = 0 ] || apt=(sudo "${apt[@]}")
    "${apt[@]}" update
    "${apt[@]}" install -y --no-install-recommends "${missing[@]}"
elif [ ${#missing[@]} -gt 0 ]; then
    echo "There is no apt-get, so these were not installed: ${missing[*]}" >&2
fi

if ! has vale && [ ! -x .venv/bin/vale ]; then
    if has micromamba; then
        echo "Installing: vale" >&2
        rm -rf .venv/vale
        micromamba create -q -y -p "$PWD/.venv/vale" --override-channels -c conda-forge vale
        mkdir -p .venv/bin
        ln -sf ../vale/bin/vale .venv/bin/vale
    else
        echo "There is no micromamba, so Vale was not installed and its test will skip." >&2
    fi
fi
