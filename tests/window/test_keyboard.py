"""What is the same in every tab."""

from collections import Counter

from PySide6.QtCore import Qt
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QApplication, QMenu, QPushButton, QTreeWidget

from termdesk.gui.shell.help import KeysDialog

WORDS = {"Terms": "valve", "Issues": "sensor", "Index": "valve", "Glossary": "valve"}


def test_every_tab_is_searched_entered_and_left_by_the_same_keys(writer, manual):
    writer.open(manual)
    for number, (title, word) in enumerate(WORDS.items(), 1):
        panel = writer.window.workspace.panels[title]
        writer.press(f"Ctrl+{number}")
        everything = len(writer.wait().listed(panel.main_list))
        writer.press("Ctrl+F")
        writer.qtbot.keyClicks(QApplication.focusWidget(), word)
        assert 0 < len(writer.listed(panel.main_list)) < everything
        writer.press("Down")
        assert panel.main_list.hasFocus()
        assert panel.main_list.current()

        for _ in range(40):  # Nothing traps the focus.
            writer.press("Tab")
            if panel.main_list.hasFocus():
                break
        assert panel.main_list.hasFocus()
        writer.press("Tab")
        writer.press("Esc")
        assert panel.main_list.hasFocus()

        (export,) = (b for b in panel.findChildren(QPushButton) if b.text() == "Export")
        export.menu().aboutToShow.emit()
        assert export.menu().actions()[0].isEnabled()
        writer.press("F1")
        keys = writer.dialog(KeysDialog)
        assert keys.findChild(QTreeWidget).topLevelItem(1).text(0) == title
        keys.reject()
    assert not writer.desk.history.count()


def test_a_definition_is_typed_without_the_mouse_and_leaves_the_issues_alone(writer, manual):
    writer.open(manual).pick("relief valve")
    issues = writer.issues.docket.issues
    for keys in ("F2", "Ctrl+A", "X", "Esc"):
        writer.press(keys)
    writer.until(lambda: writer.desk.decisions)
    assert [decision.definition for decision in writer.desk.decisions.values()] == ["x"]
    assert writer.wait().issues.docket.issues is issues
    writer.press("R")
    assert writer.wait().issues.docket.issues is not issues


def test_a_hidden_tab_decides_nothing(writer, manual):
    writer.open(manual).pick("relief valve")
    assert writer.window.commands["Accept"].isEnabled()
    writer.press("Ctrl+2")
    assert not writer.window.commands["Accept"].isEnabled()


def test_adding_a_term_list_can_be_undone(writer, write):
    writer.open(write("Turn the bolt with a spanner."))
    writer.desk.set_termbases([write("Preferred,Deprecated\nwrench,spanner\n", "house.csv")])
    assert writer.wait().issues.count() == 1
    writer.press("Ctrl+Z")
    assert not writer.desk.termbases()
    assert not writer.wait().issues.docket.issues


def test_no_key_has_two_meanings_and_every_menu_fits_a_small_screen(writer):
    actions = writer.window.commands.findChildren(QAction)
    everywhere = Qt.ShortcutContext.WindowShortcut
    keys = Counter(
        (key.toString(), None if action.shortcutContext() is everywhere else action.data())
        for action in actions
        for key in action.shortcuts()
    )
    assert [key for key, place in keys if keys[key, place] > 1 or (place and keys[key, None])] == []
    assert max(menu.sizeHint().height() for menu in writer.window.findChildren(QMenu)) < 600
