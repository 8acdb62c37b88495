"""A kernel that states its own facts works everywhere, once it is in the table."""

import base64
import json
import math
from dataclasses import dataclass
from fractions import Fraction

import numpy as np
import pytest
from scipy.spatial.distance import cdist
from sklearn.metrics.pairwise import laplacian_kernel
from sklearn.svm import SVC

import dualsvm
from dualsvm.core.kernels import RBF, Code, Kernel
from dualsvm.core.model import KINDS, Model
from dualsvm.files import link
from dualsvm.lessons.examples import EXAMPLES
from dualsvm.text.formulas import in_full, tex
from dualsvm.text.messages import msg
from dualsvm.text.numbers import spell
from dualsvm.widgets.model_bar import CONTROLS
from tests.live.learner import Learner

RING = EXAMPLES["ring"].points
PROBES = np.random.default_rng(0).uniform(-4, 4, (50, 2))


@dataclass(frozen=True)
class Laplacian(Kernel):
    gamma: float = 1

    kind, title = "laplacian", msg("Laplacian kernel")
    parameters = ("gamma",)
    rational = False

    @property
    def formula(self):
        return tex(r"\exp(-%(gamma)s \|\x - \x'\|_1)", gamma=in_full(self.gamma))

    @property
    def code(self):
        return Code(f"np.exp(-{spell(self.gamma)} * abs(X[:, None] - X).sum(axis=2))")

    def gram(self, A, B):
        return np.exp(-float(self.gamma) * cdist(A, B, "cityblock"))

    def dimension(self, d):
        return math.inf

    def lengths2(self, X):
        return np.ones(len(X))


@pytest.fixture
def learner(monkeypatch):
    """One who has chosen the new kernel from the menu, with gamma 1/4 and C = 1."""
    monkeypatch.setitem(KINDS, Laplacian.kind, Laplacian)
    learner = Learner(points=RING, model=Model(C=Fraction(1)))
    assert "Laplacian kernel" in learner.text
    learner.do("kind", value=len(KINDS) - 1)
    sent = {(control["data-event"], control["data-name"]) for control in learner.controls}
    assert {("slide", "gamma"), ("parameter", "gamma")} <= sent
    return learner.do("parameter", "gamma", "1/4")


def libsvm(gamma):
    K = laplacian_kernel(RING.X, gamma=gamma)
    return SVC(kernel="precomputed", tol=1e-9).fit(K, RING.y)


def test_it_is_solved_and_its_link_opens_it(learner):
    wanted = libsvm(0.25).decision_function(laplacian_kernel(PROBES, RING.X, gamma=0.25))
    from_python = dualsvm.solve(RING.X, RING.y, kernel=Laplacian(0.25), C=1).link()
    for query in (
        learner.frame["link"],
        from_python.partition("?")[2],
    ):
        state = Learner(query=query).state
        assert state.model == Model("laplacian", gamma=Fraction(1, 4), C=Fraction(1))
        assert state.analysis.solution.decision_function(PROBES) == pytest.approx(wanted, abs=1e-5)


def test_its_gamma_can_be_swept(learner):
    table = dualsvm.sweep(RING.X, RING.y, kernel=Laplacian(), gamma=[0.1, 2], C=1)
    wanted = [np.abs(libsvm(gamma).dual_coef_).sum() for gamma in (0.1, 2)]
    assert table.alpha_sum.tolist() == pytest.approx(wanted, rel=1e-5)
    controls = learner.do("page", "your_data").do("tab", "experiments").controls
    assert [each["data-name"] for each in controls if each["data-event"] == "vary"] == [
        "C",
        "gamma",
    ]


def test_its_exports_hold_it(learner, capsys):
    def downloaded(event):
        return base64.b64decode(learner.do(event).reply["download"]["data"])

    learner.do("page", "your_data").do("tab", "export")
    assert json.loads(downloaded("solution"))["kernel"] == {"kind": "laplacian", "gamma": 0.25}
    svc, names = libsvm(0.25), {}
    for library in ("scikit-learn", "cvxopt"):
        learner.do("set", "export script", library)
        exec(downloaded("script"), names)
        assert "They agree." in capsys.readouterr().out
    assert names["b"] == pytest.approx(svc.intercept_[0], abs=1e-5)
    assert names["alpha"][svc.support_] == pytest.approx(np.abs(svc.dual_coef_[0]), abs=1e-4)


def test_what_is_not_in_the_table_is_refused():
    class Other(RBF):
        pass

    with pytest.raises(dualsvm.InputError, match="no kernel 'laplacian'"):
        Model("laplacian")
    for kernel in (Laplacian(), Other()):
        with pytest.raises(dualsvm.DualSvmError, match="does not take this kernel"):
            dualsvm.solve(RING.X, RING.y, kernel=kernel).link()


@pytest.mark.parametrize("kind", KINDS)
def test_each_parameter_has_a_link_field_and_a_control_and_the_code_is_the_kernel(kind):
    kernel = Model(kind, 3, Fraction(1, 3), Fraction(2)).kernel
    assert set(kernel.parameters) <= link.MODEL.keys() & CONTROLS.keys()
    names = {"np": np, "X": PROBES, "Z": PROBES**2}
    assert eval(kernel.code.products, names) == pytest.approx(kernel.gram(PROBES, PROBES))


@pytest.mark.parametrize(
    ("model", "shown"),
    [
        (Model("polynomial"), "d̃ = 6"),  # 1, √2x₁, √2x₂, x₁², √2x₁x₂ and x₂²
        (Model("polynomial", coef0=Fraction(0)), "d̃ = 3"),
        (Model("transform"), "d̃ = 5"),
    ],
)
def test_the_page_counts_the_features_of_degree_two_on_a_plane(model, shown):
    assert f"{shown}." in Learner(points=RING, model=model).text
