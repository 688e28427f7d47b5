"""Times the PDF reader, structure included, against pdfplumber's plain text, in CPU seconds."""

import argparse
import time
from collections.abc import Callable
from pathlib import Path

import pdfplumber

from termdesk.readers import read
from termdesk.readers.request import Request


def with_termdesk(path: Path) -> int:
    return len(read(Request(path, path.parent)).parts)


def with_pdfplumber(path: Path) -> int:
    with pdfplumber.open(path) as pdf:
        for page in pdf.pages:
            page.extract_text()
            page.close()
        return len(pdf.pages)


def timed(name: str, reader: Callable[[Path], int], path: Path) -> float:
    start = time.process_time()
    pages = reader(path)
    seconds = time.process_time() - start
    print(f"{name:<11}{seconds:7.2f} s{pages / seconds:7.0f} pages/s", flush=True)
    return seconds


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("path", type=Path)
    parser.add_argument("--alone", action="store_true", help="skip pdfplumber, which is slow")
    arguments = parser.parse_args()
    ours = timed("TermDesk", with_termdesk, arguments.path)
    if not arguments.alone:
        print(f"{timed('pdfplumber', with_pdfplumber, arguments.path) / ours:.1f} times as fast")


if __name__ == "__main__":
    main()
