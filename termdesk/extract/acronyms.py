"""Acronyms."""

from collections.abc import Sequence

from termdesk.domain.acronym import Acronym
from termdesk.domain.document import Document


def find_acronyms(documents: Sequence[Document]) -> list[Acronym]:
    return []
