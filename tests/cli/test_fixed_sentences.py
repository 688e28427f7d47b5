"""A sentence still reads well after `--fix`, and a use that was excepted stays so."""

from contextlib import closing

import pytest

from termdesk.app import checking, projects, settling
from termdesk.domain.analysis import Analysis
from termdesk.domain.termbase import Concept
from termdesk.readers import read
from termdesk.readers.request import Request


@pytest.mark.parametrize(
    ("row", "before", "after"),
    [
        ("eSIM,", "Buy two esims.", "Buy two eSIMs."),
        ("airflow sensor,", "Both air flow sensors hum.", "Both airflow sensors hum."),
        ("afterward,afterwards", "Rest afterwards.", "Rest afterward."),
        (
            "and so on,etc.",
            "Fit nuts, etc. Then oil, etc.",
            "Fit nuts, and so on. Then oil, and so on.",
        ),
        ("for example,e.g.", "Run one, e.g. Linux.", "Run one, for example Linux."),
        ("approx.,roughly", "It is five, roughly.", "It is five, approx."),
        ("minutes,mins.", "Wait five mins. Then go.", None),
        ("equipment,device", "Fit a very small device.", None),
        ("equipment,device", "Fit two new small devices.", None),
        ("equipment,device", "The device is hot.", "The equipment is hot."),
        ("relief valve,safety valve", "Safety valve Two leaks.", "Relief valve Two leaks."),
    ],
)
def test_a_fix_keeps_number_and_punctuation_or_is_not_made(termdesk, write, row, before, after):
    note, terms = write(before), write(f"Use,Avoid\n{row}\n", "terms.csv")
    outcome = termdesk("check", note, "--termbase", terms, "--fix")
    assert note.read_text() == (after or before)
    assert ("as it is" in outcome.err) == (after is None)


def test_an_exception_outlasts_fixes_on_both_sides_of_it(termdesk, write, tmp_path):
    text = "On the old rig, check the {} near the {} and its {} each week.\n"
    twin = "\nOn the new rig, check the {} near the {} and its {} each day.\n"
    note = write((text + twin).format(*("lamp", "safety valve", "lamp") * 2))
    terms = write("Use,Avoid\nrelief valve,safety valve\nlight,lamp\n", "terms.csv")
    listed = [Concept("relief valve", deprecated=("safety valve",))]

    def first_place():
        documents = [read(Request(note, tmp_path))]
        (finding,) = checking.check(Analysis(), documents, listed)
        return finding, finding.occurrences[0], documents

    with closing(projects.Project(path := tmp_path / "p.termdesk")) as project:
        project.edit(settling.except_use(*first_place(), {}))
    for _ in range(2):
        assert termdesk("check", note, "--termbase", terms, "--project", path, "--fix").status == 0
    kept = text.format("light", "safety valve", "light")
    assert note.read_text() == kept + twin.format("light", "relief valve", "light")

    # A place that is only much like it does not share the exception, which can be taken back.
    note.write_text(kept + twin.format("bulb", "safety valve", "bulb"))
    finding, use, documents = first_place()
    with closing(projects.Project(path)) as project:
        (left,) = checking.without_exceptions([finding], documents, project.decisions())
        assert left.occurrences == finding.occurrences[1:]
        project.edit(settling.restore_use(finding, use, documents, project.decisions()))
        assert not checking.is_excepted(finding, use, documents, project.decisions())
