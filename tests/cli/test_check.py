import pytest


@pytest.mark.parametrize(
    ("text", "rule", "preferred", "to_change"),
    [
        (
            "Open the shut-off valve. The shut-off valve is red. Close the shutoff valve.",
            "hyphenation",
            "shut-off valve",
            ["shutoff valve"],
        ),
        (
            "Fit a high-pressure hose. The high-pressure alarm rings. Use a high pressure pump.",
            "hyphenation",
            "high-pressure",
            ["high pressure"],
        ),
        (
            "Test the fail-safe valve. A fail-safe valve opens. Clean the fail safe valve.",
            "hyphenation",
            "fail-safe valve",
            ["fail safe valve"],
        ),
        (
            "Each gearbox has a plug. Drain the gearbox. Both gear boxes are full.",
            "spacing",
            "gearbox",
            ["gear boxes"],
        ),
        (
            "Open the control panel. The control panel has a key. Lock the Control Panel again.",
            "capitals",
            "control panel",
            ["Control Panel"],
        ),
        (
            "Install FlowKit today. FlowKit is quick. Then start Flowkit again.",
            "capitals",
            "FlowKit",
            ["Flowkit"],
        ),
        (
            "Save the json as out.json; see https://example.org/json/spec. "
            "The file holds JSON. Any JSON is fine.",
            "capitals",
            "JSON",
            ["json"],
        ),
    ],
)
def test_a_variant_is_reported_once(termdesk, write, text, rule, preferred, to_change):
    outcome = termdesk("check", write(text), "--format", "json")
    assert outcome.status == 1
    (finding,) = outcome.json
    assert (finding["rule"], finding["preferred"]) == (rule, preferred)
    assert [place["text"] for place in finding["occurrences"]] == to_change
    assert {preferred, *to_change} <= set(finding["variants"])


@pytest.mark.parametrize(
    "text",
    [
        "Clean the filter assembly. Dry both filter assemblies.",
        "We need a long-term plan. It pays in the long term. The effect is long-term.",
        "Relief valves stick. Test the relief valve.",
        "# The Relief Valve\n\nTest the relief valve.\n\n## RELIEF VALVE\n\nOpen the relief valve.",
        "Random-access memory (RAM) is cheap. A hydraulic ram lifts the rack.",
        "Set up the press. The setup takes an hour.",
        "Type `Gear Box` to name the gearbox. Drain the gearbox.",
        "Read “The Control Panel” first. Open the control panel.",
        "Ask the National Science Foundation. Good science is slow.",
        "A Power Take-Off (PTO) drives it. Grease the power take-off.",
        "It is a 10-year plan. The 10 year bond is safe.",
        "DO NOT OPEN THE RELIEF VALVE. The relief valve is hot.",
        "The pump's pressure is low. Pressure matters.",
    ],
)
def test_legitimate_variation_is_silent(termdesk, write, text):
    assert termdesk("check", write(text)) == (0, "No inconsistencies found.\n", "")


def test_the_doubtful_are_shown_only_on_request(termdesk, write):
    note = write("Rain falls on Earth daily. A worm digs in the earth slowly.")
    assert termdesk("check", note).status == 0
    (finding,) = termdesk("check", note, "--all", "--format", "json").json
    assert finding["severity"] == "doubtful"


def test_places_are_lines_and_columns_of_the_right_file(termdesk, write, tmp_path):
    write("Each gearbox has a plug. Drain the gearbox.", "set/one.md")
    second = write("# Café 🔧\n\nThe *café* 🔧 has a\nnew gear box now.", "set/two.md")
    (finding,) = termdesk("check", tmp_path / "set", "--format", "json").json
    assert finding["occurrences"] == [
        {"path": str(second), "line": 4, "column": 5, "page": None, "text": "gear box"}
    ]


def test_the_sample_has_its_inconsistencies_and_no_others(termdesk, manual):
    findings = termdesk("check", manual, "--format", "json").json
    assert {place["text"] for finding in findings for place in finding["occurrences"]} == {
        *("o-ring", "pre-charge pressure", "air flow sensor", "lock nut", "failsafe valve"),
        *("shutoff valve", "set point", "MODBUS", "HMI", "hydraulic main pump"),
        "hydraulic fluid filter",
    }
