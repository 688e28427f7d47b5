"""Puts the source of a net's word vectors into the model folder, in a form that needs no torch."""

from collections.abc import Sequence
from itertools import pairwise
from pathlib import Path

import numpy as np
from gensim.models import FastText, KeyedVectors  # type: ignore[import-untyped]
from gensim.models.fasttext import load_facebook_vectors  # type: ignore[import-untyped]
from torch import Tensor, nn, tensor
from transformers import AutoModel, AutoTokenizer

from termdesk.domain.errors import FileError, UserError
from termdesk.extract.nets.contextual import STATES
from termdesk.extract.nets.subwords import Subwords
from termdesk.extract.prose import Prose
from termdesk.training.exporting import export_quantised

_MOST_WORDS = 200_000  # A rarer word of a FastText file is made up from its letters.
_BUCKETS = 50_000


class _States(nn.Module):
    def __init__(self, encoder: nn.Module) -> None:
        super().__init__()
        self.encoder = encoder

    def forward(self, pieces: Tensor) -> Tensor:
        states: Tensor = self.encoder(input_ids=pieces)[0]
        return states


def save_encoder(name: str, encoder: Path, vocabulary: Path) -> None:
    """`name` is a folder, or a name on huggingface.co."""
    try:
        model = AutoModel.from_pretrained(name, attn_implementation="eager").float()
        tokenizer = AutoTokenizer.from_pretrained(name, add_prefix_space=True).backend_tokenizer
    except (OSError, ValueError):
        raise UserError(f"The encoder {name} could not be found or fetched.") from None
    tokenizer.no_padding()
    tokenizer.save(str(vocabulary), pretty=False)
    sample = {"pieces": tensor([tokenizer.encode("A relief valve opens.").ids] * 2)}
    axes = {"pieces": {0: "passages", 1: "pieces"}}
    try:
        export_quantised(_States(model).eval(), sample, axes, encoder, STATES)
    except (RuntimeError, TypeError, ValueError) as error:
        raise UserError(f"{name} cannot be used as a text encoder: {error}") from None


def read_fasttext(path: Path) -> Subwords:
    """A .bin file, or a .vec file, which has whole words only."""
    try:
        if ".bin" in path.name.lower():
            return _subwords(load_facebook_vectors(str(path.resolve())))
        return _subwords(KeyedVectors.load_word2vec_format(path.resolve(), limit=_MOST_WORDS))
    except OSError as error:
        raise FileError.from_os(path, "cannot be read", error) from None
    except Exception as error:  # gensim raises whatever its parsing happens to meet.
        raise FileError(path, "is not a FastText .bin or .vec file") from error


def train_fasttext(texts: Sequence[Prose], seed: int) -> Subwords:
    sentences = []
    for prose in texts:
        words = np.array([word.lower() for word in prose.spellings], object)[prose.spelling]
        sentences += [words[a:b].tolist() for a, b in pairwise(prose.sentence_starts)]
    # One worker, since more give different vectors each time.
    shape = {"vector_size": 300, "bucket": _BUCKETS, "min_count": 1}
    return _subwords(FastText(sentences, sg=1, workers=1, seed=seed, **shape).wv)


def _subwords(found: KeyedVectors) -> Subwords:
    parts = [found.vectors[:_MOST_WORDS]]
    if getattr(found, "bucket", 0):
        parts.append(found.vectors_ngrams)
    runs = getattr(found, "min_n", 0), getattr(found, "max_n", 0)
    return Subwords(
        np.concatenate(parts, dtype=np.float16), found.index_to_key[:_MOST_WORDS], *runs
    )
