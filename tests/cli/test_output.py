import os
import subprocess
import sys

import pytest

GUDGEON = "A gudgeon is a socket that holds a pin."


def run_into(output, *arguments):
    command = [sys.executable, "-m", "termdesk", *arguments]
    done = subprocess.run(command, stdout=output, stderr=subprocess.PIPE, text=True)
    return done.returncode, done.stderr


def test_an_unreadable_source_is_not_written_over(termdesk, write, tmp_path):
    write(GUDGEON)
    damaged = write("Nearly a Word file.", "draft.docx")
    outcome = termdesk("glossary", tmp_path, "-o", damaged)
    assert "is one of the files being read" in outcome.err
    assert damaged.read_text() == "Nearly a Word file."


def test_a_term_list_with_a_colleagues_decisions_is_not_written_over(termdesk, write, tmp_path):
    theirs = '[pintle]\ndecision = "accepted"\n'
    listed, project = write(theirs, "terms.toml"), ("--project", tmp_path / "p.termdesk")
    export = ("export-terms", write(GUDGEON), *project, "-o", listed)
    assert "import it first" in termdesk(*export).err
    assert listed.read_text() == theirs
    termdesk("import-terms", listed, *project)
    assert termdesk(*export).status == 0
    assert theirs in listed.read_text()


def test_a_closed_pipe_is_no_error(write):
    reader, pipe = os.pipe()
    os.close(reader)
    with os.fdopen(pipe, "wb") as output:
        assert run_into(output, "text", write(GUDGEON)) == (0, "")


@pytest.mark.skipif(sys.platform != "linux", reason="Needs /dev/full.")
def test_a_full_disk_under_the_output_gets_a_sentence(write):
    with open("/dev/full", "wb") as output:  # noqa: PTH123
        outcome = run_into(output, "text", write(GUDGEON))
    assert outcome == (2, "The output cannot be written: no space left on device.\n")


@pytest.mark.skipif(sys.platform != "linux", reason="Other systems refuse such names.")
def test_a_file_name_need_not_be_unicode(termdesk, write, tmp_path):
    project = ("--project", tmp_path / "p.termdesk")
    termdesk("text", write(GUDGEON, os.fsdecode(b"caf\xe9.txt")), *project)
    termdesk("import-terms", write('[gudgeon]\ndecision = "accepted"', "t.toml"), *project)
    assert (
        "- gudgeon: **caf?.txt, line 1**" in termdesk("index", *project, "--format", "markdown").out
    )


def test_letters_with_strokes_are_filed_with_plain_ones(termdesk, write, tmp_path):
    project = ("--project", tmp_path / "p.termdesk")
    words = ("oil", "Ørsted", "oxide")
    listed = "".join(f'["{word}"]\ndecision = "accepted"\n' for word in words)
    termdesk("import-terms", write(listed, "t.toml"), *project)
    note = write("The oil is hot. We met Ørsted. The oxide is red.")
    glossary = termdesk("glossary", note, *project, "--format", "markdown").out
    assert "**Ørsted**" in glossary
    assert [line for line in glossary.splitlines() if line.startswith("## ")] == ["## O"]


def test_a_read_only_file_is_not_written_over(termdesk, write, monkeypatch):
    approved = write("Approved.", "glossary.md")
    approved.chmod(0o444)
    if os.access(approved, os.W_OK):  # The superuser may write to anything.
        monkeypatch.setattr(os, "access", lambda path, *_, **__: path != approved)
    assert "is read-only" in termdesk("glossary", write(GUDGEON), "-o", approved).err
    assert approved.read_text() == "Approved."


@pytest.mark.parametrize("command", ["check", "acronyms", "glossary", "extract"])
@pytest.mark.parametrize("text", ["Go.", "A baffle is a plate. Reset the HMI, then the baffle."])
def test_a_text_report_in_the_folder_is_not_read_as_a_source(termdesk, write, command, text):
    folder = write(text, "set/note.txt").parent
    termdesk(command, folder, "-o", folder / "report.txt")
    outcome = termdesk("text", folder)
    assert outcome.out.strip() == text
    assert "report.txt was exported by TermDesk" in outcome.err
