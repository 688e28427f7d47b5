"""The sources or the project change while the writer is at work."""

import sqlite3
from contextlib import closing

from pdf_samples import simple_pdf
from PySide6.QtWidgets import QLineEdit

from termdesk.gui.dialogs import PagesDialog, PasswordDialog

GUDGEON = "A gudgeon is a socket that holds a pin."
TRUNNION = "A pivot that sticks out from a cylinder is called a trunnion."


def test_typing_carries_on_through_a_new_analysis(writer, write):
    writer.open(write(GUDGEON)).pick("gudgeon")
    box = writer.terms.detail.editor.definition
    box.selectAll()
    writer.qtbot.keyClicks(box, "Half of ")
    write(f"{TRUNNION} {GUDGEON}")
    writer.until(lambda: "trunnion" in writer.listed())
    writer.qtbot.keyClicks(box, "a hinge.")
    writer.pick("trunnion")
    assert writer.desk.decisions["gudgeon"].definition == "Half of a hinge."
    assert {"gudgeon", "trunnion"} <= writer.highlighted()


def test_a_cancelled_analysis_blocks_stale_exports_and_changes_are_still_seen(writer, write):
    writer.open(write(GUDGEON))
    write("A first draft.")
    writer.until(lambda: writer.desk.supervisor.busy)
    writer.click(writer.window.status.cancel)
    assert not writer.window.commands["Export Glossary"].isEnabled()
    write(TRUNNION)
    writer.until(lambda: "trunnion" in writer.listed())
    assert writer.window.commands["Export Glossary"].isEnabled()


def test_a_bad_file_does_not_end_the_analysis_in_hand(writer, manual, write):
    writer.window.open([manual])
    writer.until(writer.text)
    writer.open(write("x", "bad.pdf"))
    assert writer.desk.final
    assert "bad.pdf" in writer.window.banner.text()


def test_a_renamed_file_takes_the_old_ones_place(writer, new_writer, write):
    note = write(GUDGEON)
    writer.open(note).pick("gudgeon")
    writer.click(writer.terms.accept)
    renamed = note.rename(note.with_name("final.md"))
    writer.until(lambda: "does not exist" in writer.window.banner.text())
    assert writer.wait().text() == GUDGEON
    writer.choose_file("Add Files", renamed)
    assert not writer.wait().window.banner.isVisible()
    assert new_writer().open(renamed).status("gudgeon") == "✓ accepted"


def test_exporting_into_the_open_folder_is_no_change(writer, write, tmp_path):
    write(GUDGEON)
    writer.open(tmp_path).choose_file("Export Glossary", tmp_path / "glossary.md")
    with writer.qtbot.assertNotEmitted(writer.desk.supervisor.busy_changed, wait=3000):
        assert "gudgeon" in (tmp_path / "glossary.md").read_text("utf-8")


def test_a_failed_export_is_reported(writer, write, tmp_path):
    writer.open(write(GUDGEON)).choose_file("Export Index", tmp_path / "index.wav")
    writer.until(lambda: "index.wav must end in" in writer.window.banner.text())
    assert not (tmp_path / "index.wav").exists()


def test_a_second_window_follows_save_as(new_writer, write, tmp_path):
    note = write(GUDGEON)
    one, other = new_writer().open(note), new_writer().open(note)
    one.choose_file("Save Project As", tmp_path / "hinges.termdesk")
    other.pick("gudgeon")
    other.click(other.terms.accept)
    one.until(lambda: one.status("gudgeon") == "✓ accepted")
    assert other.window.windowTitle() == "hinges – TermDesk"


def test_save_as_spares_a_file_that_is_not_a_project(writer, write):
    stranger = write("Notes.", "notes.termdesk")
    writer.open(write(GUDGEON)).desk.save_as(stranger)
    assert "is not a TermDesk project" in writer.window.banner.text()
    assert stranger.read_text() == "Notes."


def test_a_definition_that_cannot_be_saved_yet_is_kept(writer, write):
    writer.open(write(GUDGEON)).pick("gudgeon")
    with closing(sqlite3.connect(writer.desk.project.path, isolation_level=None)) as other:
        other.execute(
            "CREATE TRIGGER full BEFORE INSERT ON decisions BEGIN SELECT raise(FAIL, 'full'); END"
        )
        writer.qtbot.keyClicks(writer.terms.detail.editor.heading, "R&D")
        writer.until(lambda: "cannot be saved" in writer.window.banner.text())
        assert not writer.window.close()
        assert "Save Project As keeps them" in writer.window.banner.text()
        other.execute("DROP TRIGGER full")
    writer.until(writer.desk.project.decisions)
    assert writer.desk.project.decisions()["gudgeon"].index_heading == "R&D"


def test_a_locked_files_terms_stay_out_of_the_project(writer, tmp_path):
    writer.open(simple_pdf(tmp_path / "bid.pdf", GUDGEON, password="sesame"))
    dialog = writer.dialog(PasswordDialog)
    dialog.findChild(QLineEdit).setText("sesame")
    dialog.accept()
    assert "gudgeon" in writer.wait().listed()
    assert b"gudgeon" not in writer.desk.project.path.read_bytes()


def test_every_sheet_cannot_be_left_out(writer, tmp_path):
    writer.open(simple_pdf(tmp_path / "proofs.pdf", GUDGEON, TRUNNION))
    writer.window.commands["Pages"].trigger()
    dialog = writer.dialog(PagesDialog)
    dialog.exclude.setText("1, 2-")
    dialog.accept()
    assert dialog.problem.text() == "That leaves out every sheet."


def test_save_as_names_the_file_that_it_could_not_make(writer, write, tmp_path):
    writer.open(write(GUDGEON)).desk.save_as(target := tmp_path / "gone" / "hinges.termdesk")
    assert writer.window.banner.text() == f"{target} cannot be saved in that folder."
