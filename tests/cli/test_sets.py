import os
import pty
import select
import subprocess
import sys
import termios

import pytest
from pdf_samples import scanned_pdf, simple_pdf


@pytest.mark.parametrize("command", ["text", "extract", "check", "glossary", "index"])
@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("gone.md", None, "does not exist"),
        ("empty.docx", b"", "is empty"),
        ("blank.txt", b" \n\n", "holds no prose"),
        ("broken.pdf", b"%PDF-1.7 and no more", "damaged"),
        ("broken.docx", b"PK\3\4 and no more", "damaged"),
        ("picture.png", b"\x89PNG", "is not a kind of file that TermDesk reads"),
        ("binary.txt", bytes(range(256)), "is not text"),
    ],
)
def test_a_bad_file_gets_one_sentence(termdesk, tmp_path, command, name, content, cause):
    path = tmp_path / name
    if content is not None:
        path.write_bytes(content)
    status, out, err = termdesk(command, path)
    assert (status, out, err.count("\n")) == (2, "", 1)
    assert err.startswith(f"{path} ")
    assert cause in err


def test_a_scan_says_what_to_do(termdesk, tmp_path):
    outcome = termdesk("text", scanned_pdf(tmp_path / "scan.pdf"))
    assert outcome.status == 2
    assert "OCR" in outcome.err


def test_a_folder_is_one_set_in_natural_order(termdesk, write, tmp_path):
    write("Ten is a gudgeon.", "ch10.md")
    write("Two is a gudgeon.", "ch2.txt")
    write("<p>So is this gudgeon.</p>", "more/end.html")
    for ignored in (".git/notes.md", "node_modules/x/readme.md", "~$draft.docx", "logo.png"):
        write("Unwanted.", ignored)
    assert termdesk("text", tmp_path) == (
        0,
        "Two is a gudgeon.\n\nTen is a gudgeon.\n\nSo is this gudgeon.\n\n",
        "",
    )
    rows = termdesk("extract", tmp_path, "--all", "--format", "json").json
    assert [row["count"] for row in rows if row["term"] == "gudgeon"] == [3]


def test_an_included_file_is_read_once(termdesk, write, tmp_path):
    write("Shared warning.", "a-warning.adoc")
    write("Opening.\n\ninclude::a-warning.adoc[]\n", "book.adoc")
    write('<map><topicref href="z.dita"/></map>', "guide.ditamap")
    write('<topic id="z"><title>Pumps</title></topic>', "z.dita")
    assert termdesk("text", tmp_path).out.split() == ["Opening.", "Shared", "warning.", "Pumps"]


def test_one_unreadable_file_is_named_and_the_rest_are_read(termdesk, write, tmp_path):
    write("Good text.", "good.md")
    broken, old = write("not a zip", "broken.docx"), write("old", "old.doc")
    status, out, err = termdesk("text", tmp_path)
    assert (status, out) == (2, "Good text.\n\n")
    assert str(broken) in err
    assert str(old) in err


def test_a_link_out_of_the_folder_is_not_followed(termdesk, write, tmp_path):
    write("Public.", "set/a.md")
    (tmp_path / "set/b.md").symlink_to(write("Private.", "private.md"))
    outcome = termdesk("text", tmp_path / "set")
    assert outcome.out == "Public.\n\n"
    assert "b.md links outside" in outcome.err


def test_an_empty_folder_says_so(termdesk, tmp_path):
    assert termdesk("text", tmp_path) == (2, "", f"{tmp_path} holds no document to read.\n")


@pytest.mark.parametrize(
    "text",
    [
        "Das Überdruckventil öffnet sich, sobald der Druck im Behälter den eingestellten "
        "Grenzwert übersteigt, und schützt dadurch die gesamte Anlage vor Schäden.",
        "La soupape de sécurité s’ouvre dès que la pression dans le réservoir dépasse la "
        "valeur de réglage, et protège ainsi toute l’installation contre les dommages.",
        "安全弁は、容器内の圧力が設定値を超えると開きます。" * 4,
    ],
)
def test_text_that_is_not_english_gets_a_notice(termdesk, write, text):
    outcome = termdesk("extract", write(text))
    assert outcome.status == 0
    assert "does not seem to be in English" in outcome.err


def test_a_locked_file_names_the_option_and_is_never_cached(termdesk, tmp_path, home):
    pdf = simple_pdf(tmp_path / "bid.pdf", "A gudgeon is a socket.", password="sesame")
    for options in ((), ("--password", "wrong")):
        outcome = termdesk("text", pdf, *options)
        assert outcome.status == 2
        assert "--password" in outcome.err
    assert "gudgeon" in termdesk("extract", pdf, "--all", "--password", "sesame").out
    assert not list(home.iterdir())


def test_a_terminal_is_asked_for_the_password_and_shown_progress(tmp_path):
    pdf = simple_pdf(tmp_path / "bid.pdf", "A gudgeon is a socket.", password="sesame")
    keyboard, terminal = pty.openpty()
    termios.tcsetwinsize(terminal, (24, 80))
    process = subprocess.Popen(
        [sys.executable, "-m", "termdesk", "text", pdf],
        stdin=terminal,
        stdout=subprocess.PIPE,
        stderr=terminal,
        start_new_session=True,
    )
    os.close(terminal)
    screen = b""
    while b"Password" not in screen or termios.tcgetattr(keyboard)[3] & termios.ECHO:
        if select.select([keyboard], [], [], 0.05)[0]:
            screen += os.read(keyboard, 1000)
    os.write(keyboard, b"sesame\n")
    assert process.communicate(timeout=60)[0] == b"A gudgeon is a socket.\n\n"
    os.close(keyboard)
    assert b"Reading" in screen
