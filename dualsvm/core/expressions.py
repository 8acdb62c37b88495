"""A typed formula in x1, x2, …, as a tree to evaluate and typeset. It is never run as code."""

import ast
import math
import operator
import re
import unicodedata
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from decimal import Decimal
from functools import cache, lru_cache
from typing import Any

import numpy as np

from dualsvm.arithmetic import Array, is_exact, like, rational
from dualsvm.errors import InputError
from dualsvm.text.formulas import Formula, bracketed, component, in_full, tex
from dualsvm.text.messages import Message, msg
from dualsvm.text.numbers import IN_ASCII, spell

LONGEST = 200  # characters
DEEPEST = 50  # operations, one inside another
HIGHEST_POWER = 50  # of any number or coordinate, once the formula is multiplied out
RESIDUE = 8 * np.finfo(float).eps  # what floats may leave of terms that cancel exactly

GRAMMAR = r"""
?sum: product | sum "+" product -> add | sum "-" product -> subtract
?product: signed | product "*" signed -> multiply | product "/" signed -> divide
    | product adjacent -> multiply
?signed: power | "+" signed | "-" signed -> negate
?power: atom | atom "^" signed -> power
?adjacent: term | term "^" signed -> power
?atom: term | NUMBER -> number
?term: COORDINATE -> coordinate | CONSTANT -> constant | FUNCTION "(" sum ")" -> function
    | "(" sum ")"
NUMBER: /([0-9]+\.?[0-9]*|\.[0-9]+)(e[+-]?[0-9]{1,2})?/
COORDINATE: /x(_?[1-9][0-9]{0,3})?/
FUNCTION.2: /sqrt|abs|exp|log|ln|sin|cos/
CONSTANT: /pi|e/
%ignore " "
"""
_TYPOGRAPHY = str.maketrans(
    {"−": "-", "–": "-", "×": "*", "·": "*", "⋅": "*", "÷": "/", "π": "pi", "√": "sqrt"}
    | dict(zip("[]{}", "()()", strict=True))
)
_CONSTANTS = {"pi": math.pi, "e": math.e}
_IRRATIONAL: dict[str, Callable[..., Array]] = {
    "sqrt": np.sqrt,
    "exp": np.exp,
    "log": np.log,
    "sin": np.sin,
    "cos": np.cos,
    "power": np.power,
}
_RATIONAL: dict[str, Callable[..., Array]] = {
    "add": operator.add,
    "subtract": operator.sub,
    "multiply": operator.mul,
    "divide": operator.truediv,
    "negate": operator.neg,
    "abs": np.abs,
}


@dataclass(frozen=True)
class Expression:
    operation: str
    operands: tuple["Expression", ...] = ()
    value: Any = None  # a number's rational, a coordinate's index, or a whole power's exponent

    def nodes(self) -> Iterator["Expression"]:
        yield self
        for operand in self.operands:
            yield from operand.nodes()

    @property
    def is_rational(self) -> bool:
        return not any(
            node.operation in _IRRATIONAL or node.operation in _CONSTANTS for node in self.nodes()
        )

    @property
    def divides(self) -> bool:
        """Whether it divides by anything that depends on x."""
        divisors = (
            node.operands[-1]
            for node in self.nodes()
            if node.operation == "divide" or (node.operation == "whole power" and node.value < 0)
        )
        return any(divisor.coordinates_needed for divisor in divisors)

    @property
    def coordinates_needed(self) -> int:
        used = (node.value + 1 for node in self.nodes() if node.operation == "coordinate")
        return max(used, default=0)

    @property
    def highest_power(self) -> int:
        """Bound how many times exact arithmetic multiplies the length of a number."""
        powers = [operand.highest_power for operand in self.operands] or [1]
        if self.operation == "whole power":
            return powers[0] * max(abs(self.value), 1)
        return sum(powers) if self.operation in ("multiply", "divide") else max(powers)

    def at(self, X: Array) -> Array:
        """Evaluate at each row. Where it is undefined, floats give NaN and rationals raise."""
        if self.operation == "coordinate":
            return X[:, self.value]
        if not self.operands:
            constant = _CONSTANTS.get(self.operation, self.value)
            return np.full(len(X), like(X, constant), dtype=X.dtype)
        operands = [operand.at(X) for operand in self.operands]
        if self.operation == "whole power":
            result = operands[0] ** self.value
        else:
            result = (_RATIONAL.get(self.operation) or _IRRATIONAL[self.operation])(*operands)
        if is_exact(X):
            return result
        if self.operation in ("add", "subtract"):  # so that 1/(0.1 + 0.2 − 0.3) is undefined
            result[np.abs(result) < RESIDUE * np.abs(operands[0])] = 0
        # 0 × ∞ is NaN, so no later step can hide an undefined one, as 1/(1/0) would.
        return result + sum(0 * each for each in (result, *operands))

    @property
    def python(self) -> str:
        """NumPy source with the same value. It comes from the tree, not from what was typed."""
        return ast.unparse(ast.parse(self._bracketed_python()))  # which drops the idle brackets

    def _bracketed_python(self) -> str:
        parts = [f"({operand._bracketed_python()})" for operand in self.operands]
        if self.operation == "coordinate":
            return f"x{self.value + 1}"
        template = _PYTHON.get(self.operation, f"np.{self.operation}{''.join(parts)}")
        return template.format(*parts, *([] if self.value is None else [spell(self.value)]))

    @property
    def formula(self) -> Formula:
        if self.operation == "number":
            return in_full(self.value)
        if self.operation == "coordinate":
            return component("x", self.value)
        if self.operation == "multiply":
            left, right = self.operands[0].factor(leading=True), self.operands[1].factor()
            return left + r"\cdot" * _starts_with_number(right) + right
        if self.operation in ("whole power", "power"):
            base, *rest = self.operands
            is_plain = base.operation in ("coordinate", "abs", *_CONSTANTS) or (
                base.operation == "number" and base.formula.source.isdigit()
            )
            exponent = rest[0].formula if rest else self.value
            inner = base.formula if is_plain else bracketed(base.formula)
            return tex("%(base)s^{%(exponent)s}", base=inner, exponent=exponent)
        parts = [operand.formula for operand in self.operands]
        if self.operation in ("subtract", "negate"):
            parts[-1] = self.operands[-1].factor()
        return tex(_LATEX[self.operation], **dict(zip("ab", parts, strict=False)))

    @property
    def term(self) -> Formula:
        """This, written so that a coefficient can stand before it."""
        factor = self.factor()
        return bracketed(factor) if _starts_with_number(factor) else factor

    def factor(self, leading: bool = False) -> Formula:
        """Write this so that it can stand in a product."""
        formula = self.formula
        is_signed = formula.source.lstrip().startswith("-") and not leading
        return bracketed(formula) if is_signed or self.operation in ("add", "subtract") else formula


def _starts_with_number(formula: Formula) -> bool:
    return bool(re.match(r"\s*(\d|\\frac)", formula.source))


_PYTHON = {
    "number": "{}",
    "add": "{} + {}",
    "subtract": "{} - {}",
    "multiply": "{} * {}",
    "divide": "{} / {}",
    "negate": "-{}",
    "power": "{} ** {}",
    "whole power": "{} ** {}",
}
_LATEX = {
    "pi": r"\pi",
    "e": "e",
    "add": "%(a)s + %(b)s",
    "subtract": "%(a)s - %(b)s",
    "negate": "- %(a)s",
    "divide": r"\frac{%(a)s}{%(b)s}",
    "sqrt": r"\sqrt{%(a)s}",
    "abs": r"\left| %(a)s \right|",
    **{name: rf"\{name} \left( %(a)s \right)" for name in ("exp", "log", "sin", "cos")},
}


@lru_cache(maxsize=512)
def parse(text: str) -> Expression:
    """Read a formula such as `x2^2 - 2x1 + 3`."""
    from lark import UnexpectedInput  # only typed features need the parser

    if len(text) > LONGEST:
        raise InputError(msg("A feature may have up to %(most)s characters.", most=LONGEST))
    spelled = _in_ascii(text)
    try:
        tree = _parser().parse(spelled)
    except UnexpectedInput as error:
        has_ended = getattr(getattr(error, "token", None), "type", "") == "$END"
        raise InputError(
            _complaint(text, "" if has_ended else spelled[error.pos_in_stream :])
        ) from None
    expression = _built(tree, DEEPEST)
    if expression.highest_power > HIGHEST_POWER:
        raise InputError(
            msg(
                "The powers in “%(text)s” are too high. The limit is degree %(most)s.",
                text=text,
                most=HIGHEST_POWER,
            )
        )
    return expression


def _complaint(text: str, unread: str) -> Message:
    if not unread:
        return msg("“%(text)s” is unfinished. Check its brackets and its last sign.", text=text)
    return msg(
        "“%(text)s” cannot be read from “%(unread)s” on. Use x1, x2 and so on, numbers, "
        "+ - * / ^, brackets, and sqrt(), abs(), exp(), log(), sin() or cos().",
        text=text,
        unread=unread[:20],
    )


def _in_ascii(text: str) -> str:
    powers = re.sub("⁻?[⁰¹²³⁴⁵⁶⁷⁸⁹]+", lambda raised: f"^{raised[0].translate(IN_ASCII)}", text)
    plain = unicodedata.normalize("NFKC", powers).lower().translate(_TYPOGRAPHY)
    return " ".join(plain.replace("**", "^").split())


@cache
def _parser() -> Any:
    from lark import Lark

    return Lark(GRAMMAR, start="sum", parser="lalr")


def _built(tree: Any, depth_left: int) -> Expression:
    if depth_left == 0:
        raise InputError(
            msg("A feature may have up to %(most)s steps, one inside another.", most=DEEPEST)
        )
    operation, children = str(tree.data), tree.children
    match operation:
        case "number":
            if (value := rational(Decimal(str(children[0])))) > 10**50:
                raise InputError(msg("A number in a feature may be at most $10^{50}$."))
            return Expression(operation, value=value)
        case "coordinate":
            return Expression(operation, value=int(children[0].lstrip("x_") or 1) - 1)
        case "constant":
            return Expression(str(children[0]))
        case "function":
            operation, children = str(children[0]).replace("ln", "log"), children[1:]
    operands = tuple(_built(child, depth_left - 1) for child in children)
    if operation == "power" and (exponent := _whole_number(operands[1])) is not None:
        return Expression("whole power", operands[:1], exponent)
    return Expression(operation, operands)


def _whole_number(expression: Expression) -> int | None:
    if expression.operation == "negate":
        size = _whole_number(expression.operands[0])
        return None if size is None else -size
    is_whole = expression.operation == "number" and expression.value.denominator == 1
    return int(expression.value) if is_whole else None
