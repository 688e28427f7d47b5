"""A command's results are remembered, and never outlive what they were made from."""

import pytest

MAKERS = {
    "check": "termdesk.checks.ranked",
    "glossary": "termdesk.app.glossary.entries",
    "index": "termdesk.app.index.Revision",
}


@pytest.mark.parametrize("command", MAKERS)
def test_a_repeated_command_gives_the_same_without_making_it_again(
    termdesk, manual, monkeypatch, command
):
    arguments = (command, manual, "--format", "json")
    cold = termdesk(*arguments, "--no-cache")
    assert termdesk(*arguments) == cold
    monkeypatch.delattr(MAKERS[command])
    assert termdesk(*arguments) == cold


@pytest.mark.parametrize("command", ["glossary", "index"])
def test_places_follow_the_same_prose_to_other_lines_and_files(termdesk, manual, write, command):
    def both(path):
        arguments = (command, path, "--format", "json")
        cached = termdesk(*arguments)
        assert cached == termdesk(*arguments, "--no-cache")
        return cached.out

    first = both(manual)
    manual.write_text("\n\n" + manual.read_text("utf-8"), "utf-8")
    assert len({first, both(manual), both(write(manual.read_text("utf-8")))}) == 3


def test_options_and_term_lists_count(termdesk, manual, write):
    assert termdesk("index", manual) != termdesk("index", manual, "--length", "5")
    assert termdesk("glossary", manual) != termdesk("glossary", manual, "--by-chapter")
    house = write("preferred,deprecated\nstorage vessel,accumulator\n", "terms.csv")
    assert "storage vessel" not in termdesk("check", manual).out
    assert "storage vessel" in termdesk("check", manual, "--termbase", house).out
