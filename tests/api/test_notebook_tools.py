"""What a notebook gets from a solution: tables, pictures, typeset text and verdicts."""

import io
import pickle
import sys
from fractions import Fraction

import numpy as np
import pandas as pd
import plotly.graph_objects as go
import pytest
from sklearn.datasets import make_moons
from sklearn.svm import SVC

import dualsvm
from dualsvm.api import training
from dualsvm.api.display import printable
from dualsvm.arithmetic import rationals
from dualsvm.files.link import read_link
from tests.truth import LECTURE, planted

X, y = LECTURE
XOR = [[1, 1], [-1, -1], [1, -1], [-1, 1]], [1, 1, -1, -1]


def words_on(figure):
    texts = [text for trace in figure.data for text in trace.text or ()]
    return " | ".join([*texts, *(note.text for note in figure.layout.annotations)])


def test_q():
    Q = [[0, 0, 0, 0], [0, 8, -4, -6], [0, -4, 4, 6], [0, -6, 6, 9]]
    assert dualsvm.solve(X, y).Q.tolist() == Q
    assert dualsvm.solve([0, 1], [0, 1], kernel=dualsvm.Polynomial(2)).Q.tolist() == [
        [1, -1],
        [-1, 4],
    ]
    with pytest.raises(dualsvm.DualSvmError, match="GB"):
        _ = dualsvm.solve(*planted(np.random.default_rng(0), 9_000, 2, 3)[:2]).Q


def test_the_kkt_table():
    table = dualsvm.solve([0, 2, 1.5, 0.5, 3], [-1, 1, -1, 1, 1], C=5).kkt()
    assert table.to_dict("list") == {
        "y": [-1, 1, -1, 1, 1],
        "alpha": [3, 3, 5, 5, 0],
        "functional_margin": [1, 1, -0.5, -0.5, 2],
        "slack": [0, 0, 1.5, 1.5, 0],
        "product": [0] * 5,
        "role": ["free", "free", "bounded", "bounded", "other"],
    }
    roles = dualsvm.solve([[0, 0], [2, 0], [2, 5]], [-1, 1, 1]).kkt().role
    assert roles.tolist() == ["support", "support", "candidate"]


def test_the_summary_is_typeset():
    text = dualsvm.solve(X, y)._repr_markdown_().replace(" ", "")
    assert r"$\mathbf{w}=\left(1,-1\right),\quadb=-1$" in text and r"\frac{1}{\sqrt{2}}" in text


def test_the_two_boards():
    s = dualsvm.solve(pd.DataFrame(X, columns=["width", "height"]), ["no", "no", "yes", "yes"])
    primal, dual = s.plot(), s.plot("dual")
    assert isinstance(primal, go.Figure) and '"--' not in primal.to_json()
    assert all(word in words_on(primal) for word in ("x₁ − x₂ − 1 = 0", "width", "yes"))
    assert "α₃ = 1" in words_on(dual) and "α" not in words_on(primal)
    with pytest.raises(dualsvm.InputError, match="view"):
        s.plot("both")


@pytest.mark.parametrize("d", [1, 2, 5])
@pytest.mark.parametrize("N", [6, 200])
@pytest.mark.parametrize("kernel", [None, dualsvm.Transform(2), dualsvm.RBF(1)])
def test_every_kind_of_solution_is_shown(kernel, N, d):
    points = np.random.default_rng(0).normal(size=(N, d))
    s = dualsvm.solve(points, np.arange(N) % 2, kernel=kernel, C=1)
    assert s.plot().data and s.plot("dual").data and "$" in s._repr_markdown_()
    assert s.kkt().functional_margin.to_numpy() == pytest.approx(s.Q @ s.alpha + s.problem.y * s.b)


def test_inseparable_points_draw_their_hulls_even_after_pickling():
    with pytest.raises(dualsvm.NotSeparable) as raised:
        dualsvm.solve(np.array(XOR[0]) * Fraction(1, 3), XOR[1])
    assert "in both hulls" in words_on(pickle.loads(pickle.dumps(raised.value)).plot())


@pytest.mark.parametrize(
    "kernel",
    [
        dualsvm.Features("x1 + x2", "x1/7 - x2^2"),
        dualsvm.Transform(3),
        dualsvm.Polynomial(3, 0.1, 0),
        dualsvm.RBF(1 / 3),
    ],
)
def test_a_link_holds_the_same_problem(kernel):
    points = pd.DataFrame(
        {"a&b": [Fraction(1, 3), 2, 3], "c": [0.1, 1e-7, 2**60 + 1]}, dtype=object
    )
    if not isinstance(kernel, dualsvm.RBF):
        points.loc[2, "c"] = 5
    s = dualsvm.solve(points, ["no", "yes", "no"], kernel=kernel, C=0.3)
    address, query = s.link("https://example.test/svm/").split("?")
    link = read_link(query)
    assert address == "https://example.test/svm/"
    assert (link.points.feature_names, link.points.class_names) == (("a&b", "c"), ("no", "yes"))
    assert np.array_equal(rationals(link.points.X), rationals(points))
    again = dualsvm.solve(link.points.X, link.points.y, kernel=link.model.kernel, C=link.model.C)
    assert (again.alpha.tolist(), again.b) == (s.alpha.tolist(), s.b)


def test_no_link_is_made_that_would_open_another_problem():
    many = planted(np.random.default_rng(0), 400, 2, 3)[:2]
    for s, reason in [
        (dualsvm.solve(*many), "too many"),
        (dualsvm.solve(X, y, C=1e20), "this C"),
        (dualsvm.solve(X, y, kernel=dualsvm.Polynomial(11)), "this degree"),
    ]:
        with pytest.raises(dualsvm.DualSvmError, match=reason):
            s.link()


ASKS = {
    "link": lambda s: s.link(),
    "Q": lambda s: s.Q.tolist(),
    "kkt": lambda s: s.kkt().to_dict(),
    "plot": lambda s: s.plot().to_json(),
    "check": lambda s: s.check(w=[1, -1], b=-1),
}


@pytest.mark.parametrize("dtype", [float, int, object])
@pytest.mark.parametrize("ask", ASKS.values(), ids=ASKS)
def test_rescaling_x_in_place_changes_nothing(ask, dtype):
    points = np.array(X, dtype)
    s = dualsvm.solve(points, y)
    points *= 10
    assert ask(s) == ask(dualsvm.solve(X, y))


@pytest.mark.parametrize("change", ["rescale", "shuffle", "one far cell"])
@pytest.mark.parametrize("ask", ASKS.values(), ids=ASKS)
def test_an_x_too_large_to_copy_is_watched(ask, change, monkeypatch):
    monkeypatch.setattr(training, "MOST_COPIED", 0)
    monkeypatch.setattr(training, "WATCHED_ROWS", 2)
    points = np.array(X, float)
    s = dualsvm.solve(points, y)
    ask(s)
    points[:] = {"rescale": points / 2, "shuffle": points[::-1]}.get(change, [*X[:3], [9, 0]])
    with pytest.raises(dualsvm.DualSvmError, match="changed in place"):
        ask(s)
    assert s.predict(X).tolist() == y


@pytest.mark.parametrize(
    ("answer", "right"),
    [
        ({"alpha": [0.5, 0.5, 1, 0]}, True),
        ({"alpha": "1/2, 1/2, 1, 0", "w": [1, -1], "b": -1}, True),
        ({"alpha": [1, 1, 2, 0], "w": [1, -1], "b": -1}, False),
        ({"alpha": [0.5, 0.5, 1, 0], "w": [1, -1], "b": 1}, False),
        ({"w": [1, -1], "b": 0}, False),
    ],
)
def test_check(answer, right):
    assert bool(dualsvm.check(X, y, **answer)) is right


@pytest.mark.parametrize("answer", [{}, {"w": [1, -1]}, {"b": -1}, {"alpha": [1, 2]}])
def test_check_needs_a_whole_answer(answer):
    with pytest.raises(dualsvm.InputError, match=r"Give alpha, or w and b|4"):
        dualsvm.check(X, y, **answer)


def test_check_takes_what_svc_returns():
    points, labels = make_moons(60, noise=0.2, random_state=0)
    svm = SVC(kernel="linear", C=1).fit(points, labels)
    assert dualsvm.check(points, labels, w=svm.coef_, b=svm.intercept_, C=1)
    assert not dualsvm.check(points, labels, w=svm.coef_, b=svm.intercept_, C=100)


@pytest.mark.parametrize("method", ["guess", "direct"])
def test_by_hand_arrives(method):
    working = dualsvm.by_hand(X, y, method)
    assert "(1/2, 1/2, 1, 0)" in str(working) and r"\frac{1}{2}" in working.latex


@pytest.mark.parametrize("encoding", ["ascii", "cp950", "cp1252"])
def test_a_narrow_console_gets_symbols_spelt_out(encoding, monkeypatch):
    monkeypatch.setattr(sys, "stdout", io.TextIOWrapper(io.BytesIO(), encoding))
    print(dualsvm.by_hand(X, y), dualsvm.check(X, y, alpha=[1, 1, 2, 0]), flush=True)
    assert b"\\" not in sys.stdout.buffer.getvalue().decode(encoding).encode()
    assert printable("y₁₂(wᵀzₙ − b)") == "y_12(w^T z_n - b)"


def test_an_address_copied_from_the_browser_loses_its_own_board():
    s = dualsvm.solve(X, y)
    assert s.link("https://a.edu/svm/?v=2&points=x0_o1&n=2") == s.link("https://a.edu/svm")
