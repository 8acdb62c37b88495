import math
import pickle
import random
from fractions import Fraction

import numpy as np
import pytest

import dualsvm
from dualsvm import Features, InputError
from dualsvm.arithmetic import rationals
from dualsvm.core.expressions import parse
from dualsvm.core.model import Model

NTU_X = [(1, 0), (0, 1), (0, -1), (-1, 0), (0, 2), (0, -2), (-2, 0)]
NTU_Y = [-1, -1, -1, 1, 1, 1, 1]


@pytest.mark.parametrize("method", ["primal", "dual", "special"])
def test_the_homeworks_transform(method):
    kernel = pickle.loads(pickle.dumps(Features("x2^2 - 2x1 + 3", "x1^2 - 2*x2 - 3")))
    s = dualsvm.solve(NTU_X, NTU_Y, method, kernel=kernel)
    assert s.certificate.exact and (*s.w, s.b) == (2, 0, -9)
    assert s.predict([[0, 3], [3, 0]]).tolist() == [1, -1]


@pytest.mark.parametrize(
    ("text", "value"),
    [
        ("-x1^2", -9),
        ("2x1x2", 3),
        ("x1^2x2", Fraction(9, 2)),
        ("1/2x1", Fraction(3, 2)),
        ("x1 - x2 - 1", Fraction(3, 2)),
        ("x1/x2/4", Fraction(3, 2)),
        ("(x1 + 1)(x2 - 1)", -2),
        ("x1**-2", Fraction(1, 9)),
        ("x₁² − 0.1·x_2", Fraction(179, 20)),
        ("（Ｘ１＋１）＾２", 16),
        ("abs(x2 - x)", Fraction(5, 2)),
        ("2e-1x1", Fraction(3, 5)),
    ],
)
def test_rational_features_are_exact(text, value):
    kernel = Features(text)
    assert kernel.rational and kernel.features(rationals([[3, 0.5]]))[0, 0] == value


@pytest.mark.parametrize(
    ("text", "value"),
    [
        ("sqrt(2)x1x2", 1.5 * math.sqrt(2)),
        ("exp(-x1) + ln(x2)", math.exp(-3) + math.log(0.5)),
        ("sin(pi x2)cos(x1)", math.cos(3)),
        ("e^x1^x2", math.exp(3**0.5)),
    ],
)
def test_other_features_are_floats(text, value):
    kernel = Features(text)
    assert not kernel.rational
    assert kernel.features(np.array([[3, 0.5]]))[0, 0] == pytest.approx(value)


@pytest.mark.parametrize(
    "text",
    ["1/(x1 + x2 - 0.3)", "log(x1 - 0.1)", "sqrt(x1 - x2)", "1/(1/(x2 - 2x1))", "exp(99/x1)"],
)
def test_an_undefined_feature_names_its_point(text):
    with pytest.raises(InputError) as refusal:
        dualsvm.solve([[5, 1], [0.1, 0.2], [7, 2]], [1, -1, 1], kernel=Features("x1", text))
    assert refusal.value.args[0].fields["n"] == 2


def test_a_prediction_where_a_feature_is_undefined_is_refused():
    s = dualsvm.solve([[1], [2]], [1, -1], kernel=Features("1/x"))
    with pytest.raises(InputError, match="undefined"):
        s.predict([[3], [0]])
    with pytest.raises(InputError, match="divides by zero at \\(0\\)"):
        s.problem.kernel.features(rationals([[3], [0]]))
    with pytest.raises(InputError, match="x₂"):
        dualsvm.solve([[1], [2]], [1, -1], kernel=Features("x2"))


@pytest.mark.parametrize(
    "text",
    [
        *("", "x1 +", "(x1", "x1 2", "x0", "y", "x1 = 2", "sin x1", "open('f')", "x1.real", None),
        *("x1^51", "(x1^10)^10", "((9^9)^9)^9", "1e99", "-" * 60 + "x1", "x1+" * 70 + "1"),
    ],
)
def test_what_is_no_formula_or_past_a_limit_is_refused(text):
    with pytest.raises(InputError):
        Features(text)


def random_formula(rng, depth):
    """Return a formula, and its value at (3, 1/2) worked out with Python's own fractions."""
    if depth == 0:
        return rng.choice([("x1", Fraction(3)), ("x2", Fraction(1, 2)), ("0.7", Fraction(7, 10))])
    (a, u), (b, v) = random_formula(rng, depth - 1), random_formula(rng, rng.randrange(depth))
    options = [(f"{a} + {b}", u + v), (f"{a} - ({b})", u - v), (f"({a})({b})", u * v)]
    options += [(f"-({a})^2", -(u**2)), (f"abs({a})", abs(u))]
    return rng.choice([*options, (f"({a})/({b})", u / v)] if v else options)


def test_random_formulas_have_their_values_and_are_typeset_as_they_mean():
    rng, x = random.Random(0), rationals([[3, 0.5]])
    for _ in range(200):
        text, value = random_formula(rng, 3)
        assert parse(text).at(x)[0] == value
        names = {"np": np, "x1": 3.0, "x2": 0.5}
        assert eval(parse(text).python, names) == pytest.approx(float(value))
        if "abs" not in text:  # the label is itself a formula that can be typed
            assert parse(str(parse(text).formula)).at(x)[0] == value, text


def test_any_text_is_read_or_refused():
    rng, read = random.Random(1), 0
    pieces = [
        "x1",
        "x2",
        ".5",
        "pi",
        "**",
        "sqrt(",
        "log(",
        "abs(",
        "1e9",
        *"x20e())+-*/^²,\\$%良_ ",
    ]
    for _ in range(4000):
        try:
            kernel = Features("".join(rng.choices(pieces, k=rng.randint(1, 6))))
            assert "<math" in kernel.expressions[0].formula.__html__()
            read += 1
            dualsvm.solve([[1, 2], [0, -1]], [1, -1], "special", kernel=kernel, C=1)
        except InputError as error:
            assert error.args[0].__html__()
    assert read > 200


def test_the_soft_margin_keeps_its_c():
    soft = Model(C=Fraction(25))
    assert soft.with_soft_margin(False).C is None
    assert soft.with_soft_margin(False).with_soft_margin(True) == soft
