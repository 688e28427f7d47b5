import multiprocessing

from pdf_samples import simple_pdf

from termdesk.gui.dialogs import PagesDialog, PasswordDialog

GUDGEON = "A gudgeon is a socket that holds a pin."
TRUNNION = "A pivot that sticks out from a cylinder is called a trunnion."


def test_a_bad_file_is_named_and_the_open_one_stays(writer, write, tmp_path):
    writer.open(write(GUDGEON))
    for path in (tmp_path / "gone.md", write("", "empty.md"), write("x", "bad.pdf")):
        assert writer.open(path).window.banner.text().startswith(f"{path} ")
    writer.pick("gudgeon")
    writer.click(writer.terms.accept)
    assert writer.status("gudgeon") == "✓ accepted"
    assert writer.text() == GUDGEON


def test_cancel_ends_the_process_and_the_analysis_can_resume(writer, manual):
    status = writer.window.status
    writer.window.open([manual])
    writer.until(writer.text)
    writer.click(status.cancel)
    assert not multiprocessing.active_children()
    assert not writer.desk.final
    writer.click(status.resume)
    assert "cavitation" in writer.wait().listed()


def test_a_workers_death_is_reported(writer, manual):
    writer.window.open([manual])
    writer.until(writer.text)
    (worker,) = multiprocessing.active_children()
    worker.kill()
    assert "stopped unexpectedly" in writer.wait().window.banner.text()
    writer.click(writer.window.banner.retry)
    assert "cavitation" in writer.wait().listed()
    assert not writer.window.banner.isVisible()


def test_a_death_before_any_text_can_be_retried_too(writer, write):
    writer.window.open([write(GUDGEON)])
    multiprocessing.active_children()[0].kill()
    writer.wait().click(writer.window.banner.retry)
    assert "gudgeon" in writer.wait().listed()


def test_closing_in_mid_analysis_leaves_no_process(writer, tmp_path):
    writer.window.open([simple_pdf(tmp_path / "proofs.pdf", GUDGEON)])
    writer.until(lambda: len(multiprocessing.active_children()) == 2)
    writer.window.close()
    assert not multiprocessing.active_children()


def test_a_changed_folder_is_analysed_again_and_the_new_is_marked(writer, write, tmp_path):
    write(GUDGEON, "one.md")
    writer.open(tmp_path).pick("gudgeon")
    writer.click(writer.terms.accept)
    write(TRUNNION, "two.md")
    writer.until(lambda: writer.desk.final and "trunnion" in writer.listed())
    assert (writer.status("gudgeon"), writer.status("trunnion")) == ("✓ accepted", "new")
    writer.pick("trunnion")
    assert writer.text() == TRUNNION


def test_a_second_window_sees_and_keeps_the_firsts_decisions(new_writer, write):
    note = write(f"{GUDGEON} {TRUNNION}")
    one, other = new_writer().open(note), new_writer().open(note)
    one.pick("gudgeon")
    one.click(one.terms.accept)
    other.pick("trunnion")
    other.click(other.terms.reject)
    one.until(lambda: one.status("trunnion") == "✕ rejected")
    other.until(lambda: other.status("gudgeon") == "✓ accepted")
    assert one.status("gudgeon") == "✓ accepted"


def test_a_saved_project_is_found_from_its_documents(writer, new_writer, write, tmp_path):
    note = write(GUDGEON)
    writer.open(note).choose_file("Save Project As", tmp_path / "hinges.termdesk")
    writer.choose_file("Add Files", write(TRUNNION, "more.md"))
    writer.wait().pick("trunnion")
    writer.click(writer.terms.accept)
    writer.window.close()
    again = new_writer().open(note)
    assert again.window.windowTitle() == "hinges – TermDesk"
    assert again.status("trunnion") == "✓ accepted"


def test_a_term_list_goes_from_one_project_to_another(writer, write, tmp_path):
    writer.open(write(GUDGEON, "ours.md")).pick("gudgeon")
    writer.click(writer.terms.reject)
    writer.choose_file("Export Decisions", tmp_path / "terms.toml")
    assert writer.open(write(GUDGEON, "theirs.md")).status("gudgeon") == ""
    writer.choose_file("Import Decisions", tmp_path / "terms.toml")
    assert writer.status("gudgeon") == "✕ rejected"


def test_a_locked_pdf_asks_until_the_password_is_right(writer, tmp_path):
    writer.open(simple_pdf(tmp_path / "bid.pdf", GUDGEON, password="sesame"))
    for password in ("wrong", "sesame"):
        dialog = writer.dialog(PasswordDialog)
        writer.qtbot.keyClicks(dialog.password, password)
        dialog.accept()
    assert "gudgeon" in writer.wait().listed()
    writer.until(lambda: "gudgeon" in writer.highlighted())
    assert not writer.window.banner.isVisible()


def test_pages_can_be_left_out_and_renumbered(writer, tmp_path):
    writer.open(simple_pdf(tmp_path / "proofs.pdf", GUDGEON, TRUNNION))
    writer.window.commands["Pages"].trigger()
    dialog = writer.dialog(PagesDialog)
    dialog.exclude.setText("first")
    dialog.accept()
    assert "“first” is not a range" in dialog.problem.text()
    dialog.exclude.setText("1")
    dialog.numbering.setText("2=41")
    dialog.accept()
    assert writer.wait().text() == TRUNNION
    assert writer.view.pages.printed_number(1) == "41"
