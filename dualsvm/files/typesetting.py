"""A text made of headings, sentences, formulas and tables, set as HTML or as LaTeX."""

import re
import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

from htpy import Node, div, h2, p, table, tbody, td, th, thead, tr

from dualsvm.files.printable import printable_page
from dualsvm.text.formulas import Formula
from dualsvm.text.messages import Message, as_latex
from dualsvm.text.posed import Posed

Cell = Message | Formula | str
PAGE_WIDTH = 76  # in digits
ROWS_TOGETHER = 20  # half a page. A longtable could take them all, but it needs a second pass

PREAMBLE = r"""\documentclass[11pt]{article}
\usepackage[a4paper,margin=2cm]{geometry}
\usepackage{amsmath,graphicx}
\setcounter{MaxMatrixCols}{20}
\setlength{\parskip}{6pt}
\setlength{\lineskip}{4pt}
\setlength{\lineskiplimit}{2pt}
\renewcommand{\arraystretch}{1.3}
\newcommand{\formula}[1]{{\leftskip=2em$\displaystyle#1$\par}}
% Shrink a matrix or a table if it is wider than the page.
\newcommand{\fit}[1]{\resizebox{\ifdim\width>.9\linewidth.9\linewidth\else\width\fi}{!}{$#1$}}
% Stand in for a character that these fonts lack.
\newcommand{\noglyph}[1]{?}
\raggedright"""
IN_CHINESE = r"\begin{CJK*}{UTF8}{bsmi}\CJKspace", r"\clearpage\end{CJK*}"
FORMULA = re.compile(r"(?<!\\)\$.*?\$")
MATRIX = re.compile(r"\\left\[ \\begin\{matrix\}.*?\\end\{matrix\} \\right\]")
LATIN = re.compile("(?![«»ÐÞðþĄąĐđĘęĦħĮįĸĿŀŉŊŋŦŧŲųſ])[\n -~¡-ſ‘’“”–—…€]")  # in LaTeX's own fonts
CHINESE = re.compile("[、。〈-〕㄀-～]")  # with its punctuation, and without kana
GREEK = "αβγδεζηθικμνξπρστυφχψωΓΔΘΞΠΣΦΨΩ"
SIGNS = {"−": "-", "⁻": "^-", "≈": r"\approx", "≤": r"\le", "≥": r"\ge", "λ": r"\lambda"}
SIGNS |= {sign: f"^{digit}" for digit, sign in enumerate("⁰¹²³⁴⁵⁶⁷⁸⁹")}
SIGNS |= {sign: f"_{digit}" for digit, sign in enumerate("₀₁₂₃₄₅₆₇₈₉")}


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
    """Return a file that one pass of pdflatex sets."""
    text = rf"{{\Large\bfseries {title.latex}}}" + _paragraphs(blocks)
    text = re.sub("-(?=-)", "-{}", text)  # or they would be joined into a dash
    preamble, parts = PREAMBLE, [text.translate({ord(each): _glyph(each) for each in set(text)})]
    if any(map(_is_chinese, set(text))):
        preamble += "\n" + r"\usepackage{CJKutf8}"
        parts = [IN_CHINESE[0], *parts, IN_CHINESE[1]]
    return "\n\n".join([preamble, r"\begin{document}", *parts, r"\end{document}"]) + "\n"


def _is_chinese(letter: str) -> bool:
    """Say whether the font bsmi has this character. It holds those of Big5."""
    return bool(CHINESE.match(letter) and letter.encode("big5", "ignore"))


def _glyph(letter: str) -> str:
    """Write any character so that pdflatex takes it. A column's name may hold anything."""
    if letter in GREEK:
        name = unicodedata.name(letter).split()[-1]
        return rf"\ensuremath{{\{name.title() if letter.isupper() else name.lower()}}}"
    if letter in SIGNS:
        return rf"\ensuremath{{{SIGNS[letter]}}}"
    if LATIN.match(letter) or _is_chinese(letter):
        return letter
    return rf"\noglyph{{{letter}}}" if letter.isprintable() else ""


def _paragraphs(blocks: Sequence[Block]) -> str:
    """Keep a sentence on the page of the formula or table that it introduces."""
    text = ""
    for before, block in zip([None, *blocks], blocks, strict=False):
        is_introduced = isinstance(before, Message) and isinstance(block, Formula | Posed | Table)
        text += "\n\n" + "\\nopagebreak\n" * is_introduced + _latex(block)
    return text


def _latex(block: Block) -> str:
    match block:
        case Heading(text):
            return rf"\subsection*{{{text.latex}}}"
        case Formula():
            is_long = len(str(block)) > PAGE_WIDTH
            return rf"\formula{{{_within_the_page(block.latex) if is_long else block.latex}}}"
        case Posed():
            return rf"\formula{{{block.latex}}}"
        case Example(lines):
            return r"{\small\leftskip=2em" + _paragraphs(lines) + "\n\n}"
        case Table():
            return "\n\n".join(_latex_table(header, rows) for header, *rows in block.parts())
    sentence = FORMULA.sub(lambda formula: _within_the_page(formula[0]), block.latex)
    # If a Chinese character opens a page, CJKutf8 makes the PDF's digits copy as Chinese.
    return r"\leavevmode " * _is_chinese(sentence[:1]) + sentence


def _within_the_page(latex: str) -> str:
    r"""Let a line break after a comma, and inside brackets, which `\left` would forbid."""
    latex = latex.replace(r"\left(", r"\bigl(").replace(r"\right)", r"\bigr)")
    latex = re.sub(r" , |, ?(?=\\quad|\\ )", r",\\allowbreak ", latex)
    return MATRIX.sub(r"\\fit{\g<0>}", latex)


def _latex_table(header: list[Cell], rows: list[list[Cell]]) -> str:
    """Set a long table in pieces, side by side where they fit."""
    first, *others = (" & ".join(map(as_latex, row)) + r"\\" for row in (header, *rows))
    start = rf"\fit{{\begin{{tabular}}[t]{{r|{'r' * (len(header) - 1)}}}"
    lines = [r"{\small\lineskip=1em"]
    for at in range(0, len(others), ROWS_TOGETHER):
        piece = others[at : at + ROWS_TOGETHER]
        lines += [start, first, r"\hline", *piece, r"\end{tabular}}\qquad"]
    return "\n".join([*lines, r"\par}\medskip"])
