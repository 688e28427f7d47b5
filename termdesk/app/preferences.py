"""The window's choice of term model."""

from pathlib import Path

from termdesk.extract.model_folder import check_model
from termdesk.store.settings import load_settings, save_settings


def chosen_model() -> Path | None:
    """None for the built-in one."""
    folder = load_settings().model
    return Path(folder) if folder else None


def choose_model(folder: Path | None) -> None:
    if folder:
        check_model(folder)
    settings = load_settings()
    settings.model = str(folder.absolute()) if folder else None
    save_settings(settings)
