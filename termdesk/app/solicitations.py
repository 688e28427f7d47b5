"""Tells a solicitation's files from a proposal's, and keeps every fix away from them."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from termdesk.app import fixing
from termdesk.app.review import Decisions
from termdesk.domain.analysis import Analysis
from termdesk.domain.comparison import Comparison
from termdesk.domain.document import Document
from termdesk.domain.errors import FileError, UserError
from termdesk.domain.termbase import Concept
from termdesk.store.folders import real_path

READ_ONLY = "it is in the solicitation"


class Brief(NamedTuple):
    """What the worker process needs, besides the documents."""

    solicitation: Path
    proposals: Sequence[Path]
    decisions: Decisions
    by_volume: bool

    def carry_out(
        self, documents: Sequence[Document], analysis: Analysis, termbase: Sequence[Concept]
    ) -> Comparison:
        """The result leaves out the documents, which the window already has."""
        from termdesk.app.comparing import compare  # The window starts sooner without it.

        asked = solicitation_documents(documents, self.solicitation, self.proposals)
        found = compare(documents, analysis, asked, self.decisions, termbase, self.by_volume)
        return replace(found, documents=())


def proposal_among(paths: Iterable[Path], solicitation: Path) -> list[Path]:
    return [path for path in paths if real_path(path) != real_path(solicitation)]


def solicitation_documents(
    documents: Sequence[Document], solicitation: Path, proposals: Sequence[Path]
) -> frozenset[int]:
    if len(proposal_among(proposals, solicitation)) < len(proposals):
        raise FileError(solicitation, "cannot be both the solicitation and the proposal")
    is_asked = _is_in(solicitation, proposals)
    numbers = frozenset(n for n, document in enumerate(documents) if is_asked(document.path))
    if not numbers:
        raise FileError(
            solicitation, "gave no text of its own, so there is nothing to compare with"
        )
    if proposals and len(numbers) == len(documents):
        raise UserError("No document of the proposal could be read, so nothing was compared.")
    return numbers


def sparing(plan: fixing.Plan, solicitation: Path, opened: Sequence[Path]) -> fixing.Plan:
    """Any plan, less its changes to the solicitation, which may be among what was `opened`."""
    documents, is_asked = plan.documents, _is_in(solicitation, proposal_among(opened, solicitation))
    parts = {real_path(part.path) for d in documents if is_asked(d.path) for part in d.parts}
    spared = {f.path for f in plan.files if is_asked(f.path) or real_path(f.path) in parts}
    uses = (change.use for file in plan.files if file.path in spared for change in file.changes)
    left = (fixing.Unfixed(u, u.place(documents), u.text(documents), READ_ONLY) for u in uses)
    return replace(
        plan,
        files=[file for file in plan.files if file.path not in spared],
        unfixed=sorted([*plan.unfixed, *left], key=lambda unfixed: unfixed.use),
    )


def _is_in(solicitation: Path, proposals: Iterable[Path]) -> Callable[[Path], bool]:
    """Where one side lies in the other's folder, a file goes with the nearer path."""
    asked, offered = real_path(solicitation), set(map(real_path, proposals))

    def is_asked(file: Path) -> bool:
        path = real_path(file)
        return next((p for p in (path, *path.parents) if p == asked or p in offered), 0) == asked

    return is_asked
