import json
import random
import shutil

import pytest

from termdesk.bundled import TERM_MODELS

REFERENCE = ["Relief valves", "hydraulic power unit (HPU)", "drip tray", "warp core"]


@pytest.fixture
def evaluate(termdesk, manual):
    def run(reference, *options):
        outcome = termdesk("evaluate", manual, "--against", reference, "--format", "json", *options)
        assert outcome.status == 0, outcome.err
        return json.loads(outcome.out)

    return run


def test_every_entry_counts_whether_or_not_the_text_has_it(termdesk, manual, evaluate, write):
    result = evaluate(write("\n".join(REFERENCE), "list.txt"))
    selected = len(termdesk("extract", manual, "--format", "json").json)
    assert result["missed"] == ["drip tray", "warp core"]
    assert (result["recall"], result["candidate_recall"]) == (0.5, 0.75)
    assert result["f1"] == round(2 * 2 / (selected + 4), 3)
    assert "accumulator" in result["wrong"]


@pytest.mark.parametrize(
    ("opening", "row", "encoding"),
    [
        ("term\tdefinition\n", '{}\t"an open quote\n', "utf-8"),
        ("Our glossary;\r\n;\r\nNo;TERM\r\n", "1;{}\r\n;\r\n", "utf-8-sig"),
        ("Note,Term\n", '"two\nlines, café","{}"\n', "cp1252"),
        ("term\tnote\n", '{}\t"two\nlines"\n', "utf-8"),
        ("Term\r\n", "{}\r\n", "utf-16"),
    ],
)
def test_a_table_is_read_as_people_save_it(evaluate, write, tmp_path, opening, row, encoding):
    table = tmp_path / "list.csv"
    table.write_bytes((opening + "".join(map(row.format, REFERENCE))).encode(encoding))
    assert evaluate(table) == evaluate(write("\n".join(REFERENCE), "list.txt"))


def test_a_table_without_a_term_column_is_refused(termdesk, manual, write):
    table = write("English,French\npump,pompe", "list.csv")
    outcome = termdesk("evaluate", manual, "--against", table)
    assert outcome == (2, "", f"{table} has no rows under a header that names term.\n")


@pytest.mark.parametrize(
    ("name", "cause"),
    [("format.txt", "another version"), ("encoder.onnx", "is damaged"), ("cues.npy", "is damaged")],
)
def test_a_faulty_model_is_named(termdesk, manual, tmp_path, name, cause):
    model = shutil.copytree(TERM_MODELS, tmp_path / "model")
    (model / name).write_text("0")
    outcome = termdesk("extract", manual, "--model", model)
    assert outcome.status == 2
    assert cause in outcome.err


def test_training_never_writes_among_other_files(termdesk, manual):
    outcome = termdesk("train", manual.parent, "-o", manual.parent)
    assert outcome.status == 2
    assert "holds other files" in outcome.err


@pytest.fixture
def small_encoder(tmp_path):
    """An untrained BERT, so that the test needs no download."""
    from transformers import BertConfig, BertModel, PreTrainedTokenizerFast

    folder = tmp_path / "encoder"
    shape = {"hidden_size": 16, "intermediate_size": 16, "num_attention_heads": 1}
    BertModel(BertConfig(num_hidden_layers=1, **shape)).save_pretrained(folder)
    PreTrainedTokenizerFast(tokenizer_file=str(TERM_MODELS / "tokenizer.json")).save_pretrained(
        folder
    )
    return folder


def test_a_trained_model_follows_its_books(termdesk, write, tmp_path, small_encoder):
    """These authors list the parts that they ask to have checked, and not those they define."""
    rng = random.Random(0)

    def book(name):
        words = ["".join(rng.choices(["ka", "lo", "mi", "tu", "ven"], k=5)) for _ in range(300)]
        listed, defined = words[:150], words[150:]
        sentences = [f"Check the {word} daily, and oil the {word}." for word in listed]
        sentences += [f"This part is called a {word}." for word in defined]
        write("\n".join(["term", *listed]), f"{name}/glossary.tsv")
        return write("\n\n".join(rng.sample(sentences, 300)), f"{name}/book.md")

    book("books/one"), book("books/two")
    unseen, model = book("unseen"), tmp_path / "model"
    outcome = termdesk("train", tmp_path / "books", "-o", model, "--encoder", small_encoder)
    assert outcome.status == 0, outcome.err

    def f1(*options):
        against = ("--against", unseen.with_name("glossary.tsv"), "--format", "json")
        return json.loads(termdesk("evaluate", unseen, *against, *options).out)["f1"]

    assert f1("--model", model) > 0.85
    assert f1() < 0.7
