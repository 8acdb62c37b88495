"""The app's sentences and formulas, for a notebook and for a terminal."""

import re
import sys
import unicodedata
from contextlib import suppress
from dataclasses import dataclass

from dualsvm.text.formulas import Formula
from dualsvm.text.messages import Message, as_latex

_IN_ASCII = str.maketrans(
    {"α": "alpha", "β": "beta", "ξ": "xi", "Φ": "Phi", "Σ": "sum", "∂": "d", "√": "sqrt "}
    | {"−": "-", "·": "*", "×": "x", "○": "o", "±": "+/-", "½": "(1/2)", "‖": "||", "∞": "inf"}
    | {"≤": "<=", "≥": ">=", "≈": "~", "≠": "!=", "′": "'", "“": '"', "”": '"', "\u0303": "~"}
)
_SYMBOL = re.compile(r"(?P<below>[₀-ₜᵢⱼ]+)|(?P<above>[⁰-ⁿ¹²³ᵀ]+)|[^\x00-\x7f]")


@dataclass(frozen=True, repr=False)
class Working:
    """Sentences and formulas. A notebook typesets them, and `print` writes them as text.

    Attributes
    ----------
    lines : tuple
        Each sentence or formula, in order. `str` gives any one as text.
    latex : str
        The body of a LaTeX document, which needs amsmath.
    """

    lines: tuple[Message | Formula, ...]

    @property
    def latex(self) -> str:
        """The text for the body of a LaTeX document, which needs amsmath."""
        return "\n\n".join(map(as_latex, self.lines))

    def _repr_markdown_(self) -> str:
        return self.latex  # every notebook typesets LaTeX in Markdown, but not all have MathML

    def __repr__(self) -> str:
        return printable("\n".join(map(str, self.lines)))


def printable(text: str) -> str:
    """Spell out each symbol that the console's encoding lacks, so that `print` cannot fail."""
    encoding = getattr(sys.stdout, "encoding", None) or "utf-8"

    def spelt(symbol: re.Match[str]) -> str:
        with suppress(UnicodeEncodeError):
            return symbol[0].encode(encoding).decode(encoding)
        plain = unicodedata.normalize("NFKC", symbol[0].translate(_IN_ASCII)).translate(_IN_ASCII)
        before_a_letter = text[symbol.end() : symbol.end() + 1].isalpha()
        script = {"below": "_", "above": "^"}.get(symbol.lastgroup or "")
        return f"{script}{plain}{' ' * before_a_letter}" if script else plain

    return _SYMBOL.sub(spelt, text).encode(encoding, "backslashreplace").decode(encoding)
