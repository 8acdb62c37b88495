"""Two changes of model, either of which gives inseparable points a solution."""

from dataclasses import replace
from fractions import Fraction

from dualsvm.arithmetic import fraction, round_up
from dualsvm.core.model import Model
from dualsvm.lessons.analysis import Analysis

LOW_DEGREES = (2, 3)


def softened(analysis: Analysis) -> Model:
    return replace(analysis.model, C=Fraction(1))


def curved(analysis: Analysis) -> Model:
    """Return the simplest kernel that separates the points, with a soft margin if none does."""
    options = [replace(analysis.model, kind="polynomial", degree=degree) for degree in LOW_DEGREES]
    spread2 = float(analysis.floats.X.var(axis=0).sum()) or 1.0
    gamma = min(max(fraction(round_up(2 / spread2)), Fraction(1, 10**12)), Fraction(10**12))
    rbf = replace(analysis.model, kind="rbf", gamma=gamma)
    if not analysis.is_large:
        for model in (*options, rbf):
            if Analysis(analysis.points, model).solution:
                return model
    return replace(rbf, C=Fraction(1))
