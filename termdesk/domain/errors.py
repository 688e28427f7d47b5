"""Failures that the user can understand and act on."""

from pathlib import Path


class UserError(Exception):
    """Its message is one sentence, fit to show as it stands."""


class FileError(UserError):
    """A file that cannot be used. `cause` completes a sentence that starts with the file's name."""

    def __init__(self, path: Path, cause: str) -> None:
        super().__init__(path, cause)
        self.path = path
        self.cause = cause

    @classmethod
    def from_os(cls, path: Path, failure: str, error: OSError) -> "FileError":
        return cls(path, f"{failure}: {(error.strerror or 'disk error').lower()}")

    def __str__(self) -> str:
        return f"{self.path} {self.cause}."


class LockedFileError(FileError):
    """The password is missing or wrong."""


class NoProseError(FileError):
    """Empty, or not a document at all. In a folder, that is worth a notice but is no failure."""
