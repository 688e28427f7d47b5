"""Concepts from rows of cells, whether a text file or a sheet held them."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from unicodedata import normalize

from termdesk.domain.errors import FileError
from termdesk.domain.termbase import Concept
from termdesk.language.listed_names import is_acronym, split_names
from termdesk.readers.term_table import ROWS_ABOVE_HEADER
from termdesk.readers.termbases.columns import (
    NAMING,
    NO,
    YES,
    Columns,
    Role,
    columns_of,
    names_terms,
    role_of,
)
from termdesk.readers.termbases.entry import (
    FORBIDDING,
    Entry,
    Standing,
    plain_words,
    spells,
    standing_of,
)

_SHIELDED_FORMULA = re.compile(r"^'(?=[=+@-])")
_INVISIBLE = re.compile("[\u00ad\u200b\u2060\ufeff]")
_LONGEST_TERM = 6  # Words. A column of longer cells holds definitions.
_DIVIDERS = 3  # So many lone letters are the "A", "B", "C" above each part of the list.


class UnlabelledError(FileError):
    """Nothing says what the columns hold."""


def tidy(cell: str) -> str:
    lines = (" ".join(line.split()) for line in _INVISIBLE.sub("", cell).splitlines())
    return _SHIELDED_FORMULA.sub("", "\n".join(filter(None, lines)))


@dataclass
class Table:
    path: Path
    rows: Sequence[Sequence[str]]  # Tidy, and numbered as the writer sees them.
    sheet: str | None = None

    @cached_property
    def header(self) -> int | None:
        """The row with the most headings. Those above it are a title."""
        best, best_score, widest = None, (0, 0), 0
        for number, row in enumerate(self.rows[:ROWS_ABOVE_HEADER]):
            roles = [role_of(cell) for cell in row if cell]
            score = len(set(roles) - {None}), len(roles)
            # Lower down, one such word is more likely a term: "name", "use".
            set_apart = len(roles) > widest or (widest == 1 and not any(self.rows[number - 1]))
            stands_out = set_apart or (score[0] > 1 and None not in roles[:2])
            if names_terms(roles) and stands_out and score > best_score:
                best, best_score = number, score
            widest = max(widest, len(roles))
        return best

    @cached_property
    def filled(self) -> list[list[str]]:
        return [cells for row in self.rows if (cells := [cell for cell in row if cell])]

    def concepts(self) -> list[Concept]:
        if self.header is None:
            first, columns = self._guessed_columns()
        else:
            first = self.header + 1
            columns = columns_of(self.rows[self.header], self.rows[first:])
            if not any(columns[role] for role in NAMING):
                raise self._unlabelled()
            self._check_for_partner(first, columns)
        entries: dict[object, Entry] = {}
        shared = ""
        numbered = self._body(first)
        for number, cells in numbered:
            row = _Row(cells, columns)
            if not re.match(r"(?i)en|$", row[Role.LANGUAGE]):
                continue
            standing = self._standing(row, number)
            # Merged cells name the concept only in its first row.
            carries_on = standing in (Standing.ADMITTED, Standing.DEPRECATED, Standing.ACRONYM)
            shared = normalize("NFKC", row[Role.CONCEPT]) or (shared if carries_on else "")
            row.add_to(entries.setdefault(shared or number, Entry()), standing)
        return [concept for entry in entries.values() for concept in entry.concepts()]

    def _check_for_partner(self, first: int, columns: Columns) -> None:
        """A lone "Use" or "Avoid" column may have its other half under an unknown heading."""
        named = [role for role in (Role.TERM, Role.PREFERRED, Role.DEPRECATED) if columns[role]]
        if named not in ([Role.PREFERRED], [Role.DEPRECATED]) or columns[Role.DEFINITION]:
            return
        for number in columns[Role.OTHER]:
            heading = self.rows[first - 1][number]
            cells = [row[number] for row in self.rows[first:] if row[number:] and row[number]]
            names = {cell for cell in cells if cell[0].isalpha() and not _is_definition(cell)}
            if not role_of(heading) and len(names) > 0.9 * len(cells) > 0:
                raise FileError(
                    self.path,
                    f"has a column headed “{heading}”, which may hold terms to use or to avoid; "
                    "head it “Use”, “Don't use” or “Note”",
                )

    def _body(self, first: int) -> list[tuple[int, Sequence[str]]]:
        """Without blank rows, rules, letter dividers and the header repeated."""
        header = self.rows[first - 1] if self.header is not None else None
        rows = [
            (number, row)
            for number, row in enumerate(self.rows[first:], first + 1)
            if row != header and any(map(str.isalnum, "".join(row)))
        ]
        letters = {n for n, row in enumerate(self.rows, 1) if re.fullmatch("[A-Z]", "".join(row))}
        return [row for row in rows if row[0] not in letters or len(letters) < _DIVIDERS]

    @cached_property
    def forbids_all(self) -> bool:
        """As "banned-words.txt" does, and a sheet called "Do not use"."""
        words = plain_words(self.sheet if self.sheet is not None else self.path.stem)
        mixed = re.search(r"\b(?:and|or|vs|approved|preferred)\b", re.sub(FORBIDDING, "", words))
        return bool(re.search(rf"\b(?:{FORBIDDING})\b", words)) and not mixed

    def _standing(self, row: "_Row", number: int) -> Standing:
        """Of what stands in the row's Term column."""
        approved = row[Role.APPROVED_MARK].casefold()
        if approved in NO or row[Role.FORBIDDEN_MARK].casefold() in YES:
            return Standing.DEPRECATED
        standings = [(cell, standing_of(cell)) for cell in row.cells(Role.STATUS)]
        known = [standing for _, standing in standings if standing]
        if known:
            return Standing.DEPRECATED if Standing.DEPRECATED in known else known[0]
        if standings and split_names(standings[0][0]):
            where = f"row {number}" + (f" of the sheet “{self.sheet}”" if self.sheet else "")
            cause = f"has the status “{standings[0][0]}” in {where}"
            raise FileError(self.path, f"{cause}; use preferred, admitted or deprecated")
        if approved in YES:
            return Standing.PREFERRED
        labelled = any(row.columns[role] for role in (Role.DEPRECATED, Role.STATUS))
        if not labelled and (row[Role.PREFERRED] or self.forbids_all):  # "Term, Use instead"
            return Standing.DEPRECATED
        return Standing.UNMARKED

    def _guessed_columns(self) -> tuple[int, Columns]:
        """The first row and the columns of a list with no header, where only one reading fits."""
        columns = columns_of((), ())
        wide = [row for row in self.rows if sum(map(bool, row)) > 1]
        used = sorted({n for row in wide or self.rows for n, cell in enumerate(row) if cell})
        if not wide:
            columns[Role.TERM] = used
            return 0, columns
        pairs = [(row[used[0]], row[used[1]]) for row in wide if len(row) > used[1]]

        def mostly(votes: list[bool]) -> bool:
            return sum(votes) > len(wide) / 2

        if _are_all_statuses({right for _, right in pairs}):
            roles = Role.TERM, Role.STATUS
        elif mostly([is_acronym(left) and spells(left, right) for left, right in pairs]):
            roles = Role.ACRONYM, Role.TERM
        elif mostly([is_acronym(right) and spells(right, left) for left, right in pairs]):
            roles = Role.TERM, Role.ACRONYM
        elif mostly([_is_definition(right) and not _is_definition(left) for left, right in pairs]):
            roles = Role.TERM, Role.DEFINITION
        elif self.forbids_all and len(used) == 2:
            roles = Role.TERM, Role.PREFERRED
        else:
            raise self._unlabelled()
        columns.update({role: [number] for role, number in zip(roles, used, strict=False)})
        return self.rows.index(wide[0]), columns

    def _unlabelled(self) -> UnlabelledError:
        where = f" on the sheet “{self.sheet}”" if self.sheet else ""
        seen = ", ".join(f"“{cell[:30]}”" for cell in max(self.filled[:5], key=len)[:4])
        return UnlabelledError(
            self.path,
            f"does not say which column{where} holds the terms to use (it starts {seen}); "
            "give it headings such as “Use” and “Don't use”",
        )


def _are_all_statuses(cells: set[str]) -> bool:
    return len(cells) < 6 and all(len(c) < 20 and standing_of(c) for c in cells if c)


def _is_definition(cell: str) -> bool:
    words = cell.split()
    sentence = cell.endswith(".") or plain_words(cell).startswith(("a ", "an ", "the "))
    return len(words) > _LONGEST_TERM or (len(words) > 2 and sentence)


class _Row:
    def __init__(self, cells: Sequence[str], columns: Columns) -> None:
        self._cells, self.columns = cells, columns

    def cells(self, role: Role) -> list[str]:
        cells = self._cells
        return [cells[n] for n in self.columns[role] if n < len(cells) and cells[n]]

    def __getitem__(self, role: Role) -> str:
        return next(iter(self.cells(role)), "") if self.columns[role] else ""

    def _names(self, role: Role, commas: bool = True) -> list[str]:
        return [name for cell in self.cells(role) for name in split_names(cell, commas)]

    def add_to(self, entry: Entry, standing: Standing) -> None:
        is_verb = bool(re.fullmatch(r"(?i)v\.?|verb", self[Role.PART_OF_SPEECH]))
        definition, acronyms = self[Role.DEFINITION], self._names(Role.ACRONYM)
        # A comma in a name to use is most often its own: "Health, Safety and Environment".
        terms = self._names(Role.TERM, standing is Standing.DEPRECATED)
        preferred = self._names(Role.PREFERRED, not re.search(" (and|&) ", self[Role.PREFERRED]))
        if not (terms or preferred) and acronyms and spells(acronyms[0], definition):
            terms, definition = [definition], ""
        if not self.columns[Role.TERM] and standing is Standing.DEPRECATED and self[Role.STATUS]:
            terms, preferred = preferred, []  # The whole row has been withdrawn.
        for names, theirs in (
            (terms, standing),
            (preferred, Standing.PREFERRED),
            (self._names(Role.ADMITTED), Standing.ADMITTED),
            (self._names(Role.DEPRECATED), Standing.DEPRECATED),
            (acronyms, Standing.ACRONYM),
            (self[Role.PATTERN].splitlines(), Standing.PATTERN),
        ):
            for name in names:
                entry.add(name, theirs, is_verb)
        entry.related |= dict.fromkeys(self._names(Role.RELATED))
        entry.match_case |= self[Role.MATCH_CASE].casefold() in YES
        entry.describe(definition, self[Role.SOURCE], self[Role.NOTE])
