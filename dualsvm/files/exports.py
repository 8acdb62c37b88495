"""A solution as JSON."""

from dataclasses import asdict
from fractions import Fraction
from typing import Any

import orjson

from dualsvm.arithmetic import rational
from dualsvm.core.points import Points
from dualsvm.core.solution import Solution
from dualsvm.text.numbers import spell


def solution_json(points: Points, solution: Solution) -> bytes:
    problem, exact = solution.problem, solution.exact
    document = {
        "format": "dualsvm solution 1",
        "kernel": {"kind": problem.kernel.kind, **_parameters(problem.kernel)},
        "C": float(problem.given_C) if problem.is_soft else None,
        "feature_names": points.feature_names,
        "standardised": [{"mean": mean, "deviation": unit} for mean, unit in points.scaling]
        or None,
        "classes": dict(zip(("-1", "+1"), points.class_names, strict=True)),
        "points": problem.X.tolist(),
        "labels": points.y.tolist(),
        "w": None if solution.w is None else solution.w.tolist(),
        "b": solution.b,
        "b_unique": solution.b_unique,
        "margin": solution.margin,
        "primal_value": solution.primal_value,
        "dual_value": solution.dual_value,
        "alpha": solution.alpha.tolist(),
        "alpha_unique": bool(solution.alpha_unique),
        "support": solution.support.tolist(),
        "candidates": solution.candidates.tolist(),
        "exact": exact and {"points": [list(map(spell, row)) for row in points.X], **vars(exact)},
    }
    return orjson.dumps(document, default=_in_full, option=orjson.OPT_INDENT_2)


def _parameters(kernel: Any) -> dict[str, object]:
    given = asdict(kernel).items()
    return {name: value if isinstance(value, tuple) else float(value) for name, value in given}


def _in_full(value: Fraction) -> str:
    return str(rational(value))  # Python's own str refuses an integer of over 4,300 digits
