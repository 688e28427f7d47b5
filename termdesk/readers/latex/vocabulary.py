"""What the commands and environments of LaTeX and its common packages are for."""

import re
from typing import TypeVar

from termdesk.domain.document import BlockKind, Style
from termdesk.readers.flow import ADMONITIONS

T = TypeVar("T")


def _table(*rows: tuple[T, str]) -> dict[str, T]:
    return {name: meaning for meaning, names in rows for name in names.split()}


HEADINGS = _table(
    (1, "part chapter"),
    (2, "section frametitle"),
    (3, "subsection"),
    (4, "subsubsection"),
    (5, "paragraph"),
    (6, "subparagraph"),
)
STYLED_ARGUMENT = _table(
    (Style.BOLD, "textbf"),
    (Style.ITALIC, "textit emph textsl"),
    (Style.CODE, "texttt code"),
    (Style.MATHS, "ensuremath ce si unit num"),
)
STYLE_SWITCHES = _table(
    (Style.BOLD, "bf bfseries"),
    (Style.ITALIC, "it em sl itshape slshape"),
    (Style.CODE, "tt ttfamily"),
)
ACCENTS = frozenset("`'^\"~=.uvHcdbrk")

# The leading arguments that hold no prose: "{" is one in braces, "[" a last one in brackets.
SKIPPED_ARGUMENTS = _table(
    ("", "noindent indent centering raggedright raggedleft maketitle tableofcontents"),
    ("", "listoffigures listoftables frontmatter mainmatter backmatter appendix protect relax"),
    ("", "hline endhead endfirsthead endfoot endlastfoot xspace makeatletter makeatother today"),
    ("", "tiny scriptsize footnotesize small normalsize large Large LARGE huge Huge selectfont"),
    ("", "rm sf sc rmfamily sffamily scshape upshape mdseries normalfont sloppy else fi - / @"),
    ("", "newpage clearpage cleardoublepage smallskip medskip bigskip vfill nobreak allowbreak"),
    ("", "textwidth linewidth columnwidth ignorespaces unskip leavevmode begingroup endgroup"),
    ("", "textsc textsf textrm textnormal textup mbox fbox underline text enquote"),
    ("[", "toprule midrule bottomrule addlinespace pagebreak nopagebreak footnotemark makeindex"),
    ("[", "printindex printbibliography printglossary printglossaries hyperref makebox makecell"),
    ("{", "label ref pageref eqref autoref cref Cref vref nameref includegraphics includepdf"),
    ("{", "cite citep citet citeauthor citeyear nocite parencite textcite autocite footcite"),
    ("{", "vspace hspace phantom bibliography bibliographystyle pagestyle thispagestyle cline"),
    ("{", "pagenumbering color textcolor colorbox rowcolor cellcolor parbox raisebox scalebox"),
    ("{", "rotatebox hyperlink hypertarget lstset hypersetup captionsetup graphicspath markright"),
    ("{", "lstinputlisting verbatiminput stepcounter newcounter hyphenation selectlanguage"),
    ("{", "foreignlanguage includeonly noalign author date glsadd ifthenelse setlist tikzset"),
    ("{{", "setlength addtolength setcounter addtocounter rule markboth multicolumn multirow"),
    ("{{", "resizebox fcolorbox fontsize inputminted addtocontents newcolumntype pdfbookmark"),
    ("{{[", "newtheorem"),
    ("{{{", "addcontentsline definecolor"),
)
GAPS = frozenset({"quad", "qquad", "hfill", "hspace", "newline", "linebreak", "and", *" ,;:\t\r\n"})
NAMES = {  # Those that pylatexenc has no fixed text for.
    **{"LaTeX": "LaTeX", "TeX": "TeX", "LaTeXe": "LaTeX2e", "BibTeX": "BibTeX", "slash": "/"},
    **{"S": "§", "P": "¶", "copyright": "©", "pounds": "£", "euro": "€", "textbar": "|"},
    **{"textunderscore": "_", "textless": "<", "textgreater": ">", "%": "%"},
}

ENVIRONMENT_KINDS = _table(
    (BlockKind.LIST_ITEM, "itemize enumerate description list compactitem compactenum"),
    (BlockKind.CELL, "tabular tabularx tabulary longtable supertabular tblr"),
    (BlockKind.NOTE, " ".join(ADMONITIONS) + " tcolorbox mdframed framed tablenotes"),
)
ENVIRONMENT_ARGUMENTS = _table(
    ("{", "tabular longtable supertabular tblr minipage multicols subfigure subtable spacing"),
    ("{", "adjustbox otherlanguage column"),
    ("{{", "tabularx tabulary tabular* wrapfigure wraptable list adjustwidth"),
    ("[", "figure table itemize enumerate description algorithm listing sidewaystable"),
)
DISPLAYED_MATHS = re.compile(
    r"(?:equation|align|alignat|flalign|gather|multline|eqnarray|displaymath|math|dmath)\*?"
)
