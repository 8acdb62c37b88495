"""Read a boxed optimisation problem as it is printed, and solve it with SciPy."""

import re

import numpy as np
from scipy.optimize import minimize

from dualsvm.lessons.variants.model import typeset
from dualsvm.text.posed import Posed
from tests.latex import Parser, as_seen, for_each_index


def seen(formula):
    return as_seen(formula).replace("R^2", "R")  # which is one variable


def value_of(latex):
    read = Parser(latex).sum()
    return lambda at: float(np.squeeze(read(at)))


def name_in(latex):
    return re.findall("[A-Za-z]+", latex.replace("_n", ""))[-1]


class Printed:
    """An optimisation problem, read from its box."""

    def __init__(self, line):
        posed = typeset(line)
        assert isinstance(posed, Posed)
        kind, over, goal = re.fullmatch(r"\\(min|max)_(\S.*?\}) (.*)", seen(posed.goal)).groups()
        self.sign, self.goal = 1 if kind == "min" else -1, value_of(goal)
        self.variables = [name_in(each) for each in over.split(",")]
        self.equalities, self.inequalities = [], []  # each is 0, or at most 0
        for parts, relations in (Parser(seen(each)).chain() for each in posed.constraints):
            for left, relation, right in zip(parts, relations, parts[1:], strict=False):
                pair = (right, left) if relation == r"\ge" else (left, right)
                kept = self.equalities if relation == "=" else self.inequalities
                kept.append(lambda at, pair=pair: self.difference(*pair, at))

    @staticmethod
    def difference(left, right, at):
        return np.ravel(for_each_index(lambda each: left(each) - right(each), at))

    def best(self, at):
        """Solve it from a point that knows nothing of the answer."""
        ends = np.cumsum([np.size(at[name]) for name in self.variables])

        def placed(u):
            pairs = zip(self.variables, np.split(u, ends[:-1]), strict=True)
            return at | {name: part.reshape(np.shape(at[name])) for name, part in pairs}

        constraints = [
            {"type": kind, "fun": lambda u, each=each: -each(placed(u))}
            for kind, functions in (("eq", self.equalities), ("ineq", self.inequalities))
            for each in functions
        ]
        found = minimize(
            lambda u: self.sign * self.goal(placed(u)),
            np.full(ends[-1], 0.1),
            bounds=[(-500, 500)] * ends[-1],
            constraints=constraints,
            method="SLSQP",
            options={"ftol": 1e-9, "maxiter": 60},
        )
        return self.sign * found.fun
