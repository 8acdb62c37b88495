"""An active-set method for the dual, in floats or in rationals.

    minimise ½αᵀQ_Dα − 1ᵀα   subject to   yᵀα = 0,  0 ≤ αₙ ≤ C

It keeps a set of free points that are affinely independent in z, puts them exactly on the fat
boundary, and then frees the point that most breaks its KKT condition (Scheinberg, "An efficient
implementation of an active set method for SVMs", 2006). From a good guess it needs no pivot at
all. In rationals it always ends, at the optimum or at a witness.
"""

import math
from dataclasses import dataclass
from typing import Literal

import numpy as np
from scipy.linalg import lapack

from dualsvm.arithmetic import Array, Indices, Number, Numbers, is_exact, like, zeros_like
from dualsvm.core.tolerances import EPSILON, ROUNDING, TINY, VIOLATION
from dualsvm.solvers.clock import Clock
from dualsvm.solvers.linear_algebra import echelon
from dualsvm.solvers.spaces import Features, Gram, Subproblem
from dualsvm.solvers.violations import balanced, swamped, violations

REFINEMENTS = 8
CHOLESKY_CONDITION = 1e4  # beyond this, factor the features themselves and not their products


@dataclass(frozen=True, eq=False)
class Vertex:
    """Where the pivots ended. If unbounded, α is the direction of a witness."""

    alpha: Array
    weights: Array
    b: Number
    free: Indices
    condition: float  # how much the free points magnify a rounding error
    status: Literal["optimal", "unbounded", "stuck"]


class Face:
    """The equations that level the scores of the free points, relative to the first of them."""

    def __init__(
        self, space: Features | Gram, free: Indices, exact: bool, strict: bool = True
    ) -> None:
        """Keep the independent points. Unless `strict`, nearly dependent ones may go too."""
        self.space, self.exact, self.condition = space, exact, 1.0
        if len(free) == 1:
            self.free = free
            return
        if isinstance(space, Gram) and not exact:  # differences from a long z would drown the rest
            free, shortest = free.copy(), int(space.lengths2[free].argmin())
            free[[0, shortest]] = free[[shortest, 0]]
        if exact:
            G = _relative(space.block(free))
            kept = np.array(echelon(G)[1], dtype=int)
            self.matrix = G[kept][:, kept]
        else:
            kept = self._factor(free, strict)
        self.free = np.concatenate([free[:1], free[1:][kept]])

    def _factor(self, free: Indices, strict: bool) -> Indices:
        """Keep R with RᵀR = G, on as many of the points as are independent."""
        K = self.space.block(free)
        scale, G = float(K.diagonal().max()), _relative(K)
        lengths = None
        if isinstance(self.space, Gram) and scale > 2 * K[0, 0]:  # judge each z by its own length
            lengths, scale = np.sqrt(K.diagonal()[1:] + TINY), 1.0
            G /= lengths
            G /= lengths[:, None]
        R, order, rank, _ = lapack.dpstrf(G.T, tol=ROUNDING * scale, overwrite_a=True)
        complete = rank == len(G) or (rank > 0 and not strict)
        sound = complete and R[rank - 1, rank - 1] * CHOLESKY_CONDITION > math.sqrt(scale)
        if isinstance(self.space, Features) and not sound:
            differences = self.space.Z[free[1:]] - self.space.Z[free[0]]
            R, order, *_ = lapack.dgeqp3(differences.T)
            rank = np.count_nonzero(np.abs(R.diagonal()) > 16 * ROUNDING * math.sqrt(scale))
        self.matrix = np.asfortranarray(R[:rank, :rank])
        if rank:
            self.condition = math.sqrt(scale) / abs(self.matrix[-1, -1])
            if isinstance(self.space, Gram):
                self.condition **= 2
        if lengths is not None:
            self.matrix *= lengths[order[:rank] - 1]
        return order[:rank] - 1

    def level(self, beta: Array, base: Numbers, targets: Array) -> tuple[Array, Array, Array]:
        """Change β on the free points, keeping its sum, until score − target is equal on all.

        Return β, its weights (added to `base`) and every score.
        """
        beta, space, free = beta.copy(), self.space, self.free
        weights, gaps = base + space.lift(beta), targets[1:] - targets[0]
        scores, previous = space.scores(weights), math.inf
        for _ in range(1 if self.exact else REFINEMENTS):
            missing = gaps - (scores[free[1:]] - scores[free[0]])
            rounding = 0 if self.exact else 32 * EPSILON * min(1, np.abs(scores[free]).max())
            if not (np.abs(missing) > rounding).any():
                break
            if self.exact:
                x = echelon(np.column_stack([self.matrix, missing]))[0][:, -1]
            else:
                x = lapack.dpotrs(self.matrix, missing)[0]
                size = math.sqrt(abs(x @ missing))  # the length of the change in w
                if size > previous / 2:
                    break
                previous = size
            change = zeros_like(beta, len(beta))
            change[free[0]], change[free[1:]] = -x.sum(), x
            beta += change
            weights = weights + space.lift(change)
            scores = space.scores(weights)
        return beta, weights, scores


def _relative(K: Array) -> Array:
    """Return the products of zₙ − z₀ for n > 0, given those of zₙ."""
    G = K[1:, 1:] - K[1:, :1]
    G -= K[:1, 1:] - K[0, 0]
    return G


def pivot(subproblem: Subproblem, guess: Array, clock: Clock) -> Vertex:
    """Solve from any guess with 0 ≤ α ≤ C. Floats may stop short, so a check must follow."""
    y, C, exact = subproblem.y, subproblem.C, is_exact(subproblem.y)
    alpha, face = _start(subproblem, guess)
    if not exact and isinstance(subproblem.space, Gram):
        weights = subproblem.base + subproblem.space.lift(alpha * y)
        if _hopeless(subproblem, alpha, y * weights):
            return Vertex(alpha, weights, 0, face.free, face.condition, "stuck")
    stalled = False
    for _ in range(10**9 if exact else 200 + 20 * len(y)):
        clock.tick()
        free = face.free
        beta = alpha * y
        beta[free[0]] += subproblem.total - beta.sum()
        beta, weights, scores = face.level(beta, subproblem.base, y[free])
        b = y[free[0]] - scores[free[0]]
        change = beta * y - alpha
        step, blocker = _room(alpha, change, np.sort(free), C)
        if step < 1 and len(free) > 1:
            alpha = _move(alpha, step, change, blocker, C)
            face = Face(subproblem.space, free[free != blocker], exact)
            continue
        alpha = alpha + change if exact else np.clip(alpha + change, 0, C)

        margins = y * (scores + b)
        amounts = violations(alpha, margins, C)
        amounts[free] = 0
        violators = (amounts > (0 if exact else noise(subproblem, alpha, weights))).nonzero()[0]
        if len(violators) == 0:
            return Vertex(alpha, weights, b, free, face.condition, "optimal")
        if _hopeless(subproblem, alpha, margins):
            return Vertex(alpha, weights, b, free, face.condition, "stuck")
        # A point that holds weight but is not free is the likeliest to complete a witness.
        if not stalled and math.inf == C and alpha[violators].any():
            violators = violators[alpha[violators] != 0]
        # After a step of length 0, Bland's rule of the least index prevents a cycle.
        entering = violators[0] if stalled else violators[np.argmax(amounts[violators])]

        change, curvature = _direction(
            subproblem, face, entering, 1 if margins[entering] < 1 else -1
        )
        free = np.append(free, entering)
        step, blocker = _room(alpha, change, np.sort(free), C)
        if curvature > 0 and amounts[entering] / curvature < step:
            alpha, stalled = alpha + amounts[entering] / curvature * change, False
        elif step == math.inf:
            return Vertex(change, weights, b, free, face.condition, "unbounded")
        else:
            alpha, stalled = _move(alpha, step, change, blocker, C), step == 0
            free = free[free != blocker]
        face = Face(subproblem.space, free, exact)
    return Vertex(alpha, weights, b, face.free, face.condition, "stuck")


def _start(subproblem: Subproblem, guess: Array) -> tuple[Array, Face]:
    """Balance a guess, and free as many of its inner points as are independent."""
    y, C, exact = subproblem.y, subproblem.C, is_exact(subproblem.y)
    alpha = balanced(guess.copy(), y, subproblem.total, C)
    inner = ((alpha > 0) & (alpha < C)).nonzero()[0]
    inner = inner[np.argsort(-alpha[inner], kind="stable")]
    # Among thousands of ties a few points are enough, and their block stays small.
    tried = inner[: int(min(len(inner), 4 * subproblem.space.dimension + 4))]
    face = Face(subproblem.space, tried if len(tried) else np.array([alpha.argmax()]), exact, False)
    if math.inf == C and len(inner) > len(face.free) + 1:  # one more may make a witness
        alpha[np.setdiff1d(inner, face.free, assume_unique=True)] = like(alpha, 0)
        alpha = balanced(alpha, y, subproblem.total, C)
    return alpha, face


def _direction(
    subproblem: Subproblem, face: Face, entering: int, sign: int
) -> tuple[Array, Number]:
    """Return the change in α per unit of the entering αₙ that keeps the free points level.

    Also return the objective's curvature along it, which is 0 if the point depends on them.
    """
    space, y = subproblem.space, subproblem.y
    beta = zeros_like(y, len(y))
    beta[entering], beta[face.free[0]] = sign * y[entering], -sign * y[entering]
    beta, weights, _ = face.level(beta, 0, zeros_like(y, len(face.free)))
    curvature = space.norm2(beta, weights)
    if not face.exact:
        reach2 = (np.abs(beta) @ np.sqrt(space.lengths2)) ** 2
        rounding = reach2 * (ROUNDING if isinstance(space, Gram) else (16 * ROUNDING) ** 2)
        if curvature <= rounding or len(face.free) > space.dimension:
            curvature = 0
            beta[np.abs(beta) <= 16 * ROUNDING * np.abs(beta).max()] = 0
    return beta * y, curvature


def _room(alpha: Array, change: Array, rows: Indices, C: Numbers) -> tuple[Number, int]:
    """Return the longest step that keeps 0 ≤ α ≤ C, and the first point that stops it."""
    rows = rows[change[rows] != 0]
    if len(rows) == 0:
        return math.inf, -1
    steps = np.where(change[rows] < 0, -alpha[rows], C - alpha[rows]) / change[rows]
    first = np.argmin(steps)
    return steps[first], rows[first]


def _move(alpha: Array, step: Number, change: Array, blocker: int, C: Numbers) -> Array:
    moved = alpha + step * change
    moved[blocker] = like(alpha, 0) if change[blocker] < 0 else C
    return moved if is_exact(moved) else np.clip(moved, 0, C)


def _hopeless(subproblem: Subproblem, alpha: Array, margins: Array) -> bool:
    if is_exact(alpha) or isinstance(subproblem.space, Features):
        return False
    return swamped(alpha, margins, subproblem.space.lengths2.min())


def noise(
    subproblem: Subproblem, alpha: Array, weights: Array, lengths2: Array | None = None
) -> Number:
    """Return the violation that rounding alone could explain.

    Under a kernel it differs by point: the subproblem's own, or those with these zᵀz.
    """
    space = subproblem.space
    if isinstance(space, Gram):
        lengths = np.sqrt(np.abs(space.lengths2))
        reach = lengths if lengths2 is None else np.sqrt(lengths2)
        return VIOLATION + EPSILON * (lengths @ alpha) * (reach + lengths.min())
    return VIOLATION + ROUNDING * math.sqrt(space.lengths2.max() * (weights @ weights))
