import re
from fractions import Fraction as F
from xml.etree import ElementTree

import pytest

from dualsvm import InputError
from dualsvm.text import formulas
from dualsvm.text.formulas import component, indexed, tex
from dualsvm.text.messages import listed, msg, plural, point_names
from dualsvm.text.numbers import digits_apart
from dualsvm.text.parsing import parse_number


@pytest.mark.parametrize(
    ("text", "value"),
    [
        ("3/2", F(3, 2)),
        (" −0.1 ", F(-1, 10)),
        ("1e-3", F(1, 1000)),
        ("- 1 / 3", F(-1, 3)),
        ("½", F(1, 2)),
        ("－１．５", F(-3, 2)),
    ],
)
def test_numbers_are_read_exactly(text, value):
    assert parse_number(text) == value


@pytest.mark.parametrize("text", ["", "x", "1/0", "1 1/2", "1½", "2²", "nan", "1e99999", "1,5"])
def test_other_text_is_refused(text):
    with pytest.raises(InputError):
        parse_number(text)


@pytest.mark.parametrize(
    ("square", "text"),
    [
        (F(1, 2), "= 1/√2 ≈ 0.707"),
        (F(9, 8), "= 3/(2√2) ≈ 1.06"),
        (F(45, 4), "= (3√5)/2 ≈ 3.35"),
        (F(2, 3), "= √6/3 ≈ 0.816"),
        (F(1, 4), "= 1/2"),
        (0.3, "≈ 0.5477"),
    ],
)
def test_roots_look_like_hand_work(square, text):
    assert str(formulas.equals_root(square)) == text


def test_rounding_is_never_called_equality():
    values = F(-1, 3), F(100000000, 1525549), -0.0, 1 / 3, 1 + F(1, 7**9000)
    shown = [str(formulas.equals(value)) for value in values]
    assert shown == ["= −1/3", "≈ 65.55", "= 0", "≈ 0.3333", "≈ 1"]


def test_one_formula_renders_three_ways():
    names = [component("x", 0), component("x", 1), indexed(r"\x", 2), None]
    total = formulas.linear_sum([F(-1), 0, F(1, 2), F(-1)], names)
    assert str(total) == "−x₁ + (1/2)𝐱₃ − 1"
    assert total.latex.replace(" ", "") == r"-x_{1}+\frac{1}{2}{\mathbf{x}_{3}}-1"
    assert "<mfrac>" in total.__html__() and 'data-points="2"' in total.__html__()


def test_a_line_breaks_before_a_sign_but_never_inside_a_bracket():
    html = tex(r"\L = \half\w\T\w + \alpha_n\big(1 - y_n(\w\T\z_n + b)\big) \ge -1").__html__()
    pieces = re.findall("<math>.*?</math>", html)
    texts = ["".join(ElementTree.fromstring(piece).itertext()) for piece in pieces]
    assert [text[0] for text in texts] == ["ℒ", "=", "+", "≥"]
    assert all(text.count("(") == text.count(")") for text in texts)


def test_a_users_text_stays_text():
    hostile = r"<b>$\x$ [[kernel]] %(name)s"
    message = msg("The class is %(name)s.", name=hostile)
    assert str(message) == f"The class is {hostile}."
    assert "<" not in message.__html__() and r"\$\textbackslash{}x\$" in message.latex
    with pytest.raises(TypeError):
        tex("%(name)s", name=hostile)


def test_lists_and_plurals():
    assert str(listed(["a", "b", "c"])) == "a, b and c"
    assert str(point_names([2])) == "point 3"
    assert str(point_names(range(1200), 3)) == "points 1, 2 and 1,198 more"
    counts = [str(plural("%(count)s row", "%(count)s rows", count)) for count in (1, 1200)]
    assert counts == ["1 row", "1,200 rows"]


@pytest.mark.parametrize(("top", "bottom", "power"), [(1, 2, 3), (41, 7, 12), (5, 1234, 2)])
def test_formulas_of_one_shape_each_keep_their_own_numbers(top, bottom, power):
    formula = tex(r"%(a)s - 2.5 x^{%(p)s}", a=F(top, bottom), p=power)
    assert str(formula) == f"{top}/{bottom} − 2.5x" + {3: "³", 12: "¹²", 2: "²"}[power]
    assert re.findall("<mn>(.*?)</mn>", formula.__html__()) == [
        *map(str, (top, bottom, 2.5, power))
    ]


def test_punctuation_stays_on_the_line_of_its_formula():
    html = msg("$a = b$, so $c$ too.").__html__()
    assert re.search(r'nowrap"><math>(?:(?!<math>).)*</math>,</span></span> so ', html)


@pytest.mark.parametrize(
    ("first", "second", "shown"),
    [
        (0.00361312, 0.00361308, ("= 0.00361312", "= 0.00361308")),
        (0.33334, F(1, 3), ("= 0.33334", "= 1/3")),
        (2 / 3, 2 / 3, ("≈ 0.6667", "≈ 0.6667")),
        (1 + 2**-52, 1, ("= 1.0000000000000002", "= 1")),
    ],
)
def test_compared_numbers_get_the_digits_that_tell_them_apart(first, second, shown):
    digits = digits_apart(first, second)
    assert (str(formulas.equals(first, digits)), str(formulas.equals(second, digits))) == shown
