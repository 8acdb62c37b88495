"""LaTeX as MathML for a page, and as Unicode for a figure's label or a terminal."""

import html
import re
import unicodedata
from collections.abc import Callable
from functools import lru_cache, update_wrapper
from operator import add
from xml.etree.ElementTree import Element, tostring

from latex2mathml.converter import convert_to_element

# Each symbol has one colour, on the page as on the boards.
COLOURS = {"α": "dual", "w": "primal", "b": "primal", "ξ": "slack"}
OPENING, CLOSING = set("([{⟨"), set(")]}⟩")
SIGNS = set("+−±")
RELATIONS = set("=≈≤≥<>≠⇒⟹⟺→←≡∈")
SPACED = SIGNS | RELATIONS | {"×"}
BEFORE_A_TERM = SPACED | OPENING | set(",·⋅")
SUBSCRIPTS = dict(zip("0123456789nmijks+−=", "₀₁₂₃₄₅₆₇₈₉ₙₘᵢⱼₖₛ₊₋₌", strict=True))
SUPERSCRIPTS = dict(zip("0123456789−+Tn′∗", "⁰¹²³⁴⁵⁶⁷⁸⁹⁻⁺ᵀⁿ′*", strict=True))
BOLD_X = "𝐱"


# A number that stands alone, under a root, or above or below the bar of a fraction.
_VALUE = re.compile(
    r"(?<![^ -])\d+(?:\.\d+)?(?![^ ])"
    r"|(?:(?<=\\sqrt\{)|(?<=\\frac\{)|(?<=\\frac\{\d\}\{)|(?<=\d\d\}\{))\d+(?=\})"
)
_STAND_IN = "70707070707"


def _once_for_each_shape(convert: Callable[[str], str]) -> Callable[[str], str]:
    """Convert formulas that differ only in their numbers once, since a drag makes hundreds."""

    @lru_cache(maxsize=2048)
    def around_the_numbers(shape: str) -> list[str]:
        return convert(shape).split(_STAND_IN)

    @lru_cache(maxsize=8192)
    def converted(latex: str) -> str:
        values, pieces = _VALUE.findall(latex), around_the_numbers(_VALUE.sub(_STAND_IN, latex))
        if len(pieces) != len(values) + 1:  # some number is not written as it is, being a power
            return convert(latex)
        return "".join(map(add, pieces, [*values, ""]))

    return update_wrapper(converted, convert)


@_once_for_each_shape
def as_mathml(latex: str) -> str:
    """Return `math` elements, between which a line may break. None ends inside a bracket."""
    pieces, depth, was_operand = [Element("math")], 0, False
    for node in _parsed(latex):
        sign = _operator(node)
        is_binary = sign in RELATIONS or (sign in SIGNS and was_operand)
        if depth == 0 and is_binary and len(pieces[-1]):
            pieces.append(Element("math"))
        if sign in SPACED:
            node.set("form", "infix" if is_binary or sign == "×" else "prefix")
        if sign == ",":
            node.set("rspace", "0.2em")
        pieces[-1].append(node)
        depth += (sign in OPENING) - (sign in CLOSING)
        was_operand = not sign or sign in CLOSING or sign in "‖|…"
        if depth == 0 and (sign == "," or node.get("width", "").endswith("em")):
            pieces.append(Element("math"))
    return "<wbr>".join(
        tostring(piece, "unicode", short_empty_elements=False) for piece in pieces if len(piece)
    )


@_once_for_each_shape
def as_unicode(latex: str) -> str:
    return " ".join(_row(_parsed(latex)).split())


def _parsed(latex: str) -> list[Element]:
    if not latex.strip():
        return []
    row = convert_to_element(latex)[0]
    for node in row.iter():
        node.text = html.unescape(node.text or "")
    for node in row.iter():
        _mend(node)
    return list(row)


def _mend(node: Element) -> None:
    """Keep to MathML Core, which is all that browsers lay out."""
    text = node.text or ""
    if node.get("mathvariant", "").startswith("bold"):
        style = node.attrib.pop("mathvariant").replace("-", " ")
        names = (re.sub("GREEK |LATIN |LETTER ", "", unicodedata.name(each)) for each in text)
        node.text = "".join(unicodedata.lookup(f"MATHEMATICAL {style} {name}") for name in names)
    if node.tag == "mi" and (colour := COLOURS.get(unicodedata.normalize("NFKC", text))):
        node.set("class", colour)
    if text == "∞":  # a number, not an operator with room on both sides
        node.tag = "mn"
    if text == "Φ":
        node.set("mathvariant", "normal")
    if text in ("‖", "|"):
        node.attrib |= {"lspace": "0", "rspace": "0"}
    if text.isalpha() and (node.tag == "mo" or text in ("exp", "log", "sin", "cos")):
        node.tag = "mo"
        node.attrib |= {"lspace": "0.1em", "rspace": "0.15em", "movablelimits": "false"}
    if node.tag == "msub" and node[0].text in ("min", "max"):
        node.tag = "munder"
    if node.tag == "mover":
        node.set("accent", "true")
        node[1].text = "˜" if node[1].text == "~" else node[1].text
    for before, sign in zip([None, *node], node, strict=False):
        if _operator(sign) in SIGNS and (before is None or _operator(before) in BEFORE_A_TERM):
            sign.set("form", "prefix")
    if points := re.fullmatch(r"points?-([\d-]+)", node.get("class", "")):
        node.attrib = {"data-points": points[1].replace("-", " ")}


def _operator(node: Element) -> str:
    """Return the operator or bracket that a node is, even if it carries an exponent."""
    if node.tag in ("msup", "msub", "msubsup"):
        return _operator(node[0])
    return (node.text or "") if node.tag == "mo" else ""


def _row(nodes: list[Element]) -> str:
    text = ""
    for node, following in zip(nodes, [*nodes[1:], None], strict=False):
        part, before = _text(node), text.rstrip()[-1:]
        if part in SIGNS and (not before or before in BEFORE_A_TERM):
            text += part
        elif part in SPACED:
            text += f" {part} "
        elif node.tag == "mfrac" and following is not None and _is_factor(following):
            text += f"({part})"
        else:
            text += part + " " * (part == "," or (_operator(node) or node.tag) in ("∑", "munder"))
    return text.replace(" × 10", "×10")


def _is_factor(node: Element) -> bool:
    return node.tag not in ("mtext", "mspace") and _operator(node) in ("", "(", "‖", "∑")


def _text(node: Element) -> str:
    parts = list(node)
    match node.tag:
        case "mfrac":
            top, bottom = map(_bracketed, parts)
            is_product = len(parts[1]) > 1 and bottom == _text(parts[1])
            return f"{top}/({bottom})" if is_product else f"{top}/{bottom}"
        case "msqrt":
            return f"√{_bracketed(parts[0])}"
        case "msub" | "munder":
            # The bold x is a point and the plain one a coordinate, so this one stays bold.
            base = BOLD_X if parts[0].text == BOLD_X else _text(parts[0])
            return base + _script(parts[1], SUBSCRIPTS, "_")
        case "msup":
            return _text(parts[0]) + _script(parts[1], SUPERSCRIPTS, "^")
        case "msubsup" | "munderover":
            scripts = _script(parts[1], SUBSCRIPTS, "_"), _script(parts[2], SUPERSCRIPTS, "^")
            return _text(parts[0]) + "".join(scripts)
        case "mtable":
            return ("; " if len(parts[0]) > 1 else ", ").join(
                ", ".join(map(_text, row)) for row in parts
            )
        case "mover":
            return _text(parts[0]) + ("\u0303" if parts[1].text == "˜" else "")
        case "mspace":
            return " "
    if parts:
        text = _row(parts)
        return "½" if node.tag == "mstyle" and text == "1/2" else text
    text = (node.text or "").replace("∑", "Σ").replace("⋅", "·")
    return text if node.tag == "mo" else unicodedata.normalize("NFKC", text)


def _bracketed(node: Element) -> str:
    text = _text(node)
    return f"({text})" if re.search(r"[ /]|\d√", text) else text


def _script(node: Element, letters: dict[str, str], mark: str) -> str:
    text = _text(node).replace(" ", "")
    if set(text) <= letters.keys():
        return "".join(map(letters.__getitem__, text))
    return mark + (text if text.isalnum() else f"({text})")
