"""Points as text for a saved document, in chunks, so that a small edit changes little of it."""

import base64
import hashlib
from collections.abc import Mapping
from fractions import Fraction
from typing import Any

import numpy as np

from dualsvm.core.inputs import LARGEST
from dualsvm.core.points import MOST_CELLS, MOST_COLUMNS, MOST_ROWS, Points, read_scaling
from dualsvm.text.parsing import parse_number

CHUNK = 8192  # numbers
Chunks = dict[str, memoryview]  # each under its digest


def digest(content: bytes | memoryview) -> str:
    return hashlib.sha256(content).hexdigest()[:20]


def pack(points: Points) -> tuple[dict[str, Any], Chunks]:
    """Each row is its coordinates and then its label, as little-endian doubles.

    Where points have classes of their own, a label's size is 1 more than that class's index.
    """
    own_classes, codes = np.unique(
        [] if points.labels is None else points.labels.tolist(), return_inverse=True
    )
    last = points.y if points.labels is None else points.y * (1 + codes)
    numbers = np.column_stack([points.X, last]).astype("<f8", copy=False).ravel()
    parts = [numbers[start : start + CHUNK].data for start in range(0, len(numbers), CHUNK)]
    names = [digest(part) for part in parts]
    cells = points.X.ravel().tolist() if points.X.dtype == object else []
    packed = {
        "d": points.d,
        "chunks": names,
        "fractions": {str(at): str(x) for at, x in enumerate(cells) if isinstance(x, Fraction)},
        "names": points.feature_names,
        "classes": points.class_names,
        "own_classes": own_classes.tolist(),
    }
    if points.scaling:
        packed["scaling"] = points.scaling
    return packed, dict(zip(names, parts, strict=True))


def as_text(chunks: Chunks) -> dict[str, str]:
    return {name: base64.b64encode(part).decode() for name, part in chunks.items()}


def unpack(packed: Mapping[str, Any], chunks: Mapping[str, str]) -> Points:
    """Raises a `LookupError`, `TypeError` or `ValueError` if the text is damaged."""
    d, names, (minus, plus) = packed["d"], tuple(packed["names"]), packed["classes"]
    if not 1 <= d <= MOST_COLUMNS or len(packed["chunks"]) > 2 * MOST_CELLS / CHUNK:
        raise ValueError("too large")
    parts = [base64.b64decode(chunks[name]) for name in packed["chunks"]]
    if list(map(digest, parts)) != packed["chunks"] or any(len(p) > 8 * CHUNK for p in parts):
        raise ValueError("a chunk has changed")
    table = np.frombuffer(b"".join(parts), "<f8").reshape(-1, d + 1)
    X, y = table[:, :-1].astype(object if packed["fractions"] else float, "C"), table[:, -1]
    for at, text in packed["fractions"].items():
        X.flat[int(at)] = parse_number(text)
    own_classes = np.array([str(name) for name in packed["own_classes"]], dtype=object)
    is_label = np.isin(np.abs(y), 1 + np.arange(len(own_classes) or 1))
    if not ((np.abs(X) <= LARGEST).all() and is_label.all() and len(y) <= MOST_ROWS):
        raise ValueError("not points")
    if len(names) not in (0, d) or not all(isinstance(n, str) for n in (*names, minus, plus)):
        raise ValueError("not names")
    labels = own_classes[np.abs(y).astype(int) - 1] if len(own_classes) else None
    scaling = read_scaling(packed.get("scaling", ()), d)
    return Points(X, np.sign(y).astype(int), names, (minus, plus), labels, scaling=scaling)
