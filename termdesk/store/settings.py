"""The window's settings, which hold for every project."""

from contextlib import suppress
from pathlib import Path

import msgspec

from termdesk.domain.errors import FileError
from termdesk.store.folders import projects_folder


class Settings(msgspec.Struct, omit_defaults=True):
    model: str | None = None  # A folder made by `termdesk train`.


def load_settings() -> Settings:
    with suppress(OSError, msgspec.MsgspecError):
        return msgspec.json.decode(_path().read_bytes(), type=Settings)
    return Settings()


def save_settings(settings: Settings) -> None:
    try:
        _path().parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        _path().write_bytes(msgspec.json.encode(settings))
    except OSError as error:
        raise FileError.from_os(_path(), "cannot be saved", error) from None


def _path() -> Path:
    return projects_folder().with_name("settings.json")
