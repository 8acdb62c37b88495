"""Solve a caller's problem, check an answer to it, or work it by hand."""

from copy import copy
from functools import partial
from numbers import Real
from typing import Any

from dualsvm.api.display import Working
from dualsvm.api.solution import Solution
from dualsvm.api.training import TrainingSet
from dualsvm.api.verdict import Verdict
from dualsvm.arithmetic import AnyNumber
from dualsvm.core.inputs import make_problem
from dualsvm.core.kernels import Kernel
from dualsvm.errors import InputError, NotSeparable
from dualsvm.solvers.clock import Clock
from dualsvm.solvers.limited import solve_within
from dualsvm.solvers.solve import METHODS, solve_problem
from dualsvm.text.messages import msg


def solve(
    X: Any,
    y: Any,
    method: str = "auto",
    *,
    kernel: Kernel | None = None,
    C: AnyNumber | None = None,
    time_limit: float | None = None,
) -> Solution:
    """Solve the SVM, and prove the answer.

    Parameters
    ----------
    X : array-like of shape (N, d), or (N,) for points on a line
        A float means the decimal that it prints as. A `Fraction` is exact.
    y : array-like of shape (N,)
        Any two labels. The one that sorts last is +1, except that "+" and "o" are +1 against
        "-" and "x".
    method : {"auto", "primal", "dual", "special"}, default "auto"
        Who makes the first guess: cvxopt on either form, or the special solver. Every method
        gives the same answer.
    kernel : Polynomial, RBF, Transform, Features or None, default None
        None is the linear SVM.
    C : positive number or None, default None
        The price of slack. None is the hard margin.
    time_limit : positive number or None, default None
        In seconds.

    Returns
    -------
    Solution
        With `alpha` of shape (N,), `w` of shape (d̃,) or None under a kernel, `b`, `margin` and
        `support`.

    Raises
    ------
    InputError
        If an argument is not usable. The message names the cause.
    NotSeparable
        If the hard margin has no solution. Its `witness` is the proof.
    DualSvmError
        If no answer could be proved, or none within `time_limit`.
    """
    if not isinstance(method, str) or method not in METHODS:
        raise InputError(
            msg(
                "method must be one of %(methods)s, not %(given)s.",
                methods=", ".join(METHODS),
                given=repr(method),
            )
        )
    clock = read_time_limit(time_limit)
    training = TrainingSet.read(X, y, kernel, C)
    solver = solve_problem if time_limit is None else solve_within
    try:
        return Solution.of(solver(training.problem, method, clock), training)
    except NotSeparable as error:
        error.plot = partial(training.plot, copy(error))  # a copy, so that it can be pickled
        raise


def check(
    X: Any,
    y: Any,
    *,
    alpha: Any = None,
    w: Any = None,
    b: Any = None,
    kernel: Kernel | None = None,
    C: AnyNumber | None = None,
) -> Verdict:
    """Say whether α, or w and b, solve this problem and, if they do not, why not.

    An answer may be text such as "1/2, 1/2, 1, 0", numbers, or what cvxopt or SVC returned. The
    same digits get the same verdict in every form. Whole numbers and fractions must be exact. A
    decimal may be rounded to two significant digits or more, or be as rough as a solver leaves it.

    Parameters
    ----------
    X, y, kernel, C : as for `solve`
        The problem.
    alpha : str or array-like of shape (N,), optional
        Any optimal α is right.
    w : str or array-like of shape (d̃,), optional
        It goes with `b`. Under a kernel, leave it out.
    b : str or number, optional

    Returns
    -------
    Verdict
        True if all that was given is right.

    Raises
    ------
    InputError
        If the problem is not usable, or the answer is missing, unreadable or of the wrong length.
    NotSeparable, DualSvmError
        As for `solve`.
    """
    return solve(X, y, kernel=kernel, C=C).check(alpha=alpha, w=w, b=b)


def by_hand(
    X: Any,
    y: Any,
    method: str = "guess",
    *,
    kernel: Kernel | None = None,
    C: AnyNumber | None = None,
) -> Working:
    """Work a small problem in fractions, as on an exam paper.

    Parameters
    ----------
    X, y, kernel, C : as for `solve`
        The problem. Of more than eight points, those that decide the answer are
        taken. Q_D must hold fractions, though the features may hold roots, as `sqrt(2)*x1` does.
    method : {"guess", "direct"}, default "guess"
        Guess the support vectors, or minimise the dual directly.

    Returns
    -------
    Working
        A notebook typesets it, `str` gives it as text, and `latex` as the body of a document.
        For inseparable points it ends in a proof that there is no solution.

    Raises
    ------
    InputError
        If an argument is not usable, more than eight points decide the answer, or Q_D does not
        hold short fractions, as under `RBF`.
    """
    from dualsvm.lessons.by_hand.write_up import worked_by_hand

    return Working(tuple(worked_by_hand(make_problem(X, y, kernel, C), method=method)))


def read_time_limit(seconds: Any) -> Clock:
    if seconds is None:
        return Clock()
    if not isinstance(seconds, Real) or not float(seconds) > 0:
        raise InputError(
            msg("time_limit must be a positive number of seconds: %(given)s.", given=repr(seconds))
        )
    return Clock(float(seconds))
