"""What `check` reports once the writer has chosen a name. {…} marks a place to change."""

import json
import re

import pytest

CASES = {
    "one spelling": (
        {"air flow": "airflow"},
        "Check the airflow. The {air flow} sensor reads the {air flow}. {Air flow} drops. But "
        "the airflows in `air flow` and “the air flow” stay."
        "\n\n# Airflow",
    ),
    "a synonym": (
        {"safety valve": "relief valve", "relief valve": "relief valve"},
        "Open the relief valve. Close both {safety valves}. The {safety valve} spring is worn. "
        "The relief valve, also called a safety valve, is red. We sell the Acme Safety Valve Kit.",
    ),
    "a name inside the chosen one": (
        {"hydraulic pump": "main hydraulic pump", "main hydraulic pump": "main hydraulic pump"},
        "Start the main hydraulic pump. Stop the {hydraulic pump}. The auxiliary hydraulic pump "
        "is small. Check the auxiliary hydraulic pump. Oil the main hydraulic pump.",
    ),
    "a chosen name that the analysis does not know": (
        {"hydraulic filter": "hydraulic filter element"},
        "Change the hydraulic filter element. Then clean the {hydraulic filter}.",
    ),
    "a plural": (
        {"index": "indexes"},
        "Build an index. Both indexes are large, and the {indices} grow.",
    ),
    "capitals": (
        {"internet": "internet"},
        "Internet access is slow. We use the internet. They use the {Internet}.\n\n# The Internet",
    ),
    "a hyphen, by position": (
        {"long-term": "long-term", "fail-safe valve": "fail-safe valve"},
        "A long-term plan pays in the long term. Fit a {fail safe valve} or a fail-safe valve.",
    ),
    "an open compound, in the position where it was chosen": (
        {"oil pressure": "oil pressure"},
        "Read the oil pressure gauge. Fit the {oil-pressure} switch. Watch the oil pressure.",
    ),
    "the spelling of a verb": (
        {"initialise": "initialize", "initialize": "initialize"},
        "You must {initialise} it. It {initialises} the fan. Then initialize the `initialise` job.",
    ),
    "a hyphen in a verb": (
        {"restart": "restart"},
        "You must {re-start} the pump. Do not restart it. A restart is slow.",
    ),
    "a word with a twin, which is left alone as a verb": (
        {"check": "cheque"},
        "Send a {check} today. You must check the sum.",
    ),
    "a choice that was later overruled": (
        {"safety valve": "relief valve", "relief valve": "vent valve"},
        "Open the {safety valve}. Close the {relief valve}. Paint the vent valve.",
    ),
}


@pytest.mark.parametrize("case", CASES)
def test_only_the_marked_places_are_reported(termdesk, write, tmp_path, case):
    choices, marked = CASES[case]
    note, project = write(re.sub("[{}]", "", marked)), tmp_path / "p.termdesk"
    entry = '[{}]\ndecision = "undecided"\npreferred = {}\n'
    toml = "".join(entry.format(*map(json.dumps, pair)) for pair in choices.items())
    assert termdesk("import-terms", write(toml, "t.toml"), "--project", project).status == 0
    outcome = termdesk("check", note, "--project", project, "--format", "json")
    (finding,) = (finding for finding in outcome.json if finding["rule"] == "chosen-name")
    marks = enumerate(re.finditer("{(.*?)}", marked))
    places = [(mark.start() + 1 - 2 * earlier, mark[1]) for earlier, mark in marks]
    assert [(at["column"], at["text"]) for at in finding["occurrences"]] == places
    assert finding["severity"] == "error"
    assert finding["preferred"] == list(choices.values())[-1]
