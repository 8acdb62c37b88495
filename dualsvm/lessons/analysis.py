"""One set of points under one model, and all that has been worked out about it."""

import math
import threading
from collections.abc import Callable, Hashable
from concurrent.futures import Future, wait
from contextvars import ContextVar
from typing import Any, TypeVar

import numpy as np

from dualsvm.arithmetic import Array, Indices, Number, array_like, zeros_like
from dualsvm.caching import cached_property
from dualsvm.core.inputs import make_problem
from dualsvm.core.model import Model
from dualsvm.core.points import Points
from dualsvm.core.problem import Problem
from dualsvm.core.solution import Solution, roles_of
from dualsvm.core.tolerances import ACCEPTED
from dualsvm.errors import Busy, DualSvmError, NotSeparable, TimeLimitReached
from dualsvm.lessons import background
from dualsvm.solvers.clock import Clock
from dualsvm.solvers.limited import solve_if_brief, solve_within, work_on
from dualsvm.solvers.solve import METHODS
from dualsvm.text.messages import Message, msg

TIME_LIMIT = 20  # seconds
MOST_FOR_CVXOPT = 100  # points or features; beyond this its two solves would slow a drag
MOST_UNDER_A_KERNEL = 1_000
MOST_KEPT = 16

# Hears a long solve's seconds, and may stop it by raising.
WATCHER: ContextVar[Callable[[float], None] | None] = ContextVar("watcher", default=None)

T = TypeVar("T")


class Analysis:
    def __init__(self, points: Points, model: Model) -> None:
        self.points, self.model = points, model
        self._outcomes: dict[str, Solution | DualSvmError] = {}
        self._slow: dict[str, Future[Solution]] = {}
        self._solving = threading.Lock()
        self._kept: dict[Hashable, Any] = {}

    @cached_property
    def _checked(self) -> Problem | DualSvmError:
        y = self.points.y
        if len(y) == 0:
            return DualSvmError(
                msg("There are no points yet. Place a ○ and a ×, or choose an example.")
            )
        if abs(y.sum()) == len(y):
            have, need = ("○", "×") if y[0] > 0 else ("×", "○")
            return DualSvmError(
                msg(
                    "Every point is a %(have)s. Add a %(need)s, since an SVM needs two classes.",
                    have=have,
                    need=need,
                )
            )
        try:
            return make_problem(self.points.X, y, self.model.kernel, self.model.C)
        except DualSvmError as error:
            return error

    @property
    def has_problem(self) -> bool:
        return isinstance(self._checked, Problem)

    @property
    def floats(self) -> Problem:
        """The problem in floats. Raises the reason if the points do not make one."""
        if isinstance(self._checked, DualSvmError):
            raise self._checked.with_traceback(None)
        return self._checked

    @property
    def problem(self) -> Problem:
        """The problem in fractions where it is small, or else in floats."""
        return self.floats.best

    @property
    def is_large(self) -> bool:
        """Whether both boards take their answer from the special solver."""
        features = self.model.kernel.dimension(self.points.d) if self.model.kernel.explicit else 0
        return max(len(self.points), features) > MOST_FOR_CVXOPT

    def method(self, view: str) -> str:
        """Return the method behind the primal or the dual view."""
        if self.is_large:
            return "special"
        return view if self.model.kernel.explicit else "dual"

    def clock(self) -> Clock:
        """Start the time limit of some work on these points."""
        return Clock(TIME_LIMIT, WATCHER.get())

    def outcome(self, view: str = "dual") -> Solution | DualSvmError:
        method = self.method(view)
        with self._solving:
            if method not in self._outcomes:
                try:
                    self._outcomes[method] = self._solve(method)
                except Busy:
                    raise
                except DualSvmError as error:
                    self._outcomes[method] = error.with_traceback(None)
                    if isinstance(error, TimeLimitReached):  # the other form would double the wait
                        self._outcomes = dict.fromkeys(METHODS, error) | self._outcomes
        return self._outcomes[method]

    def _solve(self, method: str) -> Solution:
        if method not in self._slow:
            clock = self.clock()
            if solution := solve_if_brief(self.floats, method, clock):
                return solution
            self._slow[method] = background.start(self.floats, method, clock, self)
        if not wait([self._slow[method]], background.PATIENCE.get()).done:
            raise background.Unfinished(self)
        return self._slow.pop(method).result()

    @property
    def is_solving(self) -> bool:
        return not all(future.done() for future in self._slow.values())

    @property
    def has_timed_out(self) -> bool:
        errors = [future.exception() for future in self._slow.values() if future.done()]
        return TimeLimitReached in map(type, [*errors, *self._outcomes.values()])

    def standing_in(self, outcome: DualSvmError) -> "Analysis":
        """Return an analysis of the same problem that gives this outcome, and solves nothing."""
        twin = Analysis(self.points, self.model)
        twin._outcomes = dict.fromkeys(METHODS, outcome) | self._outcomes
        return twin

    @property
    def optimal_value(self) -> Number | None:
        return self.solution.certificate.primal_value if self.solution else None

    @property
    def solution(self) -> Solution | None:
        outcome = self.outcome()
        return outcome if isinstance(outcome, Solution) else None

    def require_solution(self, view: str = "dual") -> Solution:
        outcome = self.outcome(view)
        if isinstance(outcome, DualSvmError):
            raise outcome.with_traceback(None)
        return outcome

    @property
    def allows_quick_lessons(self) -> bool:
        return self.floats.N <= MOST_UNDER_A_KERNEL or self.floats.kernel.explicit

    def require_quick_lessons(self) -> None:
        """Refuse a lesson that would take seconds at each move of a slider."""
        if not self.allows_quick_lessons:
            raise DualSvmError(
                msg(
                    "Under a kernel this view takes up to %(most)s points, "
                    "since each move costs $N^2$ kernel values.",
                    most=MOST_UNDER_A_KERNEL,
                )
            )

    @cached_property
    def witness(self) -> Array | None:
        """The α that proves the points inseparable, in the arithmetic of `problem`."""
        outcome = self.outcome()
        if not isinstance(outcome, NotSeparable):
            return None
        return array_like(self.problem.X, outcome.weights)

    @cached_property
    def optimum(self) -> Array:
        """The optimal α in the arithmetic of `problem`, or zeros if there is none."""
        if self.solution is None:
            return zeros_like(self.problem.X, self.problem.N)
        return array_like(self.problem.X, self.solution.multipliers)

    @cached_property
    def roles(self) -> Array:
        return roles_of(len(self.points), self.solution)

    @property
    def role_names(self) -> tuple[Message, ...]:
        free = msg("free support vector") if self.model.C else msg("support vector")
        return free, msg("bounded support vector"), msg("candidate"), msg("other")

    def by_importance(self, most: int, skip: int = 0, spread: bool = False) -> Indices:
        """Return some points to list: all in order if they fit, or else the support vectors first.

        With `spread`, too many of those are sampled evenly, since files are often sorted by class.
        """
        count = len(self.points)
        if count <= most:
            return np.arange(count)
        rank = np.array([0, 2, 1, 3], dtype=np.int8)[self.roles]
        if self.has_problem and self.witness is not None:
            rank = (self.witness == 0).astype(np.int8)
        order, leading = np.argsort(rank, kind="stable"), np.count_nonzero(rank == 0)
        if spread and leading > most:
            return order[np.linspace(0, leading - 1, most).astype(int)]
        return order[skip : skip + most]

    def solve(self, problem: Problem) -> Solution:
        """Solve a problem that is made from these points, such as a part of them."""
        return solve_within(problem, "auto", self.clock())

    def run(self, work: Callable[..., T], *args: Any) -> T:
        """Return `work(floats, *args, clock)`, from a worker unless it is quick."""
        return work_on(self.floats, work, *args, clock=self.clock(), method="dual")

    def keep(self, key: Hashable, work: Callable[[], T]) -> T:
        """Do some work on these points once, however often it is shown."""
        if key not in self._kept:
            if len(self._kept) >= MOST_KEPT:
                del self._kept[next(iter(self._kept))]
            try:
                self._kept[key] = work(), None
            except Busy:
                raise
            except DualSvmError as error:  # or each frame would wait for the time limit again
                self._kept[key] = None, error
        result, failure = self._kept[key]
        if failure:
            raise failure.with_traceback(None)
        return result

    def is_at_optimum(self, bound: Number) -> bool:
        """Say whether an upper or a lower bound equals the optimum, as far as floats can tell."""
        optimum = self.optimal_value
        if optimum is None or math.isinf(bound):
            return False
        if isinstance(bound, float) or isinstance(optimum, float):
            return abs(float(bound) - float(optimum)) <= ACCEPTED * float(optimum)
        return bool(bound == optimum)
