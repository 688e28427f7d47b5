"""Universal Dependencies sentences, relabelled with the tags that TermDesk needs."""

import gzip
from pathlib import Path
from typing import NamedTuple

# A tag is a universal part of speech, and after "_" the inflection that patterns or lemmas need.
_INFLECTIONS = {
    ("NOUN", "NNS"): "PLURAL",
    ("PROPN", "NNPS"): "PLURAL",
    ("VERB", "VBG"): "ING",
    ("VERB", "VBN"): "PARTICIPLE",
    ("VERB", "VBD"): "PAST",
    ("VERB", "VBZ"): "S",
    ("ADJ", "JJR"): "COMPARED",
    ("ADJ", "JJS"): "COMPARED",
    ("PART", "POS"): "POSSESSIVE",
}


class Sentence(NamedTuple):
    words: list[str]
    tags: list[str]
    lemmas: list[str]


def read_treebank(path: Path) -> list[Sentence]:
    sentences = []
    for chunk in gzip.decompress(path.read_bytes()).decode().strip().split("\n\n"):
        rows = [row for line in chunk.split("\n") if (row := line.split("\t"))[0].isdigit()]
        tags = ["_".join(filter(None, (r[3], _INFLECTIONS.get((r[3], r[4]))))) for r in rows]
        sentences.append(Sentence([row[1] for row in rows], tags, [row[2] for row in rows]))
    return sentences
