"""Where TermDesk keeps its own files."""

import os
from pathlib import Path

import platformdirs

PROJECT_SUFFIX = ".termdesk"


def cache_folder() -> Path:
    return _home("cache") or platformdirs.user_cache_path("TermDesk", appauthor=False)


def projects_folder() -> Path:
    return (
        _home("projects") or platformdirs.user_data_path("TermDesk", appauthor=False) / "projects"
    )


def real_path(path: Path) -> Path:
    return Path(os.path.realpath(path))  # Unlike Path.resolve, it bears a loop of links.


def _home(name: str) -> Path | None:
    home = os.environ.get("TERMDESK_HOME")
    return Path(home) / name if home else None
