import json
import os
import shutil
from typing import NamedTuple

import pytest

from termdesk.bundled import SAMPLE
from termdesk.cli.main import main

os.environ["QT_QPA_PLATFORM"] = "offscreen"


class Outcome(NamedTuple):
    status: int
    out: str
    err: str

    @property
    def json(self):
        (rows,) = json.loads(self.out).values()
        return rows


@pytest.fixture(autouse=True)
def home(tmp_path_factory, monkeypatch):
    """Keeps the cache and unnamed projects out of the user's own folders."""
    folder = tmp_path_factory.mktemp("home")
    monkeypatch.setenv("TERMDESK_HOME", str(folder))
    return folder


@pytest.fixture
def termdesk(capsys):
    def run(*arguments):
        try:
            main([str(argument) for argument in arguments])
            status = 0
        except SystemExit as stop:
            status = stop.code
        return Outcome(status, *capsys.readouterr())

    return run


@pytest.fixture
def manual(tmp_path):
    return tmp_path.joinpath(shutil.copy(SAMPLE, tmp_path / "manual.md"))


@pytest.fixture
def write(tmp_path):
    def write(text, name="note.md"):
        path = tmp_path / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text, "utf-8")
        return path

    return write
