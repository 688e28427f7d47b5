"""A manual with two families of terms, introduced alike, for a writer to tell apart."""

_VALVES = "poppet spool needle shuttle sequence unloading diaphragm pinch globe ball pilot flapper"
_GAUGES = "bourdon vacuum strain feeler bore dial capsule bellows thread plug snap taper"
VALVES = [f"{word} valve" for word in _VALVES.split()]
GAUGES = [f"{word} gauge" for word in _GAUGES.split()]
_OPENINGS = (
    "A {} is a device that {} the {}.",
    "The {} {} the {} during a normal shift.",
    "Fit a {}, which {} the {}, before the first start.",
)
_VERBS = ("protects", "serves", "watches", "follows")
_PLACES = ("return line", "main pump", "oil cooler", "lower tank", "drain hose")


def parts_manual():
    lines = ["# Parts of the press"]
    for n, pair in enumerate(zip(VALVES, GAUGES, strict=True)):
        for name in pair:
            opening = _OPENINGS[n % 3].format(name, _VERBS[n % 4], _PLACES[n % 5])
            lines.append(f"{opening} Clean the {name} with a dry cloth every week.")
    return "\n\n".join(lines) + "\n"
