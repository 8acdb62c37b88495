"""Reading a number as people type it."""

import re
from fractions import Fraction

from dualsvm.errors import InputError
from dualsvm.text.messages import msg

LONGEST_NUMBER = 400  # characters; with the exponent's three digits this bounds the work
_DECIMAL = r"(?:\d+\.?\d*|\.\d+)(?:[eE][+-]?\d{1,3})?"
_NUMBER = re.compile(rf"([+-]?) *({_DECIMAL})(?: */ *([+-]?{_DECIMAL}))?", re.ASCII)
_TYPOGRAPHY = str.maketrans(
    {"−": "-", "–": "-", "⁄": "/", "½": "1/2", "¼": "1/4", "¾": "3/4", "⅓": "1/3", "⅔": "2/3"}
    | {chr(code): chr(code - 0xFEE0) for code in range(0xFF01, 0xFF5F)}  # full-width forms
    | {"。": "."}
)


def parse_number(text: str) -> Fraction:
    """Read an integer, a decimal or a fraction exactly."""
    mixed = re.search(r"\d\s*[½¼¾⅓⅔]", text)  # 1½ must not become 11/2
    match = _NUMBER.fullmatch(text.strip().translate(_TYPOGRAPHY))
    if not match or mixed or len(text) > LONGEST_NUMBER:
        if not text.strip():
            raise InputError(msg("The box is empty. Write a number like 2, -0.5 or 3/2."))
        raise InputError(
            msg("“%(text)s” is not a number. Write it like 2, -0.5 or 3/2.", text=text.strip()[:30])
        )
    sign, top, bottom = match.groups(default="1")
    if Fraction(bottom) == 0:
        raise InputError(msg("“%(text)s” divides by zero.", text=text.strip()))
    return Fraction(sign + top) / Fraction(bottom)
