"""Numbers as students type and paste them."""

from fractions import Fraction

import cvxopt
import numpy as np
import pytest

from dualsvm import InputError
from dualsvm.checking import check_numbers
from dualsvm.checking.reading import read_exactly, read_list
from dualsvm.text.formulas import tex
from dualsvm.text.messages import Message, msg

NAME, HALF = tex("v"), Fraction(1, 2)


@pytest.mark.parametrize(
    "answer",
    [
        "1/2 1/2 1 0",
        "α = (½, ½, 1, 0)ᵀ",
        "alpha* = [.5; .5; 1; 0]",
        "α₁ = 1 / 2, α₂ = 1/2, α₃ = 1, α₄ = 0",
        "α3=1 α4=0 α1=α2=1/2.",
        "a[0]=0.5, a[1]=0.5, a[2]=1",
        r"\alpha_1 = \frac{1}{2}, \alpha_2 = 0.5 and \alpha_3 = 1",
        "(α₁, α₂, α₃, α₄) = (0.5,0.5,1,0).",
        "（１／２，０．５、１，０）",
        "[0.5 0.5 1.  0. ]",
        "array([[0.5],\n [0.5],\n [1. ],\n [-0. ]], dtype=float32)",
        "[np.float64(0.5), np.float64(0.5), np.float64(1.0), np.float64(0.0)]",
        "(Fraction(1, 2), Fraction(1, 2), Fraction(1, 1), Fraction(0, 1))",
        "[ 5.00e-01]\n[ 5.00e-01]\n[ 1.00e+00]\n[ 0.00e+00]",
        "5×10⁻¹\t5*10^-1\t1\t−0",
        (HALF, HALF, 1, 0),
        [np.array(0.5), np.float32(0.5), np.int64(1), False],
        np.float32([[0.5, 0.5, 1, 0]]),
        cvxopt.matrix([0.5, 0.5, 1, 0]),
    ],
    ids=repr,
)
def test_one_list_in_many_spellings(answer):
    assert read_list(answer, NAME, 4, rest_are_zero=True).values.tolist() == [HALF, HALF, 1, 0]


@pytest.mark.parametrize(
    ("text", "values"),
    [
        ("62 500 000 000", [62_500_000_000]),
        ("６２，５００，０００，０００", [62_500_000_000]),
        ("6.25 × 10¹⁰", [62_500_000_000]),
        ("1 1/2", [1.5]),
        ("−1½", [-1.5]),
        ("1 1/2", [1, 0.5]),
        ("1 1/2, -2 1/4", [1.5, -2.25]),
        ("1 1/2 0", [1.5, 0]),
        ("100 200", [100, 200]),
        ("100,200", [100, 200]),
        ("w2 = 1 1/2, w1 = 3", [3, 1.5]),
        ("A = -5/2, B = 5", [-2.5, 5]),
        ("q12 = －４", [-4]),
    ],
)
def test_the_count_settles_what_a_space_means(text, values):
    assert read_exactly(text, NAME, len(values)).values.tolist() == values


@pytest.mark.parametrize(
    ("answer", "cause"),
    [
        (" ", "Nothing is typed"),
        ("1 1 2", "4 numbers"),
        ("1 1/2, 1, 0", "4 numbers"),
        ("0,5 0,5 1 0", "like 0.5"),
        ("1 1 two 0", "“two”"),
        ("nan 1 1 1", "“nan”"),
        ("1/0 1 1 1", "divides by zero"),
        ("1e999 1 1 1", "too large"),
        ("[0.5 0.5 … 0.]", "dots"),
        ("α1 = 1, α1 = 0, α3 = 1, α4 = 0", "labels"),
        ("α1 = 1, α2 = 0, α3 = 1, α7 = 0", "labels"),
        ([1, 2, 3, np.nan], "finite"),
        ([1, 2, 3, np.inf], "finite"),
        ([1, 2, [3], None], "finite"),
        (None, "finite"),
        (np.eye(2), "one row"),
        ([], "one row"),
    ],
    ids=repr,
)
def test_an_unreadable_answer_names_its_cause(answer, cause):
    with pytest.raises(InputError, match=cause) as raised:
        read_exactly(answer, NAME, 4)
    assert isinstance(raised.value.message, Message)


@pytest.mark.parametrize(
    ("text", "square"),
    [
        ("−1/√2", -1 / 2),
        ("3√5/2", 45 / 4),
        ("−8√2/9", -128 / 81),
        ("3/(2√2)", 9 / 8),
        ("12√10", 1440),
        ("sqrt(2)", 2),
        ("w = - 3 / (2 * np.sqrt(2))", -9 / 8),
        ("3/2*sqrt(2)", 9 / 2),
        ("-(3/2)√2", -9 / 2),
        ("(3√5)/2", 45 / 4),
        ("√0", 0),
    ],
)
def test_surds_are_read(text, square):
    for whole in (f"{text}, 7", f"({text} 7)"):
        value, seven = read_exactly(whole, NAME, 2).values
        assert float(value * abs(value)) == pytest.approx(square) and seven == 7


@pytest.mark.parametrize("text", ["3/2√2", "3/12√2", "√", "√-2", "1/√0", "1+√2", "√(1/2)"])
def test_unclear_surds_are_refused(text):
    with pytest.raises(InputError):
        read_exactly(text, NAME, 1)


@pytest.mark.parametrize(
    ("truth", "right", "too_rough", "wrong"),
    [
        ([62_500_000_000], ["6.25e10", "6.3e10", "62e9"], ["0.1e12", "6e10"], ["7e10", "6.1e10"]),
        ([Fraction(1, 3)], ["1/3", "0.33"], ["0.3", ".3", "3e-1"], ["0.30", "0.4", "0", "33/100"]),
        ([Fraction(1, 50)], ["0.02"], ["0.0"], ["0"]),
        ([0.125, -0.125], ["0.13 -0.13", "0.12 -0.12"], ["0.13 -0.12", "0.12 -0.13"], ["0.11 0"]),
        ([0.125, 0.375], ["0.13 0.38", "0.12 0.38", "0.12 0.37"], ["0.13 0.37"], ["0.13 0.39"]),
    ],
)
def test_rounding_needs_two_digits_and_one_rule_for_ties(truth, right, too_rough, wrong):
    for text in (*right, *too_rough, *wrong):
        verdict = check_numbers(text, truth, NAME)
        assert (verdict.right, verdict.needs_digits) == (text in right, text in too_rough), text


def test_rounding_never_hides_a_known_slip_or_a_count():
    slip = msg("Count again.")
    assert check_numbers("2.0e2", 201, NAME).right
    assert check_numbers("2.0e2", 201, NAME, [(200, slip)]).needs_digits
    assert check_numbers("2.0e2", 201, NAME, may_round=False).needs_digits
    assert check_numbers("200", 201, NAME, [(200, slip)]).message == slip
