"""The evidence for each term that a writer can check for themselves."""

from itertools import compress

import numpy as np

from termdesk.arrays import Floats
from termdesk.domain.term import Trait
from termdesk.extract.candidates import Candidates
from termdesk.extract.context import Surroundings
from termdesk.extract.topics import TopicKind
from termdesk.language import english

_RARE_ZIPF = 3.3
_CLUSTER_USES = 3


def traits_of(
    found: Candidates, around: Surroundings, terminology: Floats
) -> list[tuple[Trait, ...]]:
    prose = found.prose
    rare_spellings = [any(english.zipf(x.lower()) < _RARE_ZIPF for x in s) for s in prose.stems]
    bracketed = around.after(prose.among("(")) & around.after(prose.among(")"), 3)
    densest = found.highest(found.total_nearby(prose.section))
    tests = {
        Trait.EMPHASISED: found.total(around.emphasised) > 0,
        Trait.IN_HEADING: found.total(around.in_heading) > 0,
        Trait.ABBREVIATED: found.total(
            bracketed & around.after(prose.acronym_like, 2) & ~around.modified
        )
        > 0,
        Trait.RARE: found.inside(np.array(rare_spellings)[prose.spelling])[found.first] > 0,
        Trait.CLUSTERED: (densest >= np.maximum(_CLUSTER_USES, found.count / 2))
        & (prose.section[-1] > 2),
        Trait.SPECIALISED: terminology >= 0.5,
        Trait.COMPOSED: np.isin(found.topic_kind, [TopicKind.TITLE_PART, TopicKind.ACTION]),
    }
    return [tuple(compress(tests, row)) for row in np.column_stack([*tests.values()]).tolist()]
