import pytest

from termdesk.domain.document import Block, BlockKind, Document, Piece
from termdesk.domain.term import Occurrence
from termdesk.language.inflection import article, in_plural, in_singular
from termdesk.language.rewording import Reworder


def reword(sentence, preferred, listed=None, others=()):
    """The use is in square brackets. A sentence that starts with # is a heading."""

    def block(text):
        kind = BlockKind.HEADING if text.startswith("#") else BlockKind.PARAGRAPH
        text = text.removeprefix("# ").replace("[", "").replace("]", "")
        return Block(kind, text, (Piece(0, len(text), 0, 0, len(text)),))

    plain = sentence.removeprefix("# ")
    use = Occurrence(0, 0, plain.index("["), plain.index("]") - 1)
    document = Document(None, tuple(map(block, (sentence, *others))), ())
    found = Reworder([document]).of(use, preferred, listed)
    text = document.blocks[0].text
    return found.doubt or text[: found.use.start] + found.text + text[found.use.end :]


@pytest.mark.parametrize(
    ("sentence", "preferred", "result"),
    [
        ("Test both [safety valves].", "relief assembly", "Test both relief assemblies."),
        ("Test the [cap screw].", "bolts", "Test the bolt."),
        ("Three [motion laws] hold.", "law of motion", "Three laws of motion hold."),
        ("Use the [laws of movement].", "motion law", "Use the motion laws."),
        ("Both [tills] work.", "point of sale terminal", "Both point of sale terminals work."),
        ("The [kids] play.", "child", "The children play."),
        ("Two [tests] apply.", "pass criterion", "Two pass criteria apply."),
        ("The [workmen] left.", "worker", "The workers left."),
        ("Add [lookup indices].", "search index", "Add search indices."),
        ("Add two [indices].", "indexes", "Add two indexes."),
        ("Two [aircraft] land.", "airplane", "Two airplanes land."),
        ("Two [planes] land.", "aircraft", "Two aircraft land."),
        ("Both [power supplies] hum.", "PSU", "Both PSUs hum."),
        ("Both [PSUs] hum.", "power supply", "Both power supplies hum."),
        ("The [UPS] hums.", "backup supply", "The backup supply hums."),
        ("Both [esims] work.", "eSIM", "Both eSIMs work."),
        ("We run [Postgres] here.", "PostgreSQL", "We run PostgreSQL here."),
        ("[K8s] is big.", "Kubernetes", "Kubernetes is big."),
        ("It is in the [docs] now.", "documentation", "It is in the documentation now."),
        ("The [workmen]'s tools", "worker", "The workers' tools"),
        ("The [kids’] toys", "child", "The children’s toys"),
        ("The [motor's] shaft", "engine", "The engine's shaft"),
        ("Say 'the [kids]' twice.", "child", "Say 'the children' twice."),
        ("[Safety valves] stick.", "relief valve", "Relief valves stick."),
        ("Stop. [PSU] fans spin.", "power supply", "Stop. Power supply fans spin."),
        ("Parts, e.g. [PSU] fans", "power supply", "Parts, e.g. power supply fans"),
        ("Note: [Safety valves] stick.", "relief valve", "Note: Relief valves stick."),
        ("Stop. [ESIM] profiles expire.", "eSIM", "Stop. eSIM profiles expire."),
        ("[NPM] is slow.", "npm", "npm is slow."),
        ("Lock the [Control Panel].", "control panel", "Lock the control panel."),
        ("Start [Flowkit server].", "FlowKit Server", "Start FlowKit Server."),
        ("It speaks [MODBUS] well.", "Modbus", "It speaks Modbus well."),
        ("Fit the AC [PSU] now.", "power supply", "Fit the AC power supply now."),
        ("# Testing the [Motion Law]", "law of motion", "Testing the Law of Motion"),
        ("# Testing the [motion law]", "law of motion", "Testing the law of motion"),
        ("# [Motion law] tests", "law of motion", "Law of motion tests"),
        ("# Activating an [Embedded SIM] Today", "eSIM", "Activating an eSIM Today"),
        ("See Testing the [Safety Valve].", "relief valve", "See Testing the Relief Valve."),
        ("NEVER OPEN A [SAFETY VALVE].", "outlet valve", "NEVER OPEN AN OUTLET VALVE."),
        ("DO NOT DROP THE [PSU].", "power supply", "DO NOT DROP THE POWER SUPPLY."),
        ("Fit a [safety valve].", "outlet valve", "Fit an outlet valve."),
        ("An [outlet] leaks.", "USB port", "A USB port leaks."),
        ("Fit a “[lamp]” here.", "LED", "Fit an “LED” here."),
        ("Fit the Type A [plug].", "adapter", "Fit the Type A adapter."),
        ("Fit an oil [filter].", "oil filter", "Fit an oil filter."),
    ],
)
def test_the_name_follows_the_sentence(sentence, preferred, result):
    assert reword(sentence, preferred) == result


def test_a_heading_of_one_word_follows_the_other_headings():
    assert reword("# [Whitelist]", "allow list", others=["# Daily Checks"]) == "Allow List"
    assert reword("# [Whitelist]", "allow list", others=["# Daily checks"]) == "Allow list"


@pytest.mark.parametrize(
    ("sentence", "listed", "preferred", "result"),
    [
        ("Edit both [whitelists].", "whitelist", "allowlist", "Edit both allowlists."),
        ("She [logs on] daily.", "log on", "sign in", "She signs in daily."),
        ("Open the [config].", "config", "settings", "Open the settings."),
        ("The [docs] explain it.", "docs", "documentation", "“documentation” differs in number"),
        ("Open a [config].", "config", "settings", "“settings” differs in number"),
    ],
)
def test_a_listed_name_is_inflected_or_left_to_the_writer(sentence, listed, preferred, result):
    assert reword(sentence, preferred, listed).startswith(result)


@pytest.mark.parametrize(
    "phrase",
    [
        *("an hour", "a unit", "an uninstaller", "a one-way valve", "a European plug", "an O-ring"),
        *("a U-bolt", "an X-ray", "an eSIM", "an mRNA", "a SIM", "an SSD", "an FAQ", "a NASA site"),
        *("an HVAC unit", "a URL", "an API", "an 8-bit bus", "an 11 mm nut", "a 110 V plug"),
        *("an npm package", "a pH meter", "an étalon", "a SCADA host", "an SLA", "a user"),
        *("an update", "an RFP", "a RAM chip", "an HTTP call", "a MOSFET", "an onerous task"),
    ],
)
def test_the_article_goes_by_sound(phrase):
    expected, _, wording = phrase.partition(" ")
    assert article(wording) == expected


@pytest.mark.parametrize(
    "pair",
    [
        *("analysis/analyses", "bookshelf/bookshelves", "foreman/foremen", "human/humans"),
        *("right-of-way/rights-of-way", "plug-in/plug-ins", "key/keys", "bus/buses", "leaf/leaves"),
        *("relief valve (RV)/relief valves (RV)", "Matrix/Matrices", "API/APIs", "batch/batches"),
    ],
)
def test_number_goes_both_ways(pair):
    one, many = pair.split("/")
    assert (in_plural(one), in_plural(many), in_singular(many)) == (many, many, one)
