"""Find the LaTeX in the source, and cut it into statements and their sides."""

import ast
import re
from functools import cache
from pathlib import Path

import dualsvm
from dualsvm.text.standard import STANDARD

ROOT = Path(dualsvm.__file__).parent
HOLE = "%(_)s"  # a part that is known only when the formula is shown
COMMANDS = ["v?alpha", "xi", "sum", "half", "T", "[gl]e", "L", "one", "QD", "dt", "y", *STANDARD]
LOOKS_LIKE_LATEX = re.compile(rf"\\(?:{'|'.join(COMMANDS)})(?![A-Za-z])|\\\|")
RELATION = r"=|<|>|\\ge|\\le|\\approx|\\ne"
PAUSE = r",|\\quad|\\Rightarrow"


def called(node):
    function = getattr(node, "func", None)
    return getattr(function, "id", None) or getattr(function, "attr", "")


def text_of(node):
    return node.value if isinstance(node, ast.Constant) and isinstance(node.value, str) else None


def flattened(node, others):
    """Join the pieces of `"a" + tex("b") + c`, and list in `others` what is not joined in."""
    if isinstance(node, ast.BinOp) and isinstance(node.op, ast.Add):
        return f"{flattened(node.left, others)} {flattened(node.right, others)}"
    if isinstance(node, ast.JoinedStr):
        return "".join(flattened(part, others) for part in node.values)
    if called(node) in ("tex", "standard") and node.args:
        others += node.keywords
        return flattened(node.args[0], others)
    if called(node) == "indexed" and text_of(node.args[0]):
        return f"{text_of(node.args[0])}_n"
    if text_of(node) is not None:
        return node.value
    others += [node.value] if isinstance(node, ast.FormattedValue) else ast.iter_child_nodes(node)
    return f"= {HOLE}" if re.search("equals|worked|relation", called(node)) else HOLE


def latex_in(node):
    """Yield the line and the LaTeX of each formula, and whether it stands in a sentence."""
    if isinstance(node, ast.Expr) and text_of(node.value):  # a docstring
        return
    others = []
    if called(node) in ("msg", "plural"):
        others += [each for each in ast.iter_child_nodes(node) if not text_of(each)]
        for template in filter(None, map(text_of, node.args)):
            yield from ((node.lineno, latex, True) for latex in template.split("$")[1::2])
    else:
        latex = flattened(node, others)
        is_typeset = called(node) in ("tex", "standard") or LOOKS_LIKE_LATEX.search(latex)
        if is_typeset and not re.search(r"\(\?|A-Z", latex):  # as a regular expression has
            yield node.lineno, latex, False
    for other in others:
        yield from latex_in(other)


@cache
def written():
    """Return the place and the LaTeX of each formula outside the table of standard ones."""
    return [
        (f"{path.relative_to(ROOT).as_posix()}:{line}", latex, in_sentence)
        for path in sorted(set(ROOT.rglob("*.py")) - {ROOT / "text" / "standard.py"})
        for line, latex, in_sentence in latex_in(ast.parse(path.read_text(encoding="utf-8")))
    ]


def cut(latex, separator):
    """Split outside all brackets. As with `re.split`, every second piece is a separator."""
    pieces, depth = [""], 0
    for token in re.findall(r"\\[A-Za-z]+|\\.|.", latex):
        depth += (token in "([{") - (token in ")]}")
        if depth == 0 and re.fullmatch(separator, token):
            pieces += [token, ""]
        else:
            pieces[-1] += token
    return [piece.strip() for piece in pieces]


def clauses(latex):
    return [clause for clause in cut(latex, PAUSE)[::2] if clause]
