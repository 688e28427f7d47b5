"""A trained net in a model folder, with the vectors that it was trained on."""

from collections.abc import Callable
from pathlib import Path
from zlib import crc32

import numpy as np
from tokenizers import Tokenizer

from termdesk.arrays import Floats, Ints
from termdesk.domain.errors import FileError
from termdesk.domain.term import Method, Purpose
from termdesk.extract import model_folder
from termdesk.extract.candidates import Candidates
from termdesk.extract.model_folder import Card, Source, load, net_file
from termdesk.extract.nets.contextual import Encoder
from termdesk.extract.nets.features import hand_made
from termdesk.extract.nets.inputs import Inputs, introductions, readable, words_of
from termdesk.extract.nets.subwords import Subwords
from termdesk.extract.survey import Survey
from termdesk.inference import in_parallel, open_session

Progress = Callable[[float], None]
Reader = Encoder | Subwords | None  # None for hand-made features.

_ROWS_AT_ONCE = 128


def open_reader(folder: Path, method: Method, card: Card) -> Reader:
    if card.source is Source.FEATURES:
        return None
    if card.source is Source.FASTTEXT:
        path = net_file(folder, method, model_folder.SUBWORDS)
        table = load(path, lambda name: np.load(name, mmap_mode="r"))
        return Subwords(table, card.words, *card.letter_runs)
    names = model_folder.ENCODER, model_folder.VOCABULARY
    own = card.source is Source.OWN_ENCODER
    encoder, vocabulary = (net_file(folder, method, n) if own else folder / n for n in names)
    return Encoder(load(encoder, open_session), load(vocabulary, Tokenizer.from_file))


def shared_encoder_checksum(folder: Path) -> int:
    return load(folder / model_folder.ENCODER, lambda name: crc32(Path(name).read_bytes()))


def inputs_of(found: Candidates, mentions: Ints, reader: Reader, progress: Progress) -> Inputs:
    """A row for each mention."""
    if reader is None:
        return hand_made(found, found.candidate[mentions])
    words, places = words_of(found, mentions)
    return Inputs(reader.vectors(found.prose, words, progress), places)


def net_scores(survey: Survey, folder: Path, method: Method, progress: Progress) -> Floats:
    """Probabilities: a row a candidate, a column a purpose."""
    card = model_folder.read_card(folder, method)
    path = net_file(folder, method, model_folder.NET)
    if card.source is Source.SHARED_ENCODER and card.checksum != shared_encoder_checksum(folder):
        raise FileError(path, f"was trained on another encoder; train --method {method} again")
    found, net = survey.candidates, load(path, open_session)
    scores = np.zeros((len(found), len(Purpose)), np.float32)
    if len(rows := np.flatnonzero(readable(found))):
        mentions = introductions(found, survey.around, survey.cues)[rows]
        inputs = inputs_of(found, mentions, open_reader(folder, method, card), progress)
        chunks = np.array_split(np.arange(len(rows)), len(rows) // _ROWS_AT_ONCE + 1)
        judged = in_parallel(lambda at: net.run(None, {"inputs": inputs.take(at)})[0], chunks)
        scores[rows] = np.concatenate(judged)
    return scores
