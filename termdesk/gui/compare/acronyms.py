"""The acronyms of both sides, those that are spelt out differently first."""

from collections.abc import Iterator, Sequence

from termdesk.domain.comparison import ComparedAcronym, Status
from termdesk.gui.compare.comparer import Comparer
from termdesk.gui.compare.listing import LOOKS, Link, Listing
from termdesk.gui.document.marks import PROBLEM, Mark
from termdesk.gui.table import Column


class AcronymList(Listing[ComparedAcronym]):
    title = "Acronyms"
    of_proposal = ("In the proposal", "Differs", "Spelt out differently", "Not defined in time")

    def __init__(self, comparer: Comparer) -> None:
        columns: list[Column[ComparedAcronym]] = [
            Column("Acronym", lambda row: row.short, 12),
            Column("In the solicitation", self._in_solicitation),
            Column("In the proposal", self._in_proposal),
            Column(
                "Differs", lambda r: "yes" * bool(r.clashes), 9, colour=lambda _: self.ink(PROBLEM)
            ),
        ]
        super().__init__(
            comparer,
            columns,
            lambda row: row.short,
            {
                "All acronyms": lambda _: True,
                "Spelt out differently": lambda row: row.clashes,
                "Not defined in time": lambda row: not all(f.in_time for f in row.first_uses),
            },
        )

    def rows(self) -> Sequence[ComparedAcronym]:
        return sorted(self.report.comparison.acronyms, key=lambda row: not row.clashes)

    def link(self, row: ComparedAcronym) -> Link:
        lines = [f"Solicitation: {self._in_solicitation(row) or 'not used'}"]
        if self.report.has_proposal:
            lines.append(f"Proposal: {self._in_proposal(row) or 'not used'}")
        lines += (f"First use in {f.volume}: {self.report.first_use(f)}" for f in row.first_uses)
        offered = (*row.clashes, *row.proposal_long, *(first.place for first in row.first_uses))
        asked = (*row.solicitation_long, *row.asked)
        return Link(
            row.short, lines, asked, [*dict.fromkeys(offered)], ("Place", "Place"), "Not used"
        )

    def marks(self) -> Iterator[Mark]:
        for row in self.rows():
            look = LOOKS[Status.MISSING if row.clashes else None]
            places = (*row.asked, *row.clashes, *(first.place for first in row.first_uses))
            yield from (Mark(place, look, row.short) for place in places)

    def _in_solicitation(self, row: ComparedAcronym) -> str:
        return self.report.long_forms(row.solicitation_long) or "not defined" * bool(row.asked)

    def _in_proposal(self, row: ComparedAcronym) -> str:
        return self.report.long_forms(row.proposal_long) or "not defined" * bool(row.first_uses)
