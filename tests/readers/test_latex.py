import pytest
from markup_files import index_entries, outline, read_files, styled, texts
from source_places import places, places_in_source, respelled

from termdesk.domain.errors import FileError
from termdesk.readers import limits


def read_latex(folder, text):
    return read_files(folder, {"book.tex": text})


def test_structure_is_kept_and_markup_is_not(tmp_path):
    text = r"""
\documentclass{book}
\usepackage[utf8]{inputenc}
\newcolumntype{M}{>{$}c}
\author{Pump Works}
\begin{document}
\tableofcontents
\chapter[Short]{Pumps}\label{pumps}
% A comment.
A \textbf{relief valve}\footnote{Also a {\em safety} valve.} holds $p_1$~\cite[p.~4]{a}
at 50\% --- see \href{https://example.org/a%20b}{the site} or \verb|a%b|.
\section*{Care}
\begin{description}[nosep]
  \item[Seal] A ring.
\end{description}
\begin{table}[h]
  \caption{Parts}
  \begin{tabular}{|l|l|} \hline
    \bf Part & Size \\[2pt] \cmidrule(lr){1-2}
    \multicolumn{2}{c}{Seal} \\
  \end{tabular}
\end{table}
\begin{equation}\label{e} p = F \end{equation}
\begin{lstlisting}[language=sh]
drain $ {
\end{lstlisting}
\iffalse
Hidden.
\fi
\end{document}
Left over.
"""
    document = read_latex(tmp_path, text)
    assert outline(document) == [
        "heading1: Pumps",
        "paragraph: A relief valve holds p_1 at 50% — see the site or a%b.",
        "note: Also a safety valve.",
        "heading2: Care",
        "list item: Seal A ring.",
        "caption: Parts",
        "cell: Part",
        "cell: Size",
        "cell: Seal",
        "code: p = F",
        "code: drain $ {",
    ]
    assert [span for span in styled(document) if not span.startswith("address")] == [
        "bold: relief valve",
        "maths: p_1",
        "code: a%b",
        "italic: safety",
        "bold: Seal",
        "bold: Part",
    ]


@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
def test_every_word_maps_back(tmp_path, line_end):
    text = r"""\newcommand{\maker}{Ångström}\newcommand{\term}[1]{\emph{#1}}
\section{Café 🔧 valve}
naïve 😀 \term{valve} \maker{} R\&D \'etalon na\"{\i}ve Stra\ss e fa\c cade % note
  valve\footnote{valve} $valve$

\begin{tabular}{ll} valve & valve \end{tabular}
"""
    document = read_latex(tmp_path, text.replace("\n", line_end))
    assert respelled(document) == [
        ("Ångström", r"\maker"),
        ("R&D", r"R\&D"),
        ("étalon", r"\'etalon"),
        ("naïve", r"na\"{\i}ve"),
        ("Straße", r"Stra\sse"),
        ("façade", r"fa\c cade"),
    ]
    assert places(document, "valve") == places_in_source(text, "valve")


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (r"\newcommand\kit[2][Flow]{#1Kit #2}\kit{A}, \kit[Air]{B}", "FlowKit A, AirKit B"),
        (r"\def\pair#1#2{#2 #1}\pair{a}{b}", "b a"),
        (r"\let\old\textsc\renewcommand{\textsc}[1]{\old{#1}!}\textsc{a}", "a!"),
        (r"\def\be{\begin{equation}}\def\ee{\end{equation}}a \be x \ee b", "a x b"),
        (r"\newenvironment{box}[1]{#1: }{}\begin{box}{a}b\end{box}", "a: b"),
        (r"\newcommand{\odd}[1]{\ifx#1\relax\odd{#1}\fi}\odd{a}", "a"),
        (r"\newacronym{r}{RV}{relief valve}\Gls{r}, \glspl{r}", "Relief valve (RV), RVs"),
        (r"Set \Register to \made{up}{words}.", "Set Register to up words."),
        ("An open $ formula\n\nends here.", "An open formula ends here."),
        (r"\parskip=4pt\S 2 in R\textunderscore 1\today", "§ 2 in R_1"),
        (r"\def\draw{\begin{tikzpicture}}a", "a"),
        (r"a\\ [sic] b", "a [sic] b"),
    ],
)
def test_macros(tmp_path, text, expected):
    assert " ".join(texts(read_latex(tmp_path, text))) == expected


def test_index_entries(tmp_path):
    text = r"""The valve\index{valve!relief}\index{etalon@\'etalon|textbf} opens.
\index{tap|see{valve}}\index{seal|seealso {gasket}}\index{n"! notation|(}\index{n"! notation|)}
\index{import@\texttt{"@import}!rule}"""
    document = read_latex(tmp_path, text)
    assert texts(document) == ["The valve opens."]
    assert document.blocks[0].index_marks[0].offset == len("The valve")
    assert index_entries(document) == [
        (("valve", "relief"), None, None),
        (("étalon",), None, None),
        (("tap",), "valve", None),
        (("seal",), None, "gasket"),
        (("n! notation",), None, None),
        (("@import", "rule"), None, None),
    ]


def test_includes_start_from_the_main_file(tmp_path):
    files = {
        "book.tex": r"\documentclass{book}\usepackage{own}\begin{document}"
        r"\include{parts/a}\input{../outside}\end{document}",
        "own.sty": r"\ProvidesPackage{own}\newcommand{\kit}{FlowKit}\def\odd{",
        "parts/a.tex": "\\input parts/b\n",
        "parts/b.tex": "\nUse \\kit.",
    }
    (tmp_path / "outside.tex").write_text("Private.")
    document = read_files(tmp_path / "book", files)
    assert texts(document) == ["Use FlowKit."]
    assert (document.place(0, 4).path.name, document.place(0, 4).line) == ("b.tex", 2)
    assert len(document.notices) == 1


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (r"\input{book}", "circle"),
        ("{" * (limits.NESTING + 1), "nested"),
        (r"\emph{" * 500 + "}" * 500, "nested"),
        (r"\def\a{\a\a}\a", "nested"),
        (r"\def\a#1{\a{#1#1}}\a{x}", "limit"),
        ("Seen.\n\\label{a\n\nUnseen.", "never closes the { on line 2"),
        ("Seen.\n\\begin{comment}\nUnseen.", "never closes the .* on line 2"),
    ],
    ids=["cycle", "braces", "emphasis", "recursion", "doubling", "brace", "comment"],
)
def test_endless_input_is_refused(tmp_path, monkeypatch, text, message):
    monkeypatch.setattr(limits, "TEXT_BYTES", limits.MEGABYTE)
    with pytest.raises(FileError, match=message):
        read_latex(tmp_path, text)
