"""Evaluate a formula as it is printed. This shares no code with dualsvm.

`values` maps each symbol to a number or an array whose first axis is the point: w, b, alpha,
alpha', xi, y, z, x, Q and C. It also holds the functions L, K and f, and the two nested optima.
"""

import math
import re
from itertools import pairwise

import cvxopt
import numpy as np

IGNORED = r"\\left|\\right|\\quad|\\cdot|\\times|\\[;,]|\\text\{SVM\} *\\equiv"
NAMES = [
    (r"\\(?:mathbf|boldsymbol|mathcal)\{\\?([A-Za-z]+)\}('?)", r" <\1\2> "),
    (r"\\mathbf\{([01])\}", r" <\1> "),
    (r"Q_\{\\text\{D\}\}", " <Q> "),
    (r"\^\{\\mathsf\{T\}\}", " <T> "),
    (r"\[ *\\begin\{matrix\}", " [ "),
    (r"\\end\{matrix\} *\]", " ] "),
]
TOKEN = r"<[\w']+>|\\[A-Za-z]+|\\.|\d+\.?\d*|\S"
RELATIONS = {"=", r"\approx", r"\ge", r"\le", "<", ">"}
ENDS = {*RELATIONS, *"+-,)]}&", r"\\", r"\Rightarrow", None}


class Unbound(Exception):
    """The formula speaks of each n, m or i."""


def holds(formula, values):
    """Say whether the statement is true, for every value of its free indices."""
    return all(for_each_index(Parser(formula).statement(), values))


def sides(formula, values):
    """Return the value of each side of the first relation, for every value of its free indices."""
    parts, _ = Parser(formula).chain()
    return for_each_index(lambda at: [part(at) for part in parts], values)


def as_seen(formula):
    """Drop each `\\class` with its braces, which group nothing that a reader could see."""
    kept, opened = [], []
    for part in re.split(r"(\\class\{[^}]*\}\{|[{}])", formula.source):
        if part.endswith("{"):
            opened.append(part)
        is_unseen = (opened.pop() if part == "}" else part).startswith(r"\class")
        kept.append(" " if is_unseen else part)
    return "".join(kept)


def count_of(index, values):
    return len(values["w" if index == "i" else "y"])


def for_each_index(function, values):
    try:
        return [function(values)]
    except Unbound as unbound:
        (name,) = unbound.args
        count = count_of(name, values)
        return [r for k in range(count) for r in for_each_index(function, values | {name: k})]


def compare(left, relation, right, tolerance):
    size = np.abs(np.nan_to_num([np.max(np.abs(left)), np.max(np.abs(right)), 1], posinf=0)).max()
    close = np.allclose(left, right, rtol=0, atol=tolerance * size)
    if relation in ("=", r"\approx"):
        return close
    if relation in (r"\ge", r"\le"):
        return close or np.all(left >= right if relation == r"\ge" else left <= right)
    return not close and np.all(left > right if relation == ">" else left < right)


def times(left, right):
    if np.ndim(left) == 0 or np.ndim(right) == 0:
        return left * right
    return (left @ right).item() if len(left) == 1 and right.shape[1] == 1 else left @ right


class Parser:
    """Each method reads some tokens, and returns a function of the values."""

    def __init__(self, formula):
        text = re.sub(IGNORED, " ", formula if isinstance(formula, str) else as_seen(formula))
        for pattern, name in NAMES:
            text = re.sub(pattern, name, text)
        self.tokens, self.in_norm = re.findall(TOKEN, text), False

    def peek(self):
        return self.tokens[0] if self.tokens else None

    def take(self, *wanted):
        return self.tokens.pop(0) if self.tokens and self.tokens[0] in wanted else None

    def expect(self, token):
        assert self.take(token), f"expected {token} before {self.tokens}"

    def statement(self):
        first = self.relations()
        link = self.take(",", r"\Rightarrow")
        if not link:
            assert not self.tokens, f"unread: {self.tokens}"
            return first
        rest = self.statement()
        if link == ",":
            return lambda at: first(at) and rest(at)
        return lambda at: not first(at) or rest(at)

    def chain(self):
        parts, relations = [self.sum()], []
        while relation := self.take(*RELATIONS):
            relations.append(relation)
            parts.append(self.sum())
        return parts, relations

    def relations(self):
        parts, relations = self.chain()
        assert relations, "a statement needs a relation"
        rounded = np.cumsum([relation == r"\approx" for relation in relations])

        def is_true(at):
            pairs = zip(pairwise(part(at) for part in parts), relations, rounded, strict=True)
            return all(
                compare(left, relation, right, at["rounding"] if rough else 1e-6)
                for (left, right), relation, rough in pairs
            )

        return is_true

    def sum(self):
        terms = []
        while (sign := self.take("+", "-")) or not terms:
            terms.append((-1 if sign == "-" else 1, self.product()))
        return lambda at: sum(sign * term(at) for sign, term in terms)

    def product(self):
        first = self.power()
        if self.peek() in ENDS or (self.peek() == r"\|" and self.in_norm):
            return first
        is_divided, rest = self.take("/"), self.product()
        return lambda at: first(at) / rest(at) if is_divided else times(first(at), rest(at))

    def power(self):
        base = self.atom()
        if self.take("<T>"):
            return lambda at: base(at).T
        if self.take("^"):
            exponent = self.atom()
            return lambda at: base(at) ** exponent(at)
        return base

    def several(self, separator, closing):
        parts = [self.sum()]
        while self.take(separator):
            parts.append(self.sum())
        if closing:
            self.expect(closing)
        return parts

    def subscript(self):
        """Return the tokens of a subscript, or none."""
        if not self.take("_"):
            return []
        if not self.take("{"):
            return [self.tokens.pop(0)]
        inner, depth = [], 1
        while depth := depth + {"{": 1, "}": -1}.get(token := self.tokens.pop(0), 0):
            inner.append(token)
        return inner

    def atom(self):
        token = self.tokens.pop(0)
        if token[0].isdigit() or token == r"\infty":
            return lambda at: math.inf if token == r"\infty" else float(token)
        if token in ("(", "{"):
            parts = self.several(",", ")" if token == "(" else "}")
            return parts[0] if len(parts) == 1 else lambda at: np.array([[p(at)] for p in parts])
        if token == "[":
            rows = [self.several("&", None)]
            while self.take(r"\\"):
                rows.append(self.several("&", None))
            self.expect("]")
            return lambda at: np.array([[cell(at) for cell in row] for row in rows])
        if token == r"\|":
            self.in_norm = True
            (inner,) = self.several(",", r"\|")
            self.in_norm = False
            return lambda at: np.linalg.norm(inner(at))
        if token == r"\sqrt":
            inner = self.atom()
            return lambda at: math.sqrt(inner(at))
        if token in (r"\frac", r"\tfrac"):
            return self.fraction()
        if token == r"\sum":
            (index,), term = self.subscript(), self.product()
            return lambda at: sum(term(at | {index: k}) for k in range(count_of(index, at)))
        if token in (r"\min", r"\max") and self.peek() == "_":
            return self.optimum(token)
        if token in ("<L>", "<L'>", "K", "f", r"\max", r"\Phi"):
            return self.call(token.strip("<>\\"))
        return self.symbol(token)

    def call(self, name):
        if not self.take("("):
            return lambda at: at[name](at["b"], at["w"], at["alpha"])
        arguments = self.several(",", ")")
        return lambda at: (max if name == "max" else at[name])(
            *(np.ravel(a(at)) for a in arguments)
        )

    def symbol(self, token):
        name, indices = token.strip("<>\\"), [each for each in self.subscript() if each != ","]
        if name in ("0", "1"):
            return lambda at: np.full((len(at["w" if name == "0" else "y"]), 1), float(name))

        def value(at):
            found = np.asarray(at["Q" if name == "q" else name])[position(indices, at)]
            return found[:, None] if found.ndim == 1 else found[()]

        return value

    def fraction(self):
        if self.tokens[1] != r"\partial":
            top, bottom = self.atom(), self.atom()
            return lambda at: top(at) / bottom(at)
        function = self.tokens[2].strip("<>")
        del self.tokens[:6]  # { ∂ L } { ∂
        name, indices = self.tokens.pop(0).strip("<>\\"), self.subscript()
        self.expect("}")

        def slope(at):
            def lagrangian(step):
                moved = at | {name: at[name] + step.reshape(np.shape(at[name]))}
                return at[function](moved["b"], moved["w"], moved["alpha"])

            slopes = quadratic(lagrangian, np.size(at[name]))[1]
            return slopes[position(indices, at)] if indices or name == "b" else slopes[:, None]

        return lambda at: np.squeeze(slope(at))[()] if name == "b" else slope(at)

    def optimum(self, kind):
        over = self.subscript()
        if self.peek() in (r"\min", r"\max"):
            self.tokens.pop(0)
            inner = self.subscript()
            self.expect("<L>")
            limits = inner if kind == r"\min" else over
            return lambda at: at["min max" if kind == r"\min" else "max min"](cap_in(limits, at))
        body = self.sum()
        if over == ["n"] and kind == r"\max":
            return lambda at: max(body(at | {"n": n}) for n in range(len(at["y"])))
        if "b" in over:
            return lambda at: least_over_hyperplanes(body, at)
        if len(over) == 1:
            return lambda at: best_over_the_dual(body, at, 1 if kind == r"\min" else -1)
        assert kind == r"\max"
        return lambda at: most_over_a_box(body, at, cap_in(over, at))


def position(indices, at):
    for index in indices:
        if index.isalpha() and index not in at:
            raise Unbound(index)
    return tuple(at[index] if index.isalpha() else int(index) - 1 for index in indices)


def cap_in(limits, at):
    """Read “α ≥ 0” or “0 ≤ α ≤ C”."""
    if limits[-2:] == [r"\ge", "0"]:
        return math.inf
    assert limits[:2] == ["0", r"\le"]
    return Parser(" ".join(limits[limits.index(r"\le", 2) + 1 :])).sum()(at)


def quadratic(function, size):
    """Recover H, g and c of ½uᵀHu + gᵀu + c from its values."""
    units, c = np.identity(size), float(np.squeeze(function(np.zeros(size))))
    ups, downs = (np.ravel([function(sign * unit) for unit in units]) for sign in (1, -1))
    pairs = np.reshape([[function(u + v) for u in units] for v in units], (size, size))
    return pairs - ups - ups[:, None] + c, (ups - downs) / 2, c


def least_over_hyperplanes(body, at):
    H, g, c = quadratic(lambda u: body(at | {"b": u[0], "w": u[1:]}), 1 + len(at["w"]))
    u = np.linalg.lstsq(H, -g, rcond=1e-9)[0]
    return c + g @ u / 2 if np.allclose(H @ u, -g, atol=1e-8) else -math.inf


def most_over_a_box(body, at, cap):
    H, g, c = quadratic(lambda alpha: body(at | {"alpha": alpha}), len(at["y"]))
    assert np.allclose(H, 0, atol=1e-7)
    return c + sum(cap * slope for slope in g if slope > 1e-8)


def best_over_the_dual(body, at, sign):
    H, g, c = quadratic(lambda alpha: sign * body(at | {"alpha": alpha}), len(at["y"]))
    return sign * (c + dual_minimum(H, g, at["y"], at["C"]))


def dual_minimum(H, g, y, cap):
    G, h = -np.identity(len(y)), np.zeros(len(y))
    if cap < math.inf:
        G, h = np.vstack([G, -G]), np.r_[h, h + cap]
    return qp_minimum(H, g, G, h, y[None], [0])


def qp_minimum(*matrices):
    options = {"show_progress": False, "abstol": 1e-9, "reltol": 1e-9}
    matrices = (cvxopt.matrix(np.array(each, dtype=float)) for each in matrices)
    return cvxopt.solvers.qp(*matrices, options=options)["primal objective"]
