"""What `check --termbase` reports. In each text, {…} marks an error and <…> a warning."""

import re
from itertools import pairwise

import pytest
from hypothesis import Phase, given, settings
from hypothesis import strategies as st

from termdesk.checks.listed import listed_findings
from termdesk.domain.document import Block, BlockKind, Document, Piece
from termdesk.domain.termbase import Concept

MARK = re.compile(r"\{([^{}|]+)\|([^{}]*)\}|<([^<>]+)>")
VALE = "extends: substitution\nmessage: Use '%s'.\n"

CASES = {
    "names that share a first word": (
        "FlowKit\nFlowKit Server",
        "Start {Flowkit server|FlowKit Server}. Stop {FlowKit server|FlowKit Server}.",
    ),
    "the same, in the other order": (
        "FlowKit Server\nFlowKit",
        "Start {Flowkit server|FlowKit Server}. Stop {FlowKit server|FlowKit Server}. "
        "Open {Flowkit|FlowKit}, or {Flow Kit|FlowKit}, or the FlowKit Server.",
    ),
    "capitals of its own": (
        "eSIM",
        "Activate the {ESIM|eSIM}. {ESIM|eSIM} profiles expire. Both {esims|eSIM} and eSIMs work."
        "\n\n# Buying an {Esim|eSIM}\n\nDO NOT DELETE THE ESIM.",
    ),
    "addresses and code": (
        "JSON",
        "Save the {json|JSON} as out.json; see https://example.org/json/spec. Pass `json`, --json, "
        "application/json or json() for a .json file.\n\n```\njson\n```",
    ),
    "every inflection": (
        "Use,Don't use\nrelief valve,safety valve\nbill of lading,bill of loading\nindex,subindex",
        "{Safety valves|relief valve} open. The {safety valve|relief valve}'s seat and a "
        "{safety-valve|relief valve} spring wear. File the {bills of loading|bill of lading}."
        "\n\n# The {Safety Valve|relief valve}\n\nTEST THE {SAFETY VALVE|relief valve} DAILY.",
    ),
    "a longer name shields a word": (
        "Use,Don't use,Allowed\nprimary,master,\nbrake unit,,master unit\nmaster data,,",
        "Stop the {master|primary} first. Bleed both master units and load the master data.",
    ),
    "the longest fault wins": (
        "Use,Don't use\nfluid,oil\nstrainer,oil sieve\ncase,sieve housing cover",
        "Drain the {oil|fluid}. Clean the {oil sieve|strainer}. "
        "Lift the {oil|fluid} {sieve housing cover|case}.",
    ),
    "quotations, names and other things": (
        "Use,Don't use\nprimary,master\npost,mail",
        'It prints “master is down” and "no master found". Ask the Scrum Master. She mastered '
        'e-mail and the master cylinder. A 3" pipe feeds the {master|primary} and a 4" one.',
    ),
    "an alias that is introduced": (
        "Use,Don't use\nrelief valve,safety valve\nAI,artificial intelligence",
        "The relief valve, also called a safety valve, opens. The relief valve (safety valve) "
        "uses artificial intelligence (AI). We like {artificial intelligence|AI}.",
    ),
    "hyphens by position": (
        "long term\nhigh-speed\nfail-safe valve\nrelief valve",
        "A long-term plan pays in the long term. A high-speed pump runs at high speed. "
        "A {high speed|high-speed} motor has a {fail safe valve|fail-safe valve}, a relief-valve "
        "spring and a {relief-valve|relief valve}.",
    ),
    "what only looks like a listed name": (
        "retina\ntestes\nSaaS\nCDS\nDOS\nspinal cord\nFAQ",
        "The test is of Retin-A, on GSA's AAS portal. CDs stop no DoS; see example.org/faq.\n\n"
        "Brain; Spinal cord; Nerves",
    ),
    "closed and open": (
        "airflow\nweb site\nsetup\nNode.js\nWi-Fi",
        "Check the {air flow|airflow} sensor on the {website|web site}. Set up {NodeJS|Node.js} "
        "on {wifi|Wi-Fi} or {Wi Fi|Wi-Fi}. Then <air flows> through it. Redo the {set-up|setup}.",
    ),
    "a glossary in title case": (
        "Relief Valve\nPump\nJSON Parser\nAccropode\nHeat Exchanger",
        "The relief valve, the pump and the Pump feed an accropode. A JSON parser is not a "
        "{json parser|JSON parser}. Clean the {heatexchanger|heat exchanger}.",
    ),
    "a list in title case replaces in lower case": (
        "Use,Avoid\nRelief Valve,Safety Valve\nAllowlist,Whitelist",
        "Open the {safety valve|relief valve}. Edit the {whitelist|allowlist}, or any allowlist.",
    ),
    "a list in capitals": (
        "USE,AVOID\nRELIEF VALVE,SAFETY VALVE\nWRENCH,SPANNER",
        "Open the {safety valve|relief valve} with a {spanner|wrench}, if a wrench fits.",
    ),
    "a list of products": (
        "Kubernetes\nGitHub\nPostgreSQL\nWindows\nVisual Studio Code",
        "Run {kubernetes|Kubernetes} from {Github|GitHub} in "
        "{visual studio code|Visual Studio Code} and close both windows, or one window.",
    ),
    "capitals that a place asks for": (
        "relief valve\nearth\nJSON",
        "# Relief Valve Care\n\nRelief valves wear. Note: Relief valves stick on Earth. Click "
        "**Relief Valve**. The Relief Valve (RV) is a relief valve, like any relief valve. "
        "Test the {Relief Valve|relief valve} daily.",
    ),
    "acronyms that spell words": (
        "IT\nRAM\nAPI\nHTTP\nPSI\nLaTeX",
        "It is a ram, and it holds 30 psi in latex. Call the {api|API} or both {apis|API} over "
        "https. Both APIs use RAM.",
    ),
    "a word that spells an acronym": (
        "Use,Don't use\npiston,ram\ncomputing,IT",
        "Add RAM to move the {ram|piston}. It helps {IT|computing}, and it is cheap.",
    ),
    "a term with two standings": (
        "Use,Don't use\ndisplay,screen\nscreen,sieve",
        "Wipe the <screen>, and clean the <sieve>.",
    ),
    "what the list leaves open": (
        "Use,Don't use\nstop; cancel,abort\n,dongle\neffect,impact (of a change)",
        "An <abort> needs a <dongle> and has an <impact> on it.",
    ),
    "verbs": (
        "Use,Don't use\nallowlist,whitelist\nuse,utilize\ndisplay,monitor\nsign in,log on",
        "We <whitelisted> it and <logged on>. It {utilizes|use} a {monitor|display}. You must "
        "<monitor> the level, {whitelist|allowlist} the host and {log on|sign in} again.",
    ),
    "verbs that look like nouns": (
        "Use,Don't use\nbackup,back up\nstop responding,hang\nthrough,via\nwant,desire",
        "It <backs up> a disk {via|through} the bus, then <hangs>. Keep a {back up|backup}, if "
        "you have the <desire>.",
    ),
    "a verb in s after its subject": (
        "Use,Don't use\noutcome,result",
        "This <results> in a fault, and `stop` <results> in two. "
        "See that {results|outcome} are kept.",
    ),
    "nouns that look like verbs": (
        "Use,Don't use\nsign in,log on\npump unit,pump\nfor example,e.g.\nprimary,master",
        "Keep a <log on> paper, or the error <log on> disk, {e.g.|for example} a file. "
        "The {pumps|pump unit} are red. She has a master's degree.",
    ),
    "a plural as the fault": (
        "Use,Don't use\nappendices,appendixes",
        "Read one appendix, then the {appendixes|appendices}.",
    ),
    "punctuation in names": (
        "Use,Don't use\nC++,CPP\n.NET,dotnet\nR&D,R and D\nevery day,24/7",
        "Use {CPP|C++} or C on {dotnet|.NET} or {.Net|.NET} {24/7|every day}. It ends. Net gain "
        "comes from {r&d|R&D} in everyday work.",
    ),
    "Vale: patterns and choices": (
        VALE + "ignorecase: true\nswap:\n  '(?:cell|mobile) ?phone': phone\n  gb: GB\n"
        "  '(?<!Mozilla )Firefox': Mozilla Firefox\n  'within the (\\w+) folder': in $1\n"
        "  abort: cancel|stop\n  obviously: ''",
        "{Cell phones|phone} hold 8 {Gb|GB} or 9 GB. Mozilla Firefox is {Firefox|Mozilla Firefox}. "
        "Look {within the temp folder|in temp} for an <abort>, <obviously>, not “Firefox”.",
    ),
    "Vale: case, exceptions and suggestions": (
        VALE + "exceptions: [masterful]\nswap:\n  Javascript: JavaScript\n  'master\\w*': main\n"
        "  Colour: Color",
        "Use {Javascript|JavaScript} on {masters|main} in a masterful colour. Masters stay.",
    ),
    "Vale: suggestions": (VALE + "level: suggestion\nswap:\n  since: because", "Go <since> it is."),
}


def expected(marked):
    """The plain text, and each mark's line, column, wording, severity and correction."""
    lines, marks = [], []
    for number, line in enumerate(marked.split("\n"), 1):
        while found := MARK.search(line):
            text = found[1] or found[3]
            marks.append((number, found.start() + 1, text, found[2]))
            line = line[: found.start()] + text + line[found.end() :]
        lines.append(line)
    return "\n".join(lines), marks


def listed(outcome):
    return [finding for finding in outcome.json if finding["rule"] == "term-list"]


@pytest.fixture
def check(termdesk, write):
    def check(terms, text):
        name = "a.yml" if terms.startswith("extends") else "a.csv"
        options = "--termbase", write(terms, name), "--method", "patterns", "--format", "json"
        return termdesk("check", write(text), *options)

    return check


@pytest.mark.parametrize("case", CASES)
def test_only_the_marked_places_are_reported(check, case):
    terms, marked = CASES[case]
    text, marks = expected(marked)
    reported = [
        (at["line"], at["column"], at["text"], f["preferred"] if f["severity"] == "error" else None)
        for f in listed(check(terms, text))
        for at in f["occurrences"]
    ]
    assert set(reported) ^ set(marks) == set()
    assert len(reported) == len(marks)


@pytest.mark.parametrize("case", CASES)
def test_a_fix_leaves_no_error_and_touches_no_warning(termdesk, write, case):
    terms, marked = CASES[case]
    text, marks = expected(marked)
    note, name = write(text), "a.yml" if terms.startswith("extends") else "a.csv"
    options = "--termbase", write(terms, name), "--method", "patterns", "--format", "json"
    left = listed(termdesk("check", note, *options, "--fix"))
    assert sorted(at["text"] for finding in left for at in finding["occurrences"]) == sorted(
        text for _, _, text, correction in marks if correction is None
    )


def test_a_concept_is_one_finding_with_the_lists_advice(check):
    terms = "Use,Don't use,Note\nrelief valve,safety valve; blow-off valve,See the standard."
    outcome = check(terms, "A safety valve or a blow-off valve? One relief valve beats two valves.")
    (finding,) = listed(outcome)
    assert outcome.status == 1
    assert finding["variants"] == ["relief valve", "safety valve", "blow-off valve"]
    assert finding["message"] == (
        "The term list has “relief valve”, not “safety valve” or “blow-off valve”. "
        "See the standard."
    )


def test_a_deprecated_s_is_not_taken_for_a_plural(check):
    (finding,) = listed(
        check("Use,Avoid\nafterward,afterwards", "Rest afterward, not soon afterwards.")
    )
    assert [at["text"] for at in finding["occurrences"]] == ["afterwards"]


def test_each_list_keeps_its_own_habit_of_capitals(termdesk, write):
    glossary = write("Heat Exchanger\nRelief Valve\nPump", "glossary.txt")
    house = write("Control Panel\ngasket\nhose\nseal\nnozzle\nflange", "house.txt")
    note = write("Find the heat exchanger in the control panel.")
    lists = "--termbase", glossary, "--termbase", house
    (finding,) = listed(termdesk("check", note, *lists, "--method", "patterns", "--format", "json"))
    assert finding["preferred"] == "Control Panel"


def test_a_pattern_that_would_never_finish_is_stopped(check):
    outcome = check(VALE + "swap:\n  '(?:a|aa|a\\w)+\\d': b", f"The {'a' * 90} is long.")
    assert outcome.status == 2
    assert "a.yml has the pattern" in outcome.err
    assert "takes too long" in outcome.err


PARTS = [
    "air",
    "Flow",
    "flows",
    "IT",
    "it",
    "log",
    "in",
    "of",
    "İß",
    "é",
    "C++",
    "2",
    "s",
    "(",
    ")",
]
phrases = st.lists(
    st.tuples(st.sampled_from(PARTS), st.sampled_from([" ", " ", " ", "", "-", ".", "’"])),
    min_size=1,
    max_size=3,
).map(lambda pairs: "".join(map("".join, pairs)).strip())


@settings(max_examples=150, derandomize=True, deadline=None, phases=[Phase.generate])
@given(st.lists(st.tuples(phrases, phrases), min_size=1, max_size=4), st.lists(phrases, max_size=6))
def test_faults_never_overlap_and_ignore_the_lists_order(pairs, filler):
    text = " ".join([*filler, *(name for pair in pairs for name in pair)])
    block = Block(BlockKind.PARAGRAPH, text, (Piece(0, len(text), 0, 0, len(text)),))
    concepts = [Concept(right, deprecated=(wrong,)) for right, wrong in pairs]

    def places(termbase):
        found = listed_findings(termbase, [Document("a.md", (block,), ())])
        return sorted((use.start, use.end) for finding in found for use in finding.occurrences)

    assert (spans := places(concepts)) == places(concepts[::-1])
    assert all(first[1] <= second[0] for first, second in pairwise(spans))
