"""Each curve and bar of duality, read off its sheet by the ticks and worked out again."""

import re
from fractions import Fraction as F

import numpy as np
import pytest
from sklearn.metrics.pairwise import pairwise_kernels
from sklearn.svm import SVC

from dualsvm.core.model import Model
from dualsvm.core.points import Points
from dualsvm.lessons.examples import LECTURE, XOR, clouds
from dualsvm.live.events import Event
from dualsvm.topics.bounds import choose
from dualsvm.widgets import alpha_panel, line_panel
from tests.live.learner import Learner

NOISY = Points(np.random.default_rng(1).normal(size=(14, 2)).round(1), np.tile([1, -1], 7))
CASES = {
    "lecture": (LECTURE, Model(), {"metric": "linear"}),
    "fifty": (clouds(50), Model(), {"metric": "linear"}),
    "soft": (NOISY, Model(C=F(1)), {"metric": "linear"}),
    "polynomial": (LECTURE, Model("polynomial"), {"metric": "poly", "degree": 2, "gamma": 1}),
    "soft RBF": (NOISY, Model("rbf", C=F(2)), {"metric": "rbf", "gamma": 1}),
}
each_case = pytest.mark.parametrize(("points", "model", "kernel"), CASES.values(), ids=CASES)


class Sheet:
    """Reads a sheet as a learner would: by the numbers along its axes."""

    def __init__(self, learner):
        self.traces = learner.frame["figures"]["sheet"]["data"]
        self.grabs = np.array(learner.frame["figures"]["sheet"]["layout"]["meta"]["grabs"])
        ticks, words = (each for each in self.traces if each["mode"] == "text")
        self.ticks = np.array(
            [ticks["x"], ticks["y"], [float(t.replace("−", "-")) for t in ticks["text"]]]
        ).T
        self.words = words["text"]
        self.frames = [(path[0, 0], path[0, 1], *path[2]) for path in self.paths("--muted", 1)]

    def paths(self, colour, width=3, key="line"):
        wanted = {"color": colour, "width": width, "dash": "solid"} if key == "line" else colour
        found = [
            np.array([each["x"], each["y"]], float).T
            for each in self.traces
            if each.get(key) == wanted
        ]
        rows = np.vstack([row for each in found for row in (each, [np.nan] * 2)] or [[np.nan] * 2])
        parts = np.split(rows, np.flatnonzero(np.isnan(rows[:, 0])))
        return [kept for part in parts if len(kept := part[~np.isnan(part[:, 0])]) > 1]

    def scales(self, panel):
        """Return the slope and intercept of each axis, from the ticks in line with a panel."""
        left, top, right, bottom = self.frames[panel]
        x, y, value = self.ticks.T
        on_y = (x < self.frames[0][0] - 3) & (top - 1 <= y) & (y <= bottom + 1)
        on_x = (y > self.frames[0][3] + 3) & (left - 1 <= x) & (x <= right + 1)
        return np.polyfit(x[on_x], value[on_x], 1), np.polyfit(y[on_y], value[on_y], 1)

    def read(self, panel, pixels):
        pairs = zip(self.scales(panel), np.reshape(pixels, (-1, 2)).T, strict=True)
        return [np.polyval(scale, along) for scale, along in pairs]

    def pixel(self, panel, *position):
        pairs = zip(self.scales(panel), position, strict=True)
        return [(value - start) / slope for (slope, start), value in pairs]

    def curves(self, panel, colour):
        left, top, right, bottom = self.frames[panel]

        def inside(path):
            return ((path >= (left - 1, top - 1)) & (path <= (right + 1, bottom + 1))).all()

        return [self.read(panel, path) for path in self.paths(colour) if inside(path)]


def drag(learner, *pixels):
    moves = (Event("move", "sheet", "", *pixel) for pixel in pixels[1:])
    return learner.send(Event("down", "sheet", "", *pixels[0]), *moves, Event("up"))


def with_line(points=LECTURE, model=None):
    return Learner("lower_bounds", "choose", points, model).do("toggle", "with line")


def peer(points, model, kernel):
    """Return K, and the optimal yₙαₙ and b as libsvm finds them."""
    K = pairwise_kernels(points.X.astype(float), **kernel)
    svc = SVC(kernel="precomputed", C=float(model.C or 1e6), tol=1e-10).fit(K, points.y)
    beta = np.zeros(len(K))
    beta[svc.support_] = svc.dual_coef_[0]
    return K, beta, svc.intercept_[0]


@each_case
def test_the_hill_is_the_bound_along_the_alpha_in_hand(points, model, kernel):
    learner, (K, best, _), y = with_line(points, model), peer(points, model, kernel), points.y
    optimum = np.abs(best).sum() - best @ K @ best / 2
    for n in alpha_panel.points_with_sliders(learner.context)[:3]:
        learner.slide("slide-alpha", n, 9)
        alpha, sheet = alpha_panel.alpha_of(learner.context).astype(float), Sheet(learner)
        [(ts, drawn)] = sheet.curves(0, "--dual")
        for t, height in zip(ts, drawn, strict=True):
            moved, other = alpha.copy(), y != y[n]
            moved[n] = t
            moved[other] *= moved[~other].sum() / alpha[other].sum()
            assert moved.max() > float(model.C or np.inf) or height == pytest.approx(
                moved.sum() - (moved * y) @ K @ (moved * y) / 2, abs=optimum / 300
            )
        assert drawn.max() <= optimum * 1.001
        bound = alpha.sum() - (alpha * y) @ K @ (alpha * y) / 2
        assert np.ravel(sheet.read(0, sheet.grabs[0])) == pytest.approx(
            [alpha[n], max(bound, -3 * optimum)], abs=optimum / 300
        )


@each_case
def test_the_curve_above_is_the_primal_and_the_bar_is_the_gap(points, model, kernel):
    learner, (K, best, b), y = with_line(points, model), peer(points, model, kernel), points.y
    C, sheet, norm2 = float(model.C or 0), Sheet(learner), best @ K @ best

    def margins(t):
        return t * y * (K @ best + b)

    def primal(t):
        return t * t * norm2 / 2 + C * np.maximum(0, 1 - margins(t)).sum()

    [(lengths, drawn)] = sheet.curves(1, "--primal")
    assert drawn == pytest.approx([primal(t) for t in lengths / norm2**0.5], rel=3e-3)
    assert drawn.min() == pytest.approx(primal(1), rel=0.01)
    # The opening α is half of the best, and the opening line is one and a half times the best.
    alpha, m = np.abs(best) / 2, margins(1.5)
    slack = np.maximum(0, 1 - m)
    terms = alpha * (m - 1 + slack) + (C - alpha) * slack
    bar = {
        colour: sum(np.ptp(sheet.read(0, box)[1]) for box in sheet.paths(colour, key="fillcolor"))
        for colour in ("--faint", "--plus-soft", "--minus-soft", "--muted")
    }
    near = {"abs": primal(1) / 200}
    assert bar.pop("--faint") == pytest.approx(norm2 / 2, **near)
    assert sum(bar.values()) == pytest.approx(terms.sum(), **near)
    for n, (_, middle) in learner.frame["figures"]["sheet"]["layout"]["meta"]["points"].items():
        boxes = sheet.paths("--plus-soft" if y[int(n)] > 0 else "--minus-soft", key="fillcolor")
        [box] = [box for box in boxes if box[:, 1].min() <= middle <= box[:, 1].max()]
        assert np.ptp(sheet.read(0, box)[1]) == pytest.approx(terms[int(n)], **near)


def test_the_lectures_gap_by_hand():
    learner = with_line().do("type-line", 0, "2").do("type-line", 1, "-2").do("type-line", 2, "-2")
    assert "gap = 3.25" in Sheet(learner).words and "‖² = 2.25" in learner.text
    assert "Point 1 adds 0.25" in learner.text and "Point 3 adds 0.5" in learner.text
    assert "Point 4" not in learner.text


@pytest.mark.parametrize("model", [Model(), Model(C=F(1, 3)), Model("polynomial", C=F(1, 50))])
def test_the_parts_add_up_to_the_gap_exactly(model):
    learner, rng, seen = with_line(LECTURE, model), np.random.default_rng(0), 0
    for _ in range(40):
        learner.slide("slide-alpha", rng.integers(4), rng.integers(41))
        drag(learner, Sheet(learner).grabs[1] + (rng.uniform(-20, 30), 0))
        if gap := choose._gap(context := learner.context):
            upper, lower = line_panel.bound_of_line(context), alpha_panel.bound_of_alpha(context)
            assert gap.total == upper.value - lower.exact_value and not isinstance(gap.total, float)
            assert gap.of_w >= 0 and gap.of_points.min() >= 0
            seen += 1
    assert seen > 15


def test_dragging_both_dots_closes_the_gap_and_leaves_faint_marks():
    learner = with_line()
    drag(learner, Sheet(learner).grabs[0], Sheet(learner).pixel(0, 0.98, 0))
    drag(learner, Sheet(learner).grabs[1], Sheet(learner).pixel(1, 1.40, 0))
    assert "The gap is 0" in learner.text and learner.state.line == (1, -1, -1)
    sheet = Sheet(learner)
    [marks] = [each for each in sheet.traces if each["mode"] == "markers"]
    [faint] = np.array([marks["x"], marks["y"]]).T[np.array(marks["marker"]["opacity"]) == 0.3][:1]
    assert np.ravel(sheet.read(0, faint)) == pytest.approx([0.5, 0.75], abs=0.01)
    drag(learner, Sheet(learner).pixel(1, 1.2, 0))
    assert "breaks the constraints of" in learner.text


def assert_is_the_map_of(sheet, L, ws, highest, optimum):
    """Find each side's replies by trying every move."""
    near = optimum / 100
    for w, alpha in sheet.curves(0, "--dual"):
        lowest = [min(L(each, a) for each in ws) for a in alpha[::8]]
        assert [L(*each) for each in zip(w[::8], alpha[::8], strict=True)] == pytest.approx(
            lowest, abs=near
        )
    for value, alpha in sheet.curves(2, "--dual"):
        assert value[::8] == pytest.approx([min(L(w, a) for w in ws) for a in alpha[::8]], abs=near)
    [(w, value)] = sheet.curves(1, "--primal")
    assert value == pytest.approx(list(map(highest, w)), abs=near)
    for colour, sign in (("--high", 1), ("--low", -1)):
        for outline in sheet.paths(colour, key="fillcolor"):
            assert (
                min(sign * (L(*at) - optimum) for at in zip(*sheet.read(0, outline), strict=True))
                > 0
            )


@each_case
def test_the_saddle_is_the_lagrangian_along_the_optimum(points, model, kernel):
    (K, beta, b), y = peer(points, model, kernel), points.y

    def L(t, s):
        return t * t * (beta @ K @ beta) / 2 + s * np.abs(beta) @ (1 - t * y * (K @ beta + b))

    def highest(t):  # every αₙ chooses for itself, between 0 and C
        return L(t, 0) + float(model.C or 0) * np.maximum(0, 1 - t * y * (K @ beta + b)).sum()

    sheet = Sheet(Learner("derivation", "3", points, model).do("uncover"))
    assert_is_the_map_of(sheet, L, np.linspace(0, 2, 201), highest, L(1, 1))
    assert "saddle" in sheet.words


@pytest.mark.parametrize(
    ("h", "optimum", "bound"), [(0, 0.5, 0.5), (25, 0.75, 0.75), (50, 1, 0.875), (100, 1.5, 0.9375)]
)
def test_a_bend_breaks_the_replies_in_two_and_opens_a_gap(h, optimum, bound):
    learner = Learner("lower_bounds", "conditions").slide("drag", "bend", h)
    sheet = Sheet(learner)
    assert_is_the_map_of(
        sheet,
        lambda w, a: w * w / 2 + h / 100 * (w * (w - 2)) ** 2 + a * (1 - w),
        np.linspace(-0.4, 2.4, 281),
        lambda w: w * w / 2 + h / 100 * (w * (w - 2)) ** 2,
        optimum,
    )
    assert len(sheet.curves(0, "--dual")) == 1 + (h > 25) == 1 + ("✗" in learner.text)
    assert max(value.max() for value, _ in sheet.curves(2, "--dual")) == pytest.approx(
        bound, abs=0.005
    )
    assert f"optimum = {optimum}" in sheet.words and f"{bound}" in str(sheet.words)


def test_the_game_is_played_in_both_orders_with_one_alpha():
    learner = Learner("derivation", "3").do("uncover").do("toggle", "numbers 3 0")
    sheet = Sheet(learner)
    drag(learner, sheet.pixel(0, 1.7, 0.5))
    assert (
        "leaves a lower bound, 0.75" in learner.text and "α′ = (1/4, 1/4, 1/2, 0)" in learner.text
    )
    assert "α₃ = 0.5" in str(learner.do("toggle", "saddle board").frame["figures"]["dual"])
    learner.do("toggle", "saddle board")
    assert "This leaves 2.25, which is above" in drag(learner, sheet.pixel(1, 1.5, 1)).text
    assert "for ever" in drag(learner, sheet.pixel(0, 0.6, 1)).text
    assert "This is the saddle" in drag(learner, sheet.pixel(0, 1.02, 1)).text


@pytest.mark.parametrize("model", [Model(), Model(C=F(1))])
def test_points_without_a_band_get_the_problem_with_one_variable(model):
    learner = Learner("derivation", "3", XOR, model).do("uncover")
    assert "one variable" in learner.text and "a lower bound, 0.32" in learner.text


def test_a_charts_text_alternative_gives_its_numbers():
    def heard(learner):
        return re.search(
            r'data-figure="(?:sheet|chart)" role="img" aria-label="(.*?)"', learner.frame["html"]
        )[1]

    assert "the lower bound is 0.75. The optimum is 1." in heard(with_line())
    assert "0.64" in heard(Learner("derivation", "3").do("uncover"))
    assert "lower bound = 0.75" in heard(Learner("derivation", "5"))


def pushes(learner):
    """Return each arrow of the dual board, in pixels."""
    [lines] = [
        each
        for each in learner.frame["figures"]["dual"]["data"]
        if each.get("line", {}).get("color") == "--dual"
    ] or [None]
    if lines is None:
        return np.zeros((0, 2))
    [marks] = [
        each
        for each in learner.frame["figures"]["dual"]["data"]
        if "arrow" in each.get("marker", {}).get("symbol", ())
    ]
    tips = np.array([marks["x"], marks["y"]]).T[np.array(marks["marker"]["symbol"]) == "arrow"]
    return (tips - np.array([lines["x"][::3], lines["y"][::3]]).T) / learner.context.camera.unit


def test_the_support_vectors_push_on_the_band_and_the_pushes_balance():
    arrows = pushes(Learner())
    assert arrows / np.abs(arrows).max() == pytest.approx(
        np.array([(0.5, -0.5), (0.5, -0.5), (-1, 1)])
    )
    assert pushes(Learner(model=Model(C=F(1, 2)))).sum(axis=0) == pytest.approx([0, 0], abs=1e-9)
    assert len(pushes(Learner(points=NOISY, model=Model(C=F(1, 10))))) == 0
    curved = Learner(model=Model("rbf"))
    assert len(pushes(curved)) == 0 and "cannot show" in curved.text


def test_step_2_says_what_fixes_an_alpha_whose_bracket_is_0():
    learner = Learner("derivation", "2").do("uncover").do("best-line")
    assert "α₃ = 1" in str(learner.frame["figures"]["dual"])
    assert "as they do with α = (1/2, 1/2, 1, 0)." in learner.text


def test_under_a_soft_margin_both_pages_give_a_line_the_same_value():
    # At t = 2, (b, w) = (−4.08, 0.52, 1.16). By hand that is 0.808 + 3.712 + 0.92.
    points = Points.of([(0, 0, -1), (4, 0, -1), (0.4, 1, 1), (5, 3, 1), (1, 3, -1)])
    learner = Learner("derivation", "3", points, Model(C=F(1))).do("set", "moves first", "w")
    assert "off this map" in learner.do("set", "w move", 100).text and "leaves 5.44" in learner.text


def test_the_hill_goes_on_after_a_point_reaches_c():
    learner = Learner(
        "lower_bounds", query="v=2&C=0.1&alpha=0.1,0,0,0.1&along=2&points=x0,0_x2,2_o2,0_o3,0&n=4"
    )
    [(ts, drawn)] = (sheet := Sheet(learner)).curves(0, "--dual")
    # At α = 0.1 everywhere, w = (0.3, −0.2) and the bound is 0.4 − 0.065.
    assert (ts[-1], drawn[-1]) == pytest.approx((0.1, 0.335), abs=0.002)
    assert "Drag the dot up the hill" in learner.text
    assert "You have solved" in drag(learner, sheet.pixel(0, 0.1, 0)).text


def test_a_crowd_opens_on_the_hill_of_all_of_alpha():
    learner = Learner("lower_bounds", None, NOISY, Model(C=F(1)))
    [(ts, drawn)] = (sheet := Sheet(learner)).curves(0, "--dual")
    assert "Σₙ αₙ" in sheet.words and drawn.max() == pytest.approx(
        float(learner.context.analysis.optimal_value), rel=0.01
    )
    best_sum = float(learner.context.analysis.optimum.sum())
    assert ts[drawn.argmax()] == pytest.approx(best_sum, rel=0.02)
    drag(learner, sheet.pixel(0, ts[drawn.argmax()], 0))
    assert float(alpha_panel.lower_bound(learner.context)) == pytest.approx(drawn.max(), rel=0.001)
    assert not learner.slide("scale-alpha", "", 0).state.alpha.any()


@pytest.mark.parametrize("C", [F(1), F(1000)])
def test_under_a_soft_margin_the_dot_can_be_dragged_to_the_bottom(C):
    learner = with_line(NOISY, Model(C=C))
    sheet, best = Sheet(learner), learner.context.analysis.solution
    assert sheet.pixel(1, 1 / best.margin, 0)[0] - sheet.frames[1][0] > 50
    drag(learner, np.add(sheet.pixel(1, 1 / best.margin, 0), (3, 0)))
    assert line_panel.bound_of_line(learner.context).value == best.certificate.primal_value


def test_the_frame_holds_still_in_a_drag_and_after_it():
    learner = with_line()
    before = Sheet(learner)
    drag(learner, before.grabs[1], before.pixel(1, 1.41, 0))
    assert np.array_equal(Sheet(learner).ticks, before.ticks)
    learner.do("in-hand", 3).send(Event("down", "sheet", "", *before.pixel(0, 2, 0)))
    assert np.array_equal(Sheet(learner).ticks, before.ticks) and "α₄" in Sheet(learner).words


def test_a_click_on_a_point_shows_its_hill():
    assert "α₄" in Sheet(Learner("lower_bounds").drag((3, 0))).words
