"""The tagger runs without spaCy, and must agree with the spaCy that trained it."""

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from termdesk.arrays import numbered
from termdesk.bundled import SAMPLE
from termdesk.tagger.lemmas import lemma_of
from termdesk.tagger.network import tag_tokens
from termdesk.tagger.rules import NETWORK, tag_names
from termdesk.tagger.tokens import tokenise

AWKWARD = (
    "Don't (e.g., at 5km/h or 20°C.) use the U.S. pump's “fail-safe” mode—see www.a.org/b-c, "
    "and/or pay US$3.50... (Table 8): α-helix, X, a root, antidisestablishmentarianism etc."
)
LINES = [AWKWARD, *(" ".join(line.split()) for line in SAMPLE.read_text("utf-8").splitlines())]


def words_of(text):
    tokens = tokenise(text)
    return [tokens.spellings[number] for number in tokens.spelling]


@settings(derandomize=True, max_examples=200, deadline=None)
@given(st.text("aÅé's.,-() \t\xa0“8$/:", max_size=30))
def test_tokens_lie_where_they_are_said_to_and_leave_out_only_spaces(text):
    tokens = tokenise(text)
    assert words_of(text) == [text[a:b] for a, b in zip(tokens.start, tokens.end, strict=True)]
    assert "".join(words_of(text)) == text.replace(" ", "")


def test_text_is_split_as_in_training():
    splitter = pytest.importorskip("spacy").blank("en").tokenizer
    for line in LINES:
        assert words_of(line) == [token.text for token in splitter(line)]


def test_an_exported_network_tags_as_its_original_does(tmp_path):
    spacy = pytest.importorskip("spacy")
    training = pytest.importorskip("termdesk.training.tagger")
    spacy.util.fix_random_seed(0)
    nlp = spacy.blank("en")
    tagger = nlp.add_pipe("tagger", config={"model": training.MODEL})
    for name in tag_names():
        tagger.add_label(name)
    nlp.initialize()
    output = tagger.model.get_ref("softmax")
    weights = np.random.default_rng(0).normal(size=output.get_param("W").shape)
    output.set_param("W", weights.astype(np.float32))
    training.export_tagger(nlp, {}, tmp_path)

    docs = [nlp.make_doc(line) for line in LINES * 2 if line]  # More than one batch.
    expected = np.concatenate(tagger.model.predict(docs)).argmax(1)
    words = numbered(token.text for doc in docs for token in doc)
    line = np.repeat(np.arange(len(docs)), [len(doc) for doc in docs])
    assert len(set(expected)) > 10
    assert (tag_tokens(*words, line, network=tmp_path / NETWORK) == expected).mean() > 0.9995


@pytest.mark.parametrize(
    ("word", "name", "lemma"),
    [
        ("Valves", "NOUN_PLURAL", "valve"),
        ("mice", "NOUN_PLURAL", "mouse"),
        ("frobnicators", "NOUN_PLURAL", "frobnicator"),
        ("housing", "NOUN", "housing"),
        ("housing", "VERB_ING", "house"),
        ("is", "AUX", "be"),
    ],
)
def test_lemmas(word, name, lemma):
    assert lemma_of(word, name) == lemma
