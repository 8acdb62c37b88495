"""Evaluate the formulas in some sentences, as they are printed, at a given α and b."""

import re

import numpy as np

from dualsvm.text.formulas import Formula
from tests.latex import as_seen, holds

RELATION = re.compile(r"[=<>]|\\(?:ge|le|approx)\b")


def formulas_in(parts):
    pieces = (p for part in parts for p in ([part] if isinstance(part, Formula) else part._parts()))
    return [each for each in pieces if isinstance(each, Formula)]


def statements(parts):
    return [each for each in formulas_in(parts) if RELATION.search(each.latex)]


def values_at(Z, y, alpha, b, C=None):
    Z, y, alpha = (np.array(list(each), dtype=float) for each in (Z, y, alpha))
    w, signed = (alpha * y) @ Z, y[:, None] * Z
    xi = np.maximum(1 - y * (Z @ w + float(b)), 0)
    known = {"x": Z, "z": Z, "y": y, "alpha": alpha, "w": w, "b": float(b), "xi": xi}
    return known | {"Q": signed @ signed.T, "C": float(C or np.inf), "rounding": 5e-3}


def false_statements(parts, values, only_where=None):
    """`only_where` gives the points of which a formula speaks, if it is not all of them."""
    false = []
    for formula in statements(parts):
        points = (only_where or {}).get(str(formula))
        cases = [values] if points is None else [values | {"n": n, "m": n} for n in points]
        if not all(holds(as_seen(formula).replace(r",\ ", ","), case) for case in cases):
            false.append(str(formula))
    return false
