"""Small problems that each teach one thing."""

from dataclasses import dataclass, field
from fractions import Fraction

import numpy as np

from dualsvm.core.model import Model
from dualsvm.core.points import Points
from dualsvm.text.messages import Message, msg

PLUS, MINUS = 1, -1


@dataclass(frozen=True)
class Example:
    title: Message
    lesson: Message
    points: Points
    model: Model = field(default_factory=Model)
    shows_z: bool = False  # the lesson is best seen with the X-space beside the Z-space


def clouds(count: int, seed: int = 0) -> Points:
    """Return separable points in tenths (in thousandths if they are many) around the origin."""
    rng = np.random.default_rng(seed)
    X = rng.uniform(-4, 4, (2 * count + 50, 2)).round(1 if count <= 500 else 3) + 0.0
    side = X @ [0.8, 0.6]
    kept = np.flatnonzero(np.abs(side) > 0.6)[:count]
    return Points(X[kept], np.where(side[kept] > 0, PLUS, MINUS))


LECTURE = Points.of([(0, 0, MINUS), (2, 2, MINUS), (2, 0, PLUS), (3, 0, PLUS)])
XOR = Points.of([(-1, -1, MINUS), (-1, 1, PLUS), (1, -1, PLUS), (1, 1, MINUS)])

RING = Points.of(
    [
        *((x, y, PLUS) for x, y in [(0, 0), (0.5, 0.5), (-0.5, 0)]),
        *((x, y, MINUS) for x, y in [(2, 0), (1.5, 2), (-1, 2), (-2.5, 0.5), (-1.5, -2), (1, -2)]),
    ]
)

EXAMPLES = {
    "lecture": Example(
        msg("The lecture's four points"),
        msg(
            r"Three [[support vector|support vectors]] hold the band. Point 4 has $\alpha_4 = 0$: "
            "move it, and nothing changes until it reaches the band."
        ),
        LECTURE,
    ),
    "two_points": Example(
        msg("Two points"),
        msg(
            "With one point in each class, the boundary is their perpendicular bisector, and "
            r"$\alpha_1 = \alpha_2$."
        ),
        Points.of([(1, 2, PLUS), (-1, -2, MINUS)]),
    ),
    "candidate": Example(
        msg("A candidate that is not a support vector"),
        msg(
            r"Point 3 lies on the edge of the band, so it is a [[candidate]]. Yet $\alpha_3 = 0$: "
            "the band would be the same without it."
        ),
        Points.of([(0, 0, MINUS), (2, 0, PLUS), (2, 5, PLUS)]),
    ),
    "many_alphas": Example(
        msg(r"Many optimal $\valpha$"),
        msg(
            "The top pair or the bottom pair could hold the band alone. "
            r"So $\w$ and $b$ are unique, but $\valpha$ is not."
        ),
        Points.of([(0, 0, MINUS), (0, 2, MINUS), (2, 0, PLUS), (2, 2, PLUS)]),
    ),
    "thin_margin": Example(
        msg(r"A thin margin and a large $\valpha$"),
        msg(
            r"Here $\sum_n \alpha_n = \w\T\w$, and the [[margin]] is $\Margin$. So the closer the "
            r"classes come, the larger $\valpha$ grows."
        ),
        Points.of([(0, 0, MINUS), (4, 4, MINUS), (2.5, 2, PLUS), (4, 0, PLUS)]),
    ),
    "fifty": Example(
        msg("Fifty points, of which few matter"),
        msg(r"Only the boxed points have $\alpha_n > 0$. Delete any other, and the band stays."),
        clouds(50),
    ),
    "xor": Example(
        msg("XOR: no line will do"),
        msg("The two diagonals cross, so no line can separate the classes."),
        XOR,
    ),
    "own_transform": Example(
        msg("A curve in X is a line in Z"),
        msg(
            r"The [[feature transform]] $\z = (x_1^2, x_2^2)$ turns this circle into a line. "
            "Drag a point in X, and watch it move in Z."
        ),
        Points.of(
            [
                *((x, y, PLUS) for x, y in [(-1, -1), (1, 0), (0, 1)]),
                *((x, y, MINUS) for x, y in [(2, 1), (-1, 2), (-2, -2), (1.5, -2.5), (-2.5, 0)]),
            ]
        ),
        Model("features", features=("x1^2", "x2^2")),
        shows_z=True,
    ),
    "xor_transform": Example(
        msg("XOR with a transform"),
        msg(
            r"One feature of $\z$ is a multiple of $x_1 x_2$, and it separates the classes. "
            "A flat boundary in Z is a curved one in X."
        ),
        XOR,
        Model("transform"),
        shows_z=True,
    ),
    "outlier": Example(
        msg("An outlier and a soft margin"),
        msg(
            "Point 7 lies among the other class. The [[soft margin]] lets it stay there at a "
            r"price, and $\alpha_7$ stops at $C$."
        ),
        Points.of(
            [
                *((x, y, MINUS) for x, y in [(0, 0), (0, 4), (-1, 3)]),
                *((x, y, PLUS) for x, y in [(4, 2), (5, 4), (5, 0), (-0.5, 1.5)]),
            ]
        ),
        Model(C=Fraction(1)),
    ),
    "ring": Example(
        msg("A ring and the RBF kernel"),
        msg(r"Here $\z$ has infinitely many features, yet the dual still has only $N$ variables."),
        RING,
        Model("rbf", gamma=Fraction(1, 4)),
    ),
}


def is_lecture(points: Points) -> bool:
    return np.array_equal(points.X, LECTURE.X) and np.array_equal(points.y, LECTURE.y)
