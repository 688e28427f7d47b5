from dataclasses import replace

import pytest

from termdesk.app import glossary
from termdesk.app.analysis import analyse
from termdesk.app.reading import Opening, read_set
from termdesk.bundled import SAMPLE
from termdesk.domain.decision import Decision, Verdict


@pytest.fixture(scope="module")
def analysed():
    found = read_set(Opening([SAMPLE]))
    return analyse(found, use_cache=False), found.documents


def by_key(book, decisions):
    return {entry.key: entry for entry in glossary.entries(book, decisions).entries}


def test_one_definition_on_demand_is_the_entrys(analysed):
    alone = glossary.draft(*analysed)
    for entry in by_key(glossary.draft(*analysed), {}).values():
        assert entry.see or glossary.definition(alone, {}, entry.key) == entry.definition
    assert glossary.definition(alone, {}, "driptray") is None
    assert glossary.definition(alone, {}, "nosuchterm") is None


def test_a_chosen_passage_keeps_its_place(analysed):
    book = glossary.draft(*analysed)
    best, *others = glossary.passages(book, {}, "reliefvalve")
    assert best == by_key(book, {})["reliefvalve"].definition
    assert len({passage.place.line for passage in others}) > 2
    for passage in others:
        assert passage.text[1:20] in passage.passage.text(book.documents)
        chosen = {"reliefvalve": Decision("reliefvalve", "relief valve", definition=passage.text)}
        assert by_key(book, chosen)["reliefvalve"].definition == passage


def test_an_alias_is_a_synonym_and_an_undefined_one_a_reference(analysed):
    analysis, documents = analysed
    aliases = {"reliefvalve": ("driptray",), "driptray": ("reliefvalve",)}
    terms = [replace(term, aliases=aliases.get(term.key, ())) for term in analysis.terms]
    book = glossary.draft(replace(analysis, terms=terms), documents)
    found = by_key(book, {"driptray": Decision("driptray", "drip tray", Verdict.ACCEPTED)})
    assert found["reliefvalve"].synonyms == ("drip tray",)
    assert found["driptray"].see == ("relief valve",)


def test_names_given_up_for_each_other_leave_one_entry(analysed):
    decisions = {
        "aeration": Decision("aeration", "aeration", preferred="cavitation"),
        "cavitation": Decision("cavitation", "cavitation", preferred="aeration"),
    }
    found = by_key(glossary.draft(*analysed), decisions)
    assert found["cavitation"].see == ("aeration",)
    assert found["aeration"].definition


def test_an_entry_left_out_takes_its_acronym_with_it(analysed):
    book, key = glossary.draft(*analysed), "hydraulicpowerunit"
    assert by_key(book, {})["hpu"].see == ("hydraulic power unit",)
    left_out = {key: Decision(key, "hydraulic power unit", left_out_of=("glossary",))}
    assert not {key, "hpu"} & by_key(book, left_out).keys()
