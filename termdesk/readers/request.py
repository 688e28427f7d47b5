"""What every reader is asked."""

from dataclasses import dataclass, field
from pathlib import Path

from termdesk.domain.pages import PageSetup


@dataclass(frozen=True, slots=True)
class Request:
    path: Path
    folder: Path  # What the user opened. Includes are followed only inside it.
    password: str | None = field(default=None, repr=False)
    pages: PageSetup = field(default_factory=PageSetup)
    first_sheets: int | None = None  # Stop early, for a preview of a long PDF.
