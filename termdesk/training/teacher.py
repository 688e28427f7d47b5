"""A slow, accurate tagger that labels technical prose for the fast one to learn from."""

from collections.abc import Sequence
from typing import NamedTuple

import torch
from torch import Tensor, nn
from tqdm import tqdm
from transformers import AutoTokenizer

from termdesk.training import finetuning
from termdesk.training.treebank import Sentence

EPOCHS = 4


class _Encoded(NamedTuple):
    number: int
    pieces: list[int]
    cases: list[int]
    firsts: list[int]  # Each word's first piece.


class Teacher(nn.Module):
    def __init__(self, treebank: Sequence[Sentence]) -> None:
        super().__init__()
        self.tags = sorted({tag for sentence in treebank for tag in sentence.tags})
        self.tokenizer = AutoTokenizer.from_pretrained(finetuning.ENCODER)
        self.encoder = finetuning.cased_encoder()
        self.output = nn.LazyLinear(len(self.tags))
        encoded = self._encode([sentence.words for sentence in treebank])
        self.to(finetuning.device())(encoded[:1])

        def loss(batch: list[_Encoded]) -> Tensor:
            gold = [[self.tags.index(tag) for tag in treebank[e.number].tags] for e in batch]
            return nn.functional.cross_entropy(
                self(batch).transpose(1, 2), finetuning.padded(gold, -1), ignore_index=-1
            )

        finetuning.finetune(self, [encoded] * EPOCHS, lambda e: len(e.pieces), loss, 3e-4)

    def forward(self, batch: list[_Encoded]) -> Tensor:
        pieces = finetuning.padded([e.pieces for e in batch])
        cases = finetuning.padded([e.cases for e in batch])
        firsts = finetuning.padded([e.firsts for e in batch])
        states = self.encoder(pieces, attention_mask=pieces != 0, token_type_ids=cases)[0]
        scores: Tensor = self.output(states.take_along_dim(firsts[..., None], 1))
        return scores

    def tag(self, sentences: Sequence[list[str]]) -> list[Sentence]:
        tagged = {}
        groups = finetuning.batches(self._encode(sentences), lambda e: len(e.pieces))
        with torch.no_grad(), finetuning.half_precision():
            for batch in tqdm(groups, "Tagging", mininterval=10):
                for encoded, best in zip(batch, self(batch).argmax(-1).tolist(), strict=True):
                    words = sentences[encoded.number]
                    tags = [self.tags[number] for number in best[: len(words)]]
                    tagged[encoded.number] = Sentence(words, tags, [])
        return [tagged[number] for number in sorted(tagged)]

    def _encode(self, sentences: Sequence[list[str]]) -> list[_Encoded]:
        vocabulary = sorted({word for words in sentences for word in words})
        split = self.tokenizer(vocabulary, add_special_tokens=False)["input_ids"]
        pieces_of = dict(zip(vocabulary, split, strict=True))
        encoded = []
        for number, words in enumerate(sentences):
            pieces, cases, firsts = [self.tokenizer.cls_token_id], [0], []
            for word in words:
                found = pieces_of[word] or [self.tokenizer.unk_token_id]
                found = found if len(found) < 4 else [*found[:2], found[-1]]
                firsts.append(len(pieces))
                pieces += found
                cases += [word[0].isupper() + (len(word) > 1 and word.isupper())] * len(found)
            encoded.append(
                _Encoded(number, [*pieces, self.tokenizer.sep_token_id], [*cases, 0], firsts)
            )
        return encoded
