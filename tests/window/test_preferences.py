import shutil

from PySide6.QtCore import QMimeData, QPointF, Qt, QUrl
from PySide6.QtGui import QDropEvent, QStyleHints
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractItemView,
    QApplication,
    QComboBox,
    QLineEdit,
    QTreeWidget,
)

from termdesk.bundled import TERM_MODELS
from termdesk.gui.shell.help import KeysDialog
from termdesk.gui.shell.preferences import PreferencesDialog
from termdesk.gui.theme import is_dark
from termdesk.store.settings import load_settings

GUDGEON = "A gudgeon is a socket that holds a pin."


def preferences(writer):
    writer.window.commands["Preferences"].trigger()
    return writer.dialog(PreferencesDialog)


def test_a_trained_model_is_used_and_remembered(writer, new_writer, manual, tmp_path):
    model = shutil.copytree(TERM_MODELS, tmp_path / "model")
    shutil.copy(model / "combined-terminology.onnx", model / "combined-glossary.onnx")
    built_in = writer.open(manual).listed()
    (dialog := preferences(writer)).model.setText(str(tmp_path))
    dialog.accept()
    assert "is not a TermDesk model" in dialog.problem.text()
    dialog.model.setText(str(model))
    dialog.accept()
    assert len(writer.wait().listed()) > 1.5 * len(built_in)

    other = new_writer().open(manual)
    assert other.listed().keys() == writer.listed().keys()
    (dialog := preferences(other)).model.clear()
    dialog.accept()
    assert other.wait().listed().keys() == built_in.keys()


def test_own_words_and_patterns_shape_the_window_and_the_command_line(writer, manual, termdesk):
    assert {"cavitation", "relief valve"} <= writer.open(manual).listed().keys()
    dialog = preferences(writer)
    dialog.words["technical-common"].setPlainText("Cavitation")
    dialog.patterns.setPlainText("NOUN | THINGY")
    dialog.accept()
    assert "uses THINGY, which is neither" in dialog.problem.text()
    dialog.patterns.setPlainText("NOUN")
    dialog.spelling.setCurrentText("British")
    dialog.accept()
    listed = writer.wait().listed().keys()
    assert "accumulator" in listed
    assert not {"cavitation", "relief valve"} & listed
    assert len(termdesk("extract", manual, "--format", "json").json) == len(listed)
    assert load_settings().spelling == "british"


def test_a_new_window_recalls_the_theme_the_layout_and_the_project(writer, new_writer, write):
    assert not writer.window.welcome.recent.isVisible()
    (dropped := QMimeData()).setUrls([QUrl.fromLocalFile(write(GUDGEON))])
    plain = Qt.MouseButton.LeftButton, Qt.KeyboardModifier.NoModifier
    writer.window.dropEvent(QDropEvent(QPointF(), Qt.DropAction.CopyAction, dropped, *plain))
    writer.wait().press("F9")
    assert not is_dark(writer.window)
    (dialog := preferences(writer)).theme.setCurrentText("Dark")
    dialog.accept()
    assert not writer.desk.busy
    writer.window.close()

    again = new_writer()
    assert is_dark(again.window)
    again.pick("note.md", again.window.welcome.recent)
    assert "gudgeon" in again.wait().listed()
    assert again.window.workspace.sizes()[0] == 0


def test_the_window_follows_the_system_unless_a_theme_is_chosen(writer, monkeypatch):
    def turn(scheme):
        monkeypatch.setattr(QStyleHints, "colorScheme", lambda _: scheme)
        QApplication.styleHints().colorSchemeChanged.emit(scheme)
        QApplication.processEvents()
        return is_dark(writer.window.welcome)

    assert turn(Qt.ColorScheme.Dark)
    assert not turn(Qt.ColorScheme.Light)
    (dialog := preferences(writer)).theme.setCurrentText("Light")
    dialog.accept()
    assert not turn(Qt.ColorScheme.Dark)


def test_every_control_has_a_name_and_help_lists_the_keys(writer):
    for kind in (QAbstractItemView, QComboBox, QLineEdit):
        for control in writer.window.findChildren(kind):
            is_part = isinstance(control.parent(), QAbstractItemView) or control.window().parent()
            assert control.accessibleName() or is_part
    buttons = (b for b in writer.window.findChildren(QAbstractButton) if b.text())
    assert all(button.text()[0].isalpha() or button.accessibleName() for button in buttons)
    writer.press("F1")
    tree, anywhere = writer.dialog(KeysDialog).findChild(QTreeWidget), Qt.MatchFlag.MatchRecursive
    assert tree.findItems("Accept", anywhere)[0].text(1) == "A, in the term list"
