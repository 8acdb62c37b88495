"""The LaTeX download, compiled by one pass of pdflatex and read back from the PDF."""

import re
import shutil
import subprocess
import unicodedata
from fractions import Fraction
from functools import cache

import numpy as np
import pytest

from dualsvm.core.model import Model
from dualsvm.core.points import Points
from dualsvm.files.typesetting import Table, latex_document
from dualsvm.lessons.analysis import Analysis
from dualsvm.lessons.derivation import worked_solution
from dualsvm.text.messages import msg, reading_in
from tests.truth import LECTURE

pytestmark = pytest.mark.skipif(not shutil.which("pdflatex"), reason="pdflatex is not installed")

XOR = [[0, 0], [1, 1], [0, 1], [1, 0]], [1, 1, -1, -1]
FEATURES = "sqrt(2)*x1*x2", "x1/(1+x2^2)", *(f"exp(-(x1-{k}.25)^2/10)" for k in range(6))


def cloud(N, d=2, digits=2, unit=1):
    y = np.resize([1, -1], N)
    X = np.random.default_rng(0).normal(size=(N, d)) + y[:, None] / 3
    return (X * unit).round(digits), y


BOARDS = {
    "hard margin": (LECTURE, Model()),
    "soft margin": (LECTURE, Model(C=Fraction(1, 4))),
    "polynomial kernel": (XOR, Model("polynomial")),
    "Gaussian kernel": (LECTURE, Model("rbf")),
    "inseparable": (XOR, Model()),
    "12 points": (cloud(12), Model(C=Fraction(1))),
    "60 points": (cloud(60), Model("rbf", C=Fraction(10))),
    "long fractions": (cloud(8, 20), Model()),
    "long coordinates": (cloud(4, 4, digits=14, unit=1e-7), Model(C=Fraction(1, 3))),
    "wide matrix": (cloud(8, digits=0, unit=1e6), Model()),
    "degree 3": (LECTURE, Model("transform", degree=3)),
    "own features": (cloud(5), Model("features", features=FEATURES)),
    "200 coordinates": (cloud(5, 200), Model()),
}


def download(points, model, language="en"):
    with reading_in(language):
        return worked_solution.as_latex(Analysis(points, model))


def board(name, language="en"):
    (X, y), model = BOARDS[name]
    return download(Points(np.array(X, dtype=float), np.array(y)), model, language)


def output(*command, cwd=None):
    return subprocess.run(
        command, cwd=cwd, capture_output=True, encoding="utf-8", errors="replace"
    ).stdout


@cache
def has_chinese():
    return len(output("kpsewhich", "CJKutf8.sty", "c70bsmi.fd").splitlines()) == 2


@pytest.fixture
def compiled(tmp_path):
    def compile_once(latex):
        if "CJKutf8" in latex and not has_chinese():
            pytest.skip("LaTeX's CJK package or the font bsmi is not installed")
        (tmp_path / "a.tex").write_text(latex, encoding="utf-8")
        output("pdflatex", "-interaction=nonstopmode", "-no-shell-escape", "a.tex", cwd=tmp_path)
        log = (tmp_path / "a.log").read_text(encoding="utf-8", errors="replace")
        assert re.findall(r"^(?:!|Missing character|Overfull|.*Warning).*", log, re.M) == []
        assert "Output written" in log
        return tmp_path / "a.pdf"

    return compile_once


def text_of(pdf, option="-layout"):
    if not shutil.which("pdftotext"):
        pytest.skip("pdftotext is not installed")
    return output("pdftotext", option, "-enc", "UTF-8", pdf, "-")


def squeezed(pdf):
    return re.sub(r"\s", "", text_of(pdf, "-raw"))


@pytest.mark.parametrize("language", ["en", "zh_TW"])
@pytest.mark.parametrize("name", BOARDS)
def test_it_compiles_with_every_character_and_stays_on_the_page(compiled, name, language):
    latex = board(name, language)
    assert r"\noglyph{" not in latex
    assert ("CJKutf8" in latex) == (language == "zh_TW")
    compiled(latex)


@pytest.mark.parametrize(("language", "title"), [("en", "The dual SVM"), ("zh_TW", "對偶 SVM")])
def test_the_pdf_has_the_numbers_of_the_lecture(compiled, language, title):
    pdf = compiled(board("hard margin", language))
    text, rows = squeezed(pdf), [line.split() for line in text_of(pdf).splitlines()]
    assert text_of(pdf).startswith(title)
    for line in "8α2−4α3−b=1", "α3=1", "b=−1", "x1−x2−1=0", "≈0.707", "=2−1=1":
        assert line in text
    assert ["2", "0", "8", "−4"] in rows  # of Q_D
    assert ["4", "0", "2", "0"] in rows  # point 4 has α = 0 and y(wᵀz + b) = 2


def test_it_says_which_of_several_optima_it_goes_on_with(compiled):
    square = Points.of([(0, 0, -1), (0, 2, -1), (2, 0, 1), (2, 2, 1)])
    assert "Fromhereonweuse" in squeezed(compiled(download(square, Model())))
    assert "From here on we use" not in board("hard margin")


def test_a_long_table_keeps_every_row_with_each_number_under_its_heading(compiled):
    rows = [[str(n), str(1000 + n), str(7 ** (n // 4) * 10**4)] for n in range(1, 51)]
    pdf = compiled(latex_document(msg("Points"), [Table(["n", "a", "b"], rows)]))
    words = re.findall(r'xMax="([\d.]+)"[^>]*>(\w+)<', text_of(pdf, "-bbox"))
    for column, heading in ((1, "a"), (2, "b")):
        cells = [row[column] for row in rows]
        edges = [float(right) for right, word in words if word in cells]
        headings = [float(right) for right, word in words if word == heading]
        assert len(edges) == len(rows)
        assert all(min(abs(edge - each) for each in headings) < 1 for edge in edges)


@pytest.mark.parametrize(
    ("name", "language", "printed"),
    [
        (r"5% & \input #1 {a} $ <b> |c|", "en", r"5%&\input#1{a}$<b>|c|"),
        ("a_b ~c ^d ?`", "en", "ab˜cˆd?`"),  # an underscore is drawn as a rule
        ("low--high , mean", "en", "low--high,mean"),
        ("Maße (cm²) Δλ ≤ 5", "en", "Maße(cm2)∆λ≤5"),
        ("cafe\u0301 niño\x07\x7f", "en", "caféniño"),
        ("花瓣長度 cm", "en", "花瓣長度cm"),
        ("花瓣 😀 长 한 ą", "zh_TW", "花瓣????"),
    ],
)
def test_the_name_of_a_standardised_column_stays_text(compiled, name, language, printed):
    X, y = cloud(4)
    points = Points(X, y, (name, "width"), scaling=((2.5, 4), (-3e-9, 2)))
    text = squeezed(compiled(download(points, Model(C=Fraction(1)), language)))
    assert (
        unicodedata.normalize("NFC", text.partition("x1≈(")[2].partition("−2.5)/4")[0]) == printed
    )
    assert "x2≈(width+3×10−9)/2" in text


def test_no_character_stops_pdflatex(compiled):
    codes = [*range(0x500), *range(0x2000, 0x2300), *range(0x3000, 0x3130), *range(0xFE30, 0x10000)]
    compiled(latex_document(msg("Points"), [msg("%(text)s", text=" ".join(map(chr, codes)))]))


def test_digits_can_be_copied_when_a_chinese_character_opens_a_page(compiled):
    pdf = compiled(latex_document(msg("Points"), [msg("%(text)s", text="點 12")] * 60))
    assert squeezed(pdf).count("點12") == 60
