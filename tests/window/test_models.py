import shutil

from termdesk.bundled import TERM_MODELS


def test_a_trained_model_is_used_and_remembered(writer, new_writer, manual, tmp_path):
    model = shutil.copytree(TERM_MODELS, tmp_path / "model")
    shutil.copy(model / "combined-terminology.onnx", model / "combined-glossary.onnx")
    built_in = writer.open(manual).listed()
    writer.choose_file("Trained Model", tmp_path)
    assert "is not a TermDesk model" in writer.window.banner.text()
    writer.choose_file("Trained Model", model)
    assert len(writer.wait().listed()) > 1.5 * len(built_in)

    other = new_writer().open(manual)
    assert other.listed().keys() == writer.listed().keys()
    other.window.commands["Built-in Model"].trigger()
    assert other.wait().listed().keys() == built_in.keys()


def test_a_long_list_does_not_make_a_sea_of_colour(writer, manual):
    terms = writer.open(manual).terms
    terms.purpose.setCurrentText("All terminology")
    coloured = sum(term.count * len(term.name) for term in terms.highlighted)
    assert 0 < coloured <= len(writer.view.toPlainText()) / 10
    unlit = next(term for term in terms.selected if term not in terms.highlighted)
    writer.pick(unlit.headword)
    assert writer.highlighted() & set(unlit.forms)
    assert "use" in terms.detail.why.text()
