"""One thing called by two names, found without a list."""

import pytest

PUMP = """# Servicing the pump

The {0} sits behind the left access panel. Inspect the {0} for leaks every 100 hours.

Drain the reservoir before you start, and let the unit cool for an hour.

## Replacement

Remove the four bolts and lift out the old {0}. Clean the seat with a lint-free cloth.

Fit a new {1} and tighten the bolts to 25 Nm. Then run the unit for five minutes.
"""


def groups(termdesk, path, *options):
    findings = termdesk("check", path, "--format", "json", *options).json
    return {(f["rule"], *(name["name"].lower() for name in f["names"])) for f in findings}


@pytest.mark.parametrize(
    ("rule", "usual", "other"),
    [
        ("synonym", "hydraulic oil filter", "hydraulic fluid filter"),
        ("synonym", "oil tank", "oil reservoir"),
        ("synonym", "pressure gauge", "pressure indicator"),
        ("synonym", "warning light", "warning lamp"),
        ("word-order", "main hydraulic pump", "hydraulic main pump"),
        ("dropped-word", "hydraulic oil filter", "hydraulic filter"),
        ("derivation", "lubrication system", "lubricating system"),
        ("british-american", "carburetor", "carburettor"),
        ("british-american", "vapor separator", "vapour separator"),
        ("typo", "accumulator", "acumulator"),
        ("typo", "hydraulic pump", "hydralic pump"),
    ],
)
def test_a_second_name_is_found(termdesk, write, rule, usual, other):
    (finding,) = termdesk("check", write(PUMP.format(usual, other)), "--format", "json").json
    assert (finding["rule"], finding["preferred"]) == (rule, usual)
    assert [place["text"] for place in finding["occurrences"]] == [other]


@pytest.mark.parametrize(
    ("usual", "other"),
    [
        ("inlet valve", "outlet valve"),
        ("primary filter", "secondary filter"),
        ("left bearing", "right bearing"),
        ("oil pump", "fuel pump"),
        ("filter element", "filter housing"),
        ("pressure sensor", "temperature sensor"),
        ("high-pressure hose", "low-pressure hose"),
        ("relief valve", "“safety valve”"),
        ("relief valve", "`safety valve`"),
        ("relief valve", "relief valve, also called a safety valve,"),
    ],
)
def test_another_thing_or_a_mere_mention_is_silent(termdesk, write, usual, other):
    assert groups(termdesk, write(PUMP.format(usual, other))) == set()


@pytest.mark.parametrize(
    "text",
    [
        "Check the oil pressure daily. The oil pressure is low. The pressure of the oil may rise.",
        "The worker joined a labor union. Labor is scarce. She voted for the Labour Party.",
        "Write a check for the fee. The check is due. A cheque is slower.",
        "You must re-cover the seat, then recover the file. We re-signed it, and he resigned.",
        "We filled the form and filed it. Do not initialize it, or “initialise” it.",
        "Send us a résumé. A résumé is short. Then resume your work.",
    ],
)
def test_paraphrase_names_and_twin_words_are_silent(termdesk, write, text):
    assert groups(termdesk, write(text)) == set()


@pytest.mark.parametrize(
    ("text", "group"),
    [
        (
            "Rebuild the indexes nightly. Large indexes are slow. Drop the unused indices first.",
            ("plurals", "indexes", "indices"),
        ),
        (
            "Clean the façade yearly. The façade is stone. Scaffolding covers the facade.",
            ("accents", "façade", "facade"),
        ),
    ],
)
def test_plurals_and_accents_compete(termdesk, write, text, group):
    assert groups(termdesk, write(text)) == {group}


@pytest.mark.parametrize(
    ("rule", "usual", "other"),
    [
        ("british-american", "initialize", "initialise"),
        ("british-american", "canceled", "cancelled"),
        ("hyphenation", "restart", "re-start"),
    ],
)
def test_a_verb_is_spelt_one_way_too(termdesk, write, rule, usual, other):
    note = write(f"We {usual} the pump. They {other} the fan. You {usual} it.")
    assert groups(termdesk, note) == {(rule, usual, other)}


def test_a_longer_term_does_not_hide_a_product_s_capitals(termdesk, write):
    note = write("Write it in JavaScript. We like JavaScript. The Javascript file is small.")
    assert groups(termdesk, note) == {("capitals", "javascript", "javascript")}


def test_three_names_across_files_are_one_finding(termdesk, write, tmp_path):
    write(PUMP.format("warning light", "warning lamp"), "set/one.md")
    write(PUMP.format("warning light", "warning indicator"), "set/two.md")
    (group,) = groups(termdesk, tmp_path / "set")
    assert group == ("synonym", "warning light", "warning lamp", "warning indicator")


def test_the_writer_can_prefer_british_spelling(termdesk, write):
    note = write(PUMP.format("carburetor", "carburettor"))
    (finding,) = termdesk("check", note, "--spelling", "british", "--format", "json").json
    assert (finding["preferred"], len(finding["occurrences"])) == ("carburettor", 3)


def test_findings_come_surest_first(termdesk, manual):
    findings = termdesk("check", manual, "--all", "--format", "json").json
    sure = [f["confidence"] for f in findings if f["severity"] == "warning"]
    assert sure == sorted(sure, reverse=True)
    assert [f["severity"] for f in findings[: len(sure)]] == ["warning"] * len(sure) != findings


def test_a_list_is_the_same_after_a_check(termdesk, manual):
    cold = termdesk("extract", manual, "--all", "--for", "terminology", "--no-cache")
    termdesk("check", manual)
    assert termdesk("extract", manual, "--all", "--for", "terminology") == cold


@pytest.mark.parametrize(
    ("usual", "other", "entry"),
    [
        ("warning light", "warning lamp", '["warning lamp"]\ndifferent-from = ["warninglight"]'),
        ("gearbox", "gear box", '[gearbox]\nallowed-variation = ["spacing"]'),
    ],
)
def test_a_dismissed_finding_stays_dismissed(termdesk, write, tmp_path, usual, other, entry):
    note, project = write(PUMP.format(usual, other)), ("--project", tmp_path / "p.termdesk")
    assert len(groups(termdesk, note, *project)) == 1
    termdesk("import-terms", write(f'{entry}\ndecision = "undecided"', "t.toml"), *project)
    note.write_text("A new opening.\n\n" + note.read_text())
    assert groups(termdesk, note, *project) == set()


def test_a_list_that_allows_both_names_settles_the_matter(termdesk, write):
    note = write(PUMP.format("warning light", "warning lamp"))
    listed = write("Preferred,Admitted\nwarning light,warning lamp\n", "terms.csv")
    assert groups(termdesk, note, "--termbase", listed) == set()


def test_an_alias_gets_a_cross_reference_in_the_index(termdesk, write):
    text = (
        "# Valves\n\nA relief valve, also called a spill valve, limits the pressure. The relief "
        "valve opens at 200 bar. Test the relief valve yearly.\n"
    )
    entries = termdesk("index", write(text), "--format", "json").json
    assert {e["heading"]: e.get("see") for e in entries}["spill valve"] == "relief valve"


@pytest.mark.parametrize(
    ("name", "form"),
    [("note.md", "{}\n\n> {}\n"), ("note.html", "<p>{}</p><blockquote><p>{}</p></blockquote>")],
)
def test_a_block_quotation_is_neither_checked_nor_fixed(termdesk, write, name, form):
    text = form.format("Each gearbox has a plug. Drain the gearbox.", "Our gear box is the best.")
    note, listed = write(text, name), write("Term\ngearbox\n", "terms.csv")
    assert groups(termdesk, note) == set()
    assert termdesk("check", note, "--termbase", listed, "--fix").status == 0
    assert note.read_text() == text


def test_a_note_set_as_a_quotation_is_checked(termdesk, write):
    note = write("Each gearbox has a plug. Drain the gearbox.\n\n> **Note:** The gear box is hot.")
    assert groups(termdesk, note) == {("spacing", "gearbox", "gear box")}
