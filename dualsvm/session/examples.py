"""Small problems that each teach one thing."""

from dataclasses import dataclass, field
from fractions import Fraction

import numpy as np

from dualsvm.core.model import Model
from dualsvm.core.points import Points

PLUS, MINUS = 1, -1


@dataclass(frozen=True)
class Example:
    lesson: str
    points: Points
    model: Model = field(default_factory=Model)


def clouds(count: int, seed: int = 0) -> Points:
    """Return separable points in tenths (in thousandths if they are many) around the origin."""
    rng = np.random.default_rng(seed)
    X = rng.uniform(-4, 4, (2 * count + 50, 2)).round(1 if count <= 500 else 3) + 0.0
    side = X @ [0.8, 0.6]
    kept = np.flatnonzero(np.abs(side) > 0.6)[:count]
    return Points(X[kept], np.where(side[kept] > 0, PLUS, MINUS))


LECTURE = Points.of([(0, 0, MINUS), (2, 2, MINUS), (2, 0, PLUS), (3, 0, PLUS)])
XOR = Points.of([(-1, -1, MINUS), (-1, 1, PLUS), (1, -1, PLUS), (1, 1, MINUS)])

# The α that the lecture tries on its four points.
LECTURE_ALPHAS = [
    tuple(map(Fraction, text.split()))
    for text in ("0 0 0 0", "1/4 1/4 1/2 0", "1/2 1/2 1/2 1/2", "1/2 1/2 1 0", "1 1 2 0", "1 0 0 0")
]

EXAMPLES = {
    "The lecture's four points": Example(
        "Three support vectors hold the band. Point 4 has α = 0: move it and nothing changes.",
        LECTURE,
    ),
    "Two points": Example(
        "With one point a class, the boundary is their perpendicular bisector, and α₁ = α₂.",
        Points.of([(1, 2, PLUS), (-1, -2, MINUS)]),
    ),
    "A candidate that is no support vector": Example(
        "Point 3 lies on the fat boundary, yet its α is 0: the band would be the same without it.",
        Points.of([(0, 0, MINUS), (2, 0, PLUS), (2, 5, PLUS)]),
    ),
    "Many optimal α": Example(
        "The top pair or the bottom pair could hold the band alone. w and b are unique; α is not.",
        Points.of([(0, 0, MINUS), (0, 2, MINUS), (2, 0, PLUS), (2, 2, PLUS)]),
    ),
    "A thin margin, and a large α": Example(
        "Σ αₙ = 1/margin², so the closer the classes come, the larger α grows.",
        Points.of([(0, 0, MINUS), (4, 4, MINUS), (2.5, 2, PLUS), (4, 0, PLUS)]),
    ),
    "Fifty points, few that matter": Example(
        "Only the boxed points have α > 0. Delete any other and the band stays.", clouds(50)
    ),
    "XOR: no line will do": Example(
        "The two diagonals cross, so no line can separate the classes.", XOR
    ),
    "XOR with a transform": Example(
        "In z there is a feature x₁x₂, and a flat boundary there is a curved one here.",
        XOR,
        Model("transform"),
    ),
    "An outlier and a soft margin": Example(
        "Point 7 is among the wrong class. With C = 1 it pays for its slack, and its α stops at C.",
        Points.of(
            [
                *((x, y, MINUS) for x, y in [(0, 0), (0, 4), (-1, 3)]),
                *((x, y, PLUS) for x, y in [(4, 2), (5, 4), (5, 0), (-0.5, 1.5)]),
            ]
        ),
        Model(C=Fraction(1)),
    ),
    "A ring and the RBF kernel": Example(
        "d̃ is infinite here, yet the dual still has only N variables.",
        Points.of(
            [
                *((x, y, PLUS) for x, y in [(0, 0), (0.5, 0.5), (-0.5, 0)]),
                *((x, y, MINUS) for x, y in [(2, 0), (1.5, 2), (-1, 2), (-2.5, 0.5), (-1.5, -2)]),
                (1, -2, MINUS),
            ]
        ),
        Model("rbf", gamma=Fraction(1, 4)),
    ),
}


def is_lecture(points: Points) -> bool:
    return np.array_equal(points.X, LECTURE.X) and np.array_equal(points.y, LECTURE.y)
