"""Teaches the glossary's small network to class words as the spaCy tagger does."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise

import numpy as np
import torch
from torch import nn

from termdesk.books.glossary import sentences
from termdesk.books.glossary.sentences import CLASSES, REACH, SLOTS, Sentence
from termdesk.domain.document import Document
from termdesk.extract.prose import read_prose
from termdesk.extract.tagger.rules import tag_names
from termdesk.language.masking import masked

_BLOCKS_A_BOOK = 1500
_WIDTH, _HIDDEN = 16, 64
_EPOCHS, _BATCH = 3, 2048
_UNKNOWN_SHARE = 0.08  # Words shown as another's slot, as a word from a new field would be.
_CLASS_OF_TAG = {
    tag: CLASSES.index(letter)
    for letter, tags in {
        "N": "NOUN PROPN X",
        "S": "NOUN_PLURAL PROPN_PLURAL",
        "J": "ADJ ADJ_COMPARED COMPOUND PART_POSSESSIVE",
        "R": "ADV PART",
        "U": "NUM",
        "T": "DET",
        "O": "PRON",
        "V": "VERB AUX",
        "Z": "VERB_S",
        "D": "VERB_PAST",
        "G": "VERB_ING",
        "P": "VERB_PARTICIPLE",
        "I": "ADP SYM SCONJ CCONJ",
    }.items()
    for tag in tags.split()
}
_UNTAUGHT = -100

Lesson = tuple[Sentence, list[int]]


def lessons(book: Document) -> Iterator[Lesson]:
    """Sentences from all through the book, with the class of each word."""
    blocks = book.blocks[:: len(book.blocks) // _BLOCKS_A_BOOK + 1]
    prose = read_prose([Document(book.path, blocks, book.parts)])
    classes = [_CLASS_OF_TAG.get(name, _UNTAUGHT) for name in tag_names()]
    ending_at = dict(zip(prose.end.tolist(), prose.tag.tolist(), strict=True))
    for block, offset in zip(prose.blocks, prose.block_places[:, 2].tolist(), strict=True):
        text = masked(block)
        for start, following in pairwise(sentences.sentence_starts(text)):
            sentence = Sentence.of(text, start, following - 1)
            tags = (ending_at.get(offset + sentence.end_of(n)) for n in range(len(sentence.words)))
            yield sentence, [_UNTAUGHT if tag is None else classes[tag] for tag in tags]


def build_word_classes(books: Iterable[Document]) -> None:
    taught: Sequence[Lesson] = [lesson for book in books for lesson in lessons(book)]
    slots, around = map(torch.from_numpy, sentences.windows([s for s, _ in taught]))
    answers = torch.tensor([answer for _, row in taught for answer in row])
    torch.manual_seed(0)
    vectors = nn.EmbeddingBag(SLOTS, _WIDTH, mode="sum")
    nn.init.normal_(vectors.weight, std=0.05)
    hidden, output = nn.Linear((2 * REACH + 1) * _WIDTH, _HIDDEN), nn.Linear(_HIDDEN, len(CLASSES))
    optimiser = torch.optim.AdamW(nn.ModuleList([vectors, hidden, output]).parameters())
    batches = [b for _ in range(_EPOCHS) for b in torch.split(torch.randperm(len(answers)), _BATCH)]
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, 0.02, len(batches), pct_start=0.1)
    for batch in batches:
        words = slots[around[batch].flatten()]
        unknown = (torch.rand(len(words)) < _UNKNOWN_SHARE) & (words[:, 0] > 0)
        words[unknown, 0] = torch.randint(1, SLOTS, (int(unknown.sum()),), dtype=words.dtype)
        logits = output(hidden(vectors(words).view(len(batch), -1)).relu())
        optimiser.zero_grad()
        torch.autograd.backward(nn.functional.cross_entropy(logits, answers[batch]))
        optimiser.step()
        schedule.step()
    weights = {
        "vectors": vectors.weight,
        "hidden": hidden.weight.T,
        "hidden_bias": hidden.bias,
        "output": output.weight.T,
        "output_bias": output.bias,
    }
    sentences.WORD_CLASSES.parent.mkdir(exist_ok=True)
    arrays = {name: weight.detach().half().numpy() for name, weight in weights.items()}
    np.savez(sentences.WORD_CLASSES, allow_pickle=False, **arrays)
