"""The nets of Khosla, Jones and Bowman, and their human evaluation."""

import io
import json
import random
import shutil
import subprocess
import sys

import numpy as np
import pytest

from termdesk.bundled import TERM_MODELS
from termdesk.extract.cotraining import Schedule, co_train

QUICK = ("--epochs", 3)
LISTED = ["Relief valves", "hydraulic power unit (HPU)", "drip tray", "warp core", "flux gate"]


@pytest.fixture
def evaluate(termdesk, monkeypatch):
    def run(document, reference, *options, typed=""):
        monkeypatch.setattr(sys, "stdin", io.StringIO(typed))
        outcome = termdesk(
            "evaluate", document, "--against", reference, "--format", "json", *options
        )
        assert outcome.status == 0, outcome.err
        return json.loads(outcome.out) | {"asked": outcome.err}

    return run


@pytest.fixture
def books(write, tmp_path):
    """These authors list the parts that they ask to have checked, whose names all end alike."""
    rng = random.Random(0)
    for name in ("books/one", "books/two", "unseen"):
        words = ["".join(rng.choices(["ka", "lo", "mi", "tu", "ven"], k=5)) for _ in range(160)]
        listed = [f"{word}tron" for word in words[:50]]
        sentences = [f"Check the {word} daily, and oil the {word}." for word in listed]
        sentences += [f"This part is called a {word}." for word in words[50:]]
        write("\n".join(["term", *listed]), f"{name}/glossary.tsv")
        write("\n\n".join(rng.sample(sentences, len(sentences))), f"{name}/book.md")
    return tmp_path / "books"


@pytest.fixture
def trained(termdesk, evaluate, books, tmp_path):
    def run(method, *options, on="unseen"):
        model = ("--method", method)
        outcome = termdesk("train", books, "-o", tmp_path / "model", *model, *options)
        assert outcome.status == 0, outcome.err
        book = tmp_path / on
        return evaluate(
            book / "book.md", book / "glossary.tsv", *model, "--model", tmp_path / "model"
        )

    return run


def test_the_shipped_cnn_needs_no_training_library(manual):
    barred = "import sys; sys.modules.update(torch=None, transformers=None, gensim=None, onnx=None)"
    script = f"{barred}; from termdesk.cli.main import main; main()"
    arguments = ["extract", manual, "--method", "cnn", "--format", "json"]
    done = subprocess.run([sys.executable, "-c", script, *arguments], capture_output=True)
    assert done.returncode == 0, done.stderr
    names = [row["term"] for row in json.loads(done.stdout)["terms"]]
    assert {"accumulator", "relief valve", "viscosity"} <= set(names)
    assert not {"pressure", "oil", "unit"} & set(names)


@pytest.mark.parametrize("text", ["Yes.", "`code` valve " * 400, "a-" * 900 + "b valve\u200b pump"])
def test_the_cnn_reads_odd_text(termdesk, write, text):
    assert termdesk("extract", write(text), "--method", "cnn", "--all").status == 0


@pytest.mark.parametrize(
    "options",
    [
        ("cnn", *QUICK),
        ("fully-connected", *QUICK),
        ("perceptron", "--epochs", 30),
        ("self-training", *QUICK, "--rounds", 2),
        ("cnn", "--fasttext", "--epochs", 10),
    ],
    ids=lambda options: " ".join(map(str, options)),
)
def test_a_net_follows_its_books(trained, options):
    assert trained(*options)["f1"] > 0.85


def test_seed_terms_are_left_out_of_the_scores(trained, tmp_path):
    result = trained("co-training", *QUICK, "--rounds", 1, on="books/one")
    assert result["f1"] > 0.85
    seed = json.loads((tmp_path / "model/co-training-card.json").read_text())["seed"]
    listed = set((tmp_path / "books/one/glossary.tsv").read_text().split()[1:])
    assert 25 <= sum(key.endswith("tron") for key in seed) <= 30
    assert result["precision_at_100"] == len(listed - set(seed)) / 100


def test_any_encoder_gives_vectors_and_is_not_needed_afterwards(trained, termdesk, tmp_path):
    from transformers import DistilBertConfig, DistilBertModel, PreTrainedTokenizerFast

    folder, shape = tmp_path / "encoder", {"dim": 32, "hidden_dim": 16, "n_heads": 1}
    DistilBertModel(DistilBertConfig(n_layers=1, **shape)).save_pretrained(folder)
    vocabulary = str(TERM_MODELS / "tokenizer.json")
    PreTrainedTokenizerFast(tokenizer_file=vocabulary).save_pretrained(folder)
    assert trained("cnn", "--encoder", folder, "--epochs", 10)["f1"] > 0.85
    shutil.rmtree(folder)
    model = ("--method", "cnn", "--model", tmp_path / "model", "--no-cache")
    assert termdesk("extract", tmp_path / "unseen/book.md", *model).out.count("tron") >= 40


def test_a_fasttext_file_gives_the_vectors_that_fasttext_would(trained, write, tmp_path):
    from gensim.models.fasttext import FastText, save_facebook_model

    from termdesk.domain.term import Method
    from termdesk.extract.model_folder import read_card
    from termdesk.extract.nets.trained import open_reader
    from termdesk.extract.prose import read_prose
    from termdesk.training.corpus import read_book

    theirs = FastText([["relief", "valve"]], vector_size=8, bucket=500, min_count=1)
    save_facebook_model(theirs, str(tmp_path / "vectors.bin"))
    trained("cnn", "--fasttext-file", tmp_path / "vectors.bin", "--epochs", 1)
    words, model = ["valve", "valves", "größe"], tmp_path / "model"
    prose = read_prose([read_book(write(" ".join(words), "few/book.md").parent)])
    reader = open_reader(model, Method.CNN, read_card(model, Method.CNN))
    ours = reader.vectors(prose, np.arange(3), lambda _: None)
    assert np.allclose(ours, theirs.wv[words], atol=2e-4)


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        (("--epochs", 2), "--epochs does not apply without --method"),
        (("--method", "perceptron", "--fasttext"), "--fasttext does not apply"),
        (("--method", "cnn", "--fasttext", "--encoder", "x"), "not from both"),
        (("--method", "cnn", "--fasttext-file", __file__), "is not a FastText"),
    ],
)
def test_faulty_training_options_are_named(termdesk, books, tmp_path, options, cause):
    outcome = termdesk("train", books, "-o", tmp_path / "model", *options)
    assert outcome.status == 2
    assert cause in outcome.err
    assert not list(tmp_path.glob("model/*"))


def test_a_model_without_a_net_says_how_to_train_one(termdesk, manual, tmp_path):
    model = shutil.copytree(TERM_MODELS, tmp_path / "model", ignore=shutil.ignore_patterns("cnn-*"))
    assert termdesk("extract", manual, "--model", model).status == 0
    outcome = termdesk("extract", manual, "--model", model, "--method", "cnn")
    assert outcome.status == 2
    assert "termdesk train BOOKS --method cnn" in outcome.err


def test_a_net_is_not_run_on_another_encoder(termdesk, manual, tmp_path):
    model = shutil.copytree(TERM_MODELS, tmp_path / "model")
    (model / "encoder.onnx").write_text("0")
    outcome = termdesk("extract", manual, "--model", model, "--method", "cnn")
    assert outcome.status == 2
    assert "another encoder" in outcome.err


class Fixed:
    def __init__(self, chances):
        self.chances = np.array(chances)

    def fit(self, rows, labels):
        self.taught = dict(zip(rows.tolist(), labels.tolist(), strict=True))

    def predict(self, rows):
        return self.chances[rows]


def test_each_learner_hands_its_surest_verdict_to_the_other():
    one, other = Fixed([0, 0.9, 0.6, 0.5]), Fixed([0, 0.5, 0.6, 0.1])
    co_train([one, other], {0: True}, np.arange(4), Schedule(rounds=1, handed=1))
    assert (one.taught, other.taught) == ({0: True, 3: False}, {0: True, 1: True})
    co_train([one], {0: True}, np.arange(4), Schedule(rounds=9, handed=1))
    assert one.taught == {0: True, 1: True, 2: True, 3: False}


def test_accepted_false_positives_count_as_right(evaluate, manual, write, tmp_path):
    reference, project = write("\n".join(LISTED), "list.txt"), tmp_path / "work.termdesk"
    before = evaluate(manual, reference)
    assert "reviewed" not in before
    typed = "y\nperhaps\nn\ns\nYes\n"
    after = evaluate(manual, reference, "--review", "--project", project, typed=typed)["reviewed"]
    assert after["accepted"] == [before["wrong"][0], before["wrong"][3]]
    assert after["recall"] == round(4 / 7, 3)
    assert after["precision"] == round(4 / (2 + len(before["wrong"])), 3)
    again = evaluate(manual, reference, "--review", "--project", project, typed="q\n")
    assert again["reviewed"] == after
    assert f"1 of {len(before['wrong']) - 3}:" in again["asked"]


def test_lists_are_ranked_blind(evaluate, manual, write):
    reference = write("\n".join(LISTED), "list.txt")
    rivals = ("--for", "terminology", "--rank", "cnn", "--rank", "patterns")
    asked = evaluate(manual, reference, *rivals)["asked"]
    assert not any(name in asked for name in ("cnn", "patterns", "reference"))
    (theirs,) = (line for line in asked.splitlines() if "warp core" in line)
    assert theirs.count(";") == 4
    rest = "ABC".replace(theirs[0], "")
    first = evaluate(manual, reference, *rivals, typed=f"AAB\n{theirs[0]} {rest}\n")["points"]
    last = evaluate(manual, reference, *rivals, typed=f"{rest}{theirs[0]}\n")["points"]
    assert (first["reference"], last["reference"]) == (5, 1)
    assert list(first.values()) == [5, 3, 1]
