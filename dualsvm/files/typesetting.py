"""A text made of headings, sentences, formulas and tables, set as HTML or as LaTeX."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

from htpy import Node, div, h2, p, table, tbody, td, th, thead, tr

from dualsvm.files.printable import printable_page
from dualsvm.text.formulas import Formula
from dualsvm.text.messages import Message, as_latex
from dualsvm.text.posed import Posed

Cell = Message | Formula | str
PAGE_WIDTH = 76  # in digits

PREAMBLE = r"""\documentclass[11pt]{article}
\usepackage[margin=2cm]{geometry}
\usepackage{amsmath,longtable}
\setcounter{MaxMatrixCols}{20}
\setlength{\parindent}{0pt}
\setlength{\parskip}{6pt}
\newcommand{\formula}[1]{{\raggedright\leftskip=2em\lineskip=4pt$\displaystyle#1$\par}}
\renewcommand{\arraystretch}{1.2}
\sloppy"""
IN_CHINESE = r"\begin{CJK*}{UTF8}{bsmi}\CJKspace", r"\clearpage\end{CJK*}"


@dataclass(frozen=True)
class Heading:
    text: Message


@dataclass(frozen=True)
class Example:
    """Lines that are set off from the argument around them."""

    lines: Sequence[Message | Formula]


@dataclass(frozen=True)
class Table:
    header: Sequence[Cell]
    rows: Sequence[Sequence[Cell]]

    def parts(self) -> Iterator[list[list[Cell]]]:
        """Split a wide table into several, each with the header and the first column."""
        count = columns_that_fit({cell for row in self.rows for cell in row})
        for start in range(1, len(self.header), count):
            yield [[row[0], *row[start : start + count]] for row in (self.header, *self.rows)]


def columns_that_fit(cells: Iterable[Cell]) -> int:
    return max(1, PAGE_WIDTH // (3 + max(len(str(cell)) for cell in cells)))


Block = Heading | Message | Formula | Posed | Example | Table


def html_document(title: Message, blocks: Sequence[Block]) -> str:
    return printable_page(title, *map(_html, blocks))


def _html(block: Block) -> Node:
    match block:
        case Heading(text):
            return h2[text]
        case Formula():
            return div(".formula")[block]
        case Posed():
            return block
        case Example(lines):
            return div(".own")[[_html(line) for line in lines]]
        case Table():
            return [_html_table(header, rows) for header, *rows in block.parts()]
    return p[block]


def _html_table(header: list[Cell], rows: list[list[Cell]]) -> Node:
    body = tbody[[tr[[td[cell] for cell in row]] for row in rows]]
    return div(".table")[table[thead[tr[[th[cell] for cell in header]]], body]]


def latex_document(title: Message, blocks: Sequence[Block]) -> str:
    """Return a file for pdflatex."""
    parts = [rf"{{\Large\bfseries {title.latex}}}", *map(_latex, blocks)]
    preamble = PREAMBLE
    if any("\u4e00" <= letter <= "\u9fff" for letter in title.latex):
        preamble += "\n" + r"\usepackage{CJKutf8}"
        parts = [IN_CHINESE[0], *parts, IN_CHINESE[1]]
    return "\n\n".join([preamble, r"\begin{document}", *parts, r"\end{document}"]) + "\n"


def _latex(block: Block) -> str:
    match block:
        case Heading(text):
            return rf"\subsection*{{{text.latex}}}"
        case Formula():
            return r"\formula{" + block.latex.replace(r"\quad", r"\allowbreak\quad") + "}"
        case Posed():
            return rf"\formula{{{block.latex}}}"
        case Example(lines):
            return "\n\n".join([r"{\small\leftskip=2em", *map(_latex, lines), "}"])
        case Table():
            return "\n\n".join(_latex_table(header, rows) for header, *rows in block.parts())
    return block.latex


def _latex_table(header: list[Cell], rows: list[list[Cell]]) -> str:
    first, *others = (" & ".join(map(as_latex, row)) + r"\\" for row in (header, *rows))
    start = rf"{{\small\begin{{longtable}}[l]{{r|{'r' * (len(header) - 1)}}}"
    return "\n".join([start, first, r"\hline\endhead", *others, r"\end{longtable}}"])
