"""Makes small PDFs for tests. Lengths are in points from the top left of a Letter page."""

from collections.abc import Iterable, Sequence
from pathlib import Path

from PIL import Image
from reportlab.lib.pdfencrypt import StandardEncryption
from reportlab.lib.utils import simpleSplit
from reportlab.pdfbase import pdfmetrics
from reportlab.pdfbase.ttfonts import TTFont
from reportlab.pdfgen.canvas import Canvas

from termdesk.domain.document import BlockKind, Document
from termdesk.readers import read
from termdesk.readers.request import Request

WIDTH, HEIGHT = 612, 792
LEFT, TOP, MEASURE = 72, 110, 468
ROMAN, BOLD, ITALIC, MONO = "Times-Roman", "Times-Bold", "Times-Italic", "Courier"
# Bundled with ReportLab. It has accented letters and the fi and fl ligatures.
EMBEDDED = "Vera"
pdfmetrics.registerFont(TTFont(EMBEDDED, "Vera.ttf"))

FILLER = (
    "The pump draws oil from the reservoir and sends it through the manifold to each of the "
    "cylinders in turn, where it does its work and then returns by way of the cooler."
)

# Text, then optionally its font, its size and how far it is raised.
Stretch = str | tuple


class Sample:
    """Writes down the page like a typewriter. Each method returns the sample, for chaining."""

    def __init__(self, path: Path, password: str | None = None, font: str = ROMAN) -> None:
        self.path = path
        self.font = font
        lock = StandardEncryption(password) if password else None
        self.canvas = Canvas(str(path), pagesize=(WIDTH, HEIGHT), encrypt=lock, invariant=True)
        self.y = TOP

    def line(self, *stretches: Stretch, x: float = LEFT, y: float | None = None, size: float = 11):
        """One line, at `y` or else under the last."""
        self.y = self.y if y is None else y
        text = self.canvas.beginText(x, HEIGHT - self.y)
        for stretch in stretches:
            given = (stretch,) if isinstance(stretch, str) else stretch
            words, font, points, rise = (*given, *(self.font, size, 0)[len(given) - 1 :])
            text.setFont(font, points)
            text.setRise(rise)
            text.textOut(words)
        text.setRise(0)
        self.canvas.drawText(text)
        self.y += 1.2 * size
        return self

    def lines(self, texts: Iterable[str], x: float = LEFT, y: float | None = None, **options):
        self.y = self.y if y is None else y
        for text in texts:
            self.line(text, x=x, **options)
        return self

    def gap(self, points: float = 9):
        self.y += points
        return self

    def paragraph(self, text: str = FILLER, width: float = MEASURE, **options):
        wrapped = simpleSplit(text, self.font, options.get("size", 11), width)
        return self.lines(wrapped, **options).gap()

    def heading(self, text: str, size: float = 16, bookmark_level: int | None = None):
        if bookmark_level is not None:
            self.canvas.bookmarkPage(text)
            self.canvas.addOutlineEntry(text, text, bookmark_level)
        return self.gap().line((text, BOLD), size=size).gap()

    def aside(self, text: str, x: float, y: float, size: float = 9):
        """A running head or a page number: it leaves the typewriter where it was."""
        resume = self.y
        self.line(text, x=x, y=y, size=size)
        self.y = resume
        return self

    def table(self, rows: Sequence[Sequence[str]], width: float = 150, ruled: bool = True):
        """Cell by cell, as word processors draw it."""
        for row in rows:
            top = self.y
            wrapped = [simpleSplit(cell, self.font, 11, width - 12) for cell in row]
            height = 13.2 * max(map(len, wrapped)) + 8
            for column, texts in enumerate(wrapped):
                x = LEFT + column * width
                self.lines(texts, x=x + 5, y=top + 13)
                if ruled:
                    self.canvas.rect(x, HEIGHT - top - height, width, height)
            self.y = top + height
        return self.gap(24)

    def picture(self):
        self.canvas.drawInlineImage(Image.new("L", (8, 8), 128), 0, 0, WIDTH, HEIGHT)
        return self

    def page(self):
        self.canvas.showPage()
        self.y = TOP
        return self

    def save(self) -> Path:
        self.canvas.save()
        return self.path


def simple_pdf(path: Path, *pages: str, password: str | None = None) -> Path:
    """One string a page. A blank line parts paragraphs, and a single newline breaks a line."""
    sample = Sample(path, password, EMBEDDED)
    for page in pages:
        for paragraph in page.split("\n\n"):
            for line in paragraph.split("\n"):
                sample.lines(simpleSplit(line, EMBEDDED, 11, MEASURE))
            sample.gap()
        sample.page()
    return sample.save()


def scanned_pdf(path: Path) -> Path:
    return Sample(path).picture().save()


def handwritten_pdf(
    path: Path, content: str, fonts: Sequence[str] = ("Helvetica",), meanings: dict | None = None
) -> Path:
    """One page from a content stream, with fonts /F0, /F1... of any name.

    `meanings` maps a character of the stream to the text that it stands for.
    """

    def stream(data: str) -> str:
        return f"<</Length {len(data)}>>\nstream\n{data}\nendstream"

    pairs = [f"<{ord(c):02x}> <{t.encode('utf-16-be').hex()}>" for c, t in (meanings or {}).items()]
    cmap = f"begincmap {len(pairs)} beginbfchar {' '.join(pairs)} endbfchar endcmap"
    named = "".join(
        f"/F{i} <</Type/Font/Subtype/Type1/BaseFont/{name}/ToUnicode 5 0 R>>"
        for i, name in enumerate(fonts)
    )
    objects = [
        "<</Type/Catalog/Pages 2 0 R>>",
        "<</Type/Pages/Kids[3 0 R]/Count 1>>",
        f"<</Type/Page/Parent 2 0 R/MediaBox[0 0 {WIDTH} {HEIGHT}]/Contents 4 0 R"
        f"/Resources<</Font<<{named}>>>>>>",
        stream(content),
        stream(cmap),
    ]
    body = "".join(f"{i} 0 obj\n{text}\nendobj\n" for i, text in enumerate(objects, 1))
    path.write_bytes(f"%PDF-1.4\n{body}trailer\n<</Root 1 0 R>>\n%%EOF\n".encode("latin-1"))
    return path


def read_pdf(path: Path, **options) -> Document:
    return read(Request(path, path.parent, **options))


def texts(document: Document, kind: BlockKind | None = None) -> list[str]:
    return [block.text for block in document.blocks if kind in (None, block.kind)]
