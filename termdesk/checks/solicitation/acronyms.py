"""Acronyms on both sides: where they are spelt out differently, and their first use by volume."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence, Set
from dataclasses import replace

from termdesk.checks.acronyms.meanings import meanings_of
from termdesk.checks.acronyms.setting import Setting
from termdesk.domain.acronym import Acronym
from termdesk.domain.comparison import ComparedAcronym, FirstUse, file_names
from termdesk.domain.document import BlockKind, Document
from termdesk.domain.term import Occurrence

_VOLUME = re.compile(r"(?i)vol(?:ume|\.) ?(\d+|[IVX]+|[A-H]|one|two|three|four|five|six)\b")


class Volumes:
    """Each file of the proposal is a volume, unless its headings divide it into several."""

    def __init__(self, documents: Sequence[Document], solicitation: Set[int]) -> None:
        self.names: list[str] = []
        self._of_block: dict[int, list[int]] = {}
        for number, name in enumerate(file_names(documents)):
            if number not in solicitation:
                self._of_block[number] = list(self._divided(documents[number], name))

    def of(self, use: Occurrence) -> int | None:
        """None in the solicitation."""
        blocks = self._of_block.get(use.document)
        return blocks[use.block] if blocks else None

    def holds(self, volume: int, use: Occurrence) -> bool:
        return self.of(use) == volume

    def _divided(self, document: Document, name: str) -> Iterator[int]:
        starts: dict[str, int] = {}
        for at, block in enumerate(document.blocks):
            if block.kind is BlockKind.HEADING and (found := _VOLUME.match(block.text)):
                starts.setdefault(found[1].lower(), at)
        titles = {at: f"{name}, {document.blocks[at].text}" for at in starts.values()}
        first, *later = titles if len(titles) > 1 else [None]
        self.names.append(name if first is None else titles[first])
        for at in range(len(document.blocks)):
            if at in later:
                self.names.append(titles[at])
            yield len(self.names) - 1


def compared_acronyms(
    acronyms: Sequence[Acronym], documents: Sequence[Document], volumes: Volumes
) -> Iterator[ComparedAcronym]:
    setting = Setting(documents, acronyms)
    for acronym in acronyms:
        ours = tuple(e for e in acronym.expansions if volumes.of(e.short_place) is None)
        theirs = tuple(e for e in acronym.expansions if volumes.of(e.short_place) is not None)
        asked, offered = (meanings_of(replace(acronym, expansions=e)) for e in (ours, theirs))
        is_settled = any(not expansion.loose for expansion in ours)
        clashes = (
            expansion.long_place
            for meaning in meanings_of(acronym)
            if is_settled and set(meaning).isdisjoint(ours)
            for expansion in meaning
            if not expansion.loose
        )
        yield ComparedAcronym(
            acronym.short,
            tuple(use for use in acronym.uses if volumes.of(use) is None),
            tuple(meaning[0].long_place for meaning in asked),
            tuple(meaning[0].long_place for meaning in offered),
            tuple(sorted(clashes)),
            tuple(_first_uses(acronym, volumes, setting)),
        )


def _first_uses(acronym: Acronym, volumes: Volumes, setting: Setting) -> Iterator[FirstUse]:
    """An evaluator may be given one volume only, so a definition in another does not count."""
    by_volume: dict[int, list[Occurrence]] = defaultdict(list)
    for use in acronym.uses:
        if (volume := volumes.of(use)) is not None:
            by_volume[volume].append(use)
    for volume, uses in by_volume.items():
        own = [e for e in acronym.expansions if volumes.of(e.short_place) == volume]
        first = next(filter(setting.is_running_text, uses), None)
        in_time = any(e.listed or not first or e.short_place[:3] <= first[:3] for e in own)
        yield FirstUse(volumes.names[volume], first or uses[0], len(uses), bool(own), in_time)
