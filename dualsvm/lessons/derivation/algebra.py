"""The derivation, line by line: each line in symbols, with its reason.

`lines_of(5)` needs no points. `line.in_numbers(numbers)` writes a line with the learner's own.
"""

from collections.abc import Callable
from dataclasses import dataclass

from dualsvm.lessons.derivation import in_numbers
from dualsvm.lessons.derivation.in_numbers import Numbers, Shown
from dualsvm.text.formulas import Formula
from dualsvm.text.messages import Message, msg, paragraph
from dualsvm.text.standard import standard
from dualsvm.working.conditions import alpha_range


@dataclass(frozen=True)
class Line:
    symbols: Formula  # with what changed since the line before highlighted
    reason: Message
    in_numbers: Callable[[Numbers], Shown]

    @property
    def name(self) -> str:
        return self.in_numbers.__name__


def lines_of(step: int, soft: bool = False, kernel: bool = False) -> list[Line]:
    """Return the lines of a step, from 1 to 7. `kernel` says that z is never formed."""
    steps = (_primal, _lagrangian, _swap, _remove_b, _remove_w, _dual_qp, _recover)
    lines = steps[step - 1](soft)
    return lines if kernel else [line for line in lines if line not in _KERNEL_LINES]


def _line(latex: str, reason: Message, numbers: Callable[[Numbers], Shown]) -> Line:
    r"""Make a line, in which `\new{...}` marks what changed."""
    return Line(standard(latex.replace(r"\new", r"\class{changed}")), reason, numbers)


_ALPHA = r"\alpha_n"
_NORM2 = r"\left\| \Combination \right\|^2"
_WITHOUT_B = r"\L = \Objective + \sum_n \alpha_n (1 - y_n \w\T\z_n)"
_MIN = r"\min_{b, \w}"


def _max(soft: bool, name: str = r"\valpha") -> str:
    return rf"\max_{{{alpha_range(soft, name)}}}"


def _primal(soft: bool) -> list[Line]:
    band = msg(
        r"The weights $\w$ and the bias $b$ give each point a score, $\w\T\z_n + b$. The grey "
        "band, or [[fat boundary]], holds the scores from $-1$ to $+1$. The label $y_n$ is $+1$ "
        "for a ○ and $-1$ for a ×."
    )
    width = _line(
        r"\frac{1}{\|\w\|} = \frac{1}{\sqrt{\w\T\w}}",
        msg(
            "The [[margin]] is the distance from the middle of the band to an edge. The score "
            r"changes by 1 on the way, and by $\|\w\|$ for each unit of distance. So a shorter "
            r"$\w$ gives a wider band."
        ),
        in_numbers.margin,
    )
    if soft:
        return [
            _line(
                r"\SoftConstraint",
                paragraph(
                    band,
                    msg(
                        r"Each point should stay on its own side of the band. The [[slack]] "
                        r"$\xi_n$ is how far it is allowed to fall short."
                    ),
                ),
                in_numbers.constraints,
            ),
            width,
            _line(
                r"\min_{b, \w, \vxi} \new{\Objective} + \new{C \sum_n \xi_n}",
                msg(
                    r"So we minimise $\w\T\w$, and pay $C$ for each unit of slack. With the "
                    "constraints above, this is the [[primal problem]]."
                ),
                in_numbers.primal_objective,
            ),
        ]
    return [
        _line(
            r"\Constraint",
            paragraph(
                band,
                msg(
                    "Each point must stay on its own side of the band. That is one "
                    "[[constraint]] for each point."
                ),
            ),
            in_numbers.constraints,
        ),
        width,
        _line(
            rf"{_MIN} \new{{\Objective}}",
            msg(
                r"So we minimise $\w\T\w$; the $\half$ only makes the derivative tidy. With the "
                "constraints above, this is the [[primal problem]]."
            ),
            in_numbers.primal_objective,
        ),
    ]


def _lagrangian(soft: bool) -> list[Line]:
    definition = _line(
        r"\L(b, \w, \valpha) = \Objective + \sum_n \new{\alpha_n} (\Bracket)",
        msg(
            r"Give each point's bracket a price $\alpha_n \ge 0$, its [[Lagrange multiplier]], "
            r"and add them all to $\Objective$. The result is the [[Lagrangian]]."
        ),
        in_numbers.lagrangian,
    )
    game = rf"\text{{SVM}} \equiv \new{{{_MIN}}} {_max(soft)} \L"
    if soft:
        return [
            _line(
                r"\xi_n = \max(0, \new{\Bracket})",
                msg(
                    "Slack has a price, so each point takes only what it needs. We call "
                    r"$\Bracket$ the point's bracket. It is positive if the point falls short."
                ),
                in_numbers.least_slack,
            ),
            definition,
            _line(
                rf"{_max(soft, _ALPHA)} \alpha_n (\Bracket) = \new{{C \xi_n}}",
                msg(
                    r"Let $\alpha_n$ make its term as large as it can, without passing $C$. It "
                    "takes $C$ if the bracket is positive. Otherwise the term is at best 0."
                ),
                in_numbers.reply_up_to_C,
            ),
            _line(
                rf"{_max(soft)} \L = \Objective + \new{{C \sum_n \xi_n}}",
                msg("Add up the terms. This is the primal's objective."),
                in_numbers.best_reply,
            ),
            _line(
                game,
                msg(r"Minimising it is the SVM, and $(b, \w)$ now has no constraints."),
                in_numbers.min_max,
            ),
        ]
    return [
        _line(
            r"\new{\Bracket} \le 0",
            msg(
                "Move everything in a constraint to one side, and call that side its bracket. "
                "A broken constraint now has a positive bracket."
            ),
            in_numbers.brackets,
        ),
        definition,
        _line(
            rf"\max_n (\Bracket) > 0 \;\Rightarrow\; {_max(soft)} \L = \new{{\infty}}",
            msg(
                r"Suppose $(b, \w)$ breaks a constraint. The largest bracket is positive, so its "
                r"$\alpha_n$ can raise $\L$ for ever."
            ),
            in_numbers.broken,
        ),
        _line(
            rf"\max_n (\Bracket) \le 0 \;\Rightarrow\; {_max(soft)} \L = \new{{\Objective}}",
            msg(
                r"Suppose instead that $(b, \w)$ breaks none. No bracket is positive, so each "
                "term of the sum is at best 0."
            ),
            in_numbers.best_reply,
        ),
        _line(
            game,
            msg(
                r"A minimum avoids $\infty$ if it can, so it picks the best $(b, \w)$ that "
                "breaks nothing. The constraints are now hidden in the max."
            ),
            in_numbers.min_max,
        ),
    ]


def _swap(soft: bool) -> list[Line]:
    fixed, min_max = r"\L(b, \w, \valpha')", rf"{_MIN} {_max(soft)} \L"
    strong = msg(
        "The two sides are equal if the primal is [[convex]], has linear constraints and is "
        "[[feasible]]: the [[constraint qualification]]. The SVM has the first two, and the third "
        "if the points are separable. This is [[strong duality]], which the course does not prove."
    )
    if soft:
        strong = msg(
            "The two sides are equal if the primal is [[convex]], has linear constraints and is "
            "[[feasible]]: the [[constraint qualification]]. A soft margin always has all three. "
            "This is [[strong duality]], which the course does not prove."
        )
    return [
        _line(
            rf"{_max(soft)} \L(b, \w, \valpha) \ge \new{{{fixed}}}",
            msg(
                r"Fix any one allowed $\valpha'$. A maximum is at least as large as any one value."
            ),
            in_numbers.one_alpha,
        ),
        _line(
            rf"\new{{{_MIN}}} {_max(soft)} \L \ge \new{{{_MIN}}} {fixed}",
            msg(
                r"That holds at every $(b, \w)$, so it holds for the two minima. The right side "
                "is a [[lower bound]] on the SVM's optimum."
            ),
            in_numbers.one_bound,
        ),
        _line(
            rf"{min_max} \ge \new{{{_max(soft)}}} {_MIN} \L",
            msg(
                r"It holds for every $\valpha'$, so also for the best. This is [[weak duality]], "
                "and the right side is the [[dual problem]]."
            ),
            in_numbers.weak_duality,
        ),
        _line(
            rf"{min_max} \;\new{{=}}\; {_max(soft)} {_MIN} \L", strong, in_numbers.strong_duality
        ),
    ]


def _remove_b(soft: bool) -> list[Line]:
    return [
        _line(
            r"\L = \Lagrangian",
            msg(
                r"Fix $\valpha$. We want the minimum of $\L$ over $b$ and $\w$, starting with $b$."
            ),
            in_numbers.lagrangian,
        ),
        _line(
            rf"{_WITHOUT_B} - \new{{b \sum_n \alpha_n y_n}}",
            msg("Gather the terms that contain $b$."),
            in_numbers.gather_b,
        ),
        _line(
            r"\frac{\partial\L}{\partial b} = \new{-\sum_n \alpha_n y_n}",
            msg(r"So $\L$ is a straight line in $b$, with this slope."),
            in_numbers.slope_in_b,
        ),
        _line(
            r"\Balance = \new{0}",
            msg(
                r"Nothing limits $b$, so a sloping line falls to $-\infty$, a useless bound. The "
                r"best $\valpha$ is therefore [[balanced]]: it makes the slope 0."
            ),
            in_numbers.balance,
        ),
        _line(
            _WITHOUT_B,
            msg(r"The term with $b$ is now $b \cdot 0$, so $b$ is gone."),
            in_numbers.without_b,
        ),
    ]


def _remove_w(soft: bool) -> list[Line]:
    return [
        _line(
            r"\frac{\partial\L}{\partial w_i} = w_i - \sum_n \alpha_n y_n z_{n,i} = 0",
            msg(
                r"Nothing limits $\w$ either. At the minimum, the slope of $\L$ along each "
                r"coordinate $w_i$ is 0. Here $z_{n,i}$ is coordinate $i$ of $\z_n$."
            ),
            in_numbers.slope_in_w,
        ),
        _line(
            r"\w = \new{\Combination}",
            msg("Write all of these equations as one, with vectors."),
            in_numbers.representation,
        ),
        _line(
            r"\L = \Objective + \new{\sum_n \alpha_n} - \new{\w\T \left( \Combination \right)}",
            msg(r"Now multiply out the last line of step 4, and take $\w\T$ outside the sum."),
            in_numbers.multiplied_out,
        ),
        _line(
            r"\L = \Objective + \sum_n \alpha_n - \w\T \new{\w}",
            msg(r"At the minimum, that last sum is $\w$ itself."),
            in_numbers.bracket_is_w,
        ),
        _line(
            r"\L = \sum_n \alpha_n - \new{\Objective}",
            msg(r"Collect the two terms in $\w\T\w$."),
            in_numbers.collected,
        ),
        _line(
            rf"{_MIN} \L = \sum_n \alpha_n - \half \new{{{_NORM2}}}",
            msg(r"Replace $\w$ by its sum. The lower bound now depends on $\valpha$ alone."),
            in_numbers.bound_in_alpha,
        ),
    ]


_KERNEL_ENTRIES = _line(
    r"q_{n,m} = y_n y_m \new{K(\x_n, \x_m)}",
    msg(r"The [[kernel]] gives each inner product directly, so $\z$ is never formed."),
    in_numbers.entries,
)
_KERNEL_B = _line(
    r"b = y_n - \new{\sum_m \alpha_m y_m K(\x_m, \x_n)}",
    msg(r"Replace $\w$ by its sum, so that only kernel values are needed."),
    in_numbers.recover_b_by_kernel,
)
_KERNEL_LINES = _KERNEL_ENTRIES, _KERNEL_B


def _dual_qp(soft: bool) -> list[Line]:
    form = r"\valpha\T\QD\valpha"
    return [
        _line(
            rf"{_NORM2} = \new{{\sum_n \sum_m \alpha_n \alpha_m \Entry}}",
            msg(
                "Multiply out the squared length in the last line of step 5. Every pair of "
                "points gives a term."
            ),
            in_numbers.double_sum,
        ),
        _line(
            r"\new{q_{n,m}} = \Entry",
            msg(r"Collect the known numbers of each pair in an $N \times N$ matrix, $\QD$."),
            in_numbers.entries,
        ),
        _KERNEL_ENTRIES,
        _line(
            rf"{_NORM2} = \new{{{form}}}",
            msg(
                "The double sum is a matrix product. A squared length is never negative, so "
                r"$\QD$ is [[positive semidefinite]]."
            ),
            in_numbers.quadratic_form,
        ),
        _line(
            rf"\y\T\valpha = 0, \quad {alpha_range(soft)}",
            msg(
                r"From here on $\valpha$ must meet the constraints of steps 4 and 2. The vector "
                r"$\y$ holds the labels, so $\y\T\valpha = \Balance$."
            ),
            in_numbers.dual_constraints,
        ),
        _line(
            rf"\max_{{\valpha}} \left( \sum_n \alpha_n - \half{form} \right) = "
            rf"-\new{{\min_{{\valpha}} \left( \half{form} - \one\T\valpha \right)}}",
            msg(
                r"Solvers minimise, so change every sign, and write $\sum_n \alpha_n$ as "
                r"$\one\T\valpha$. The minimisation on the right is the dual [[QP]] (quadratic "
                "program). Its minimum is the negative of the best bound."
            ),
            in_numbers.dual_objective,
        ),
    ]


def _recover(soft: bool) -> list[Line]:
    slackness = _line(
        r"\Slackness",
        msg(
            r"By strong duality, the optimum has $\L = \Objective$, so the terms that step 2 "
            "added sum to 0. None is positive, so each is 0. This is [[complementary slackness]]."
        ),
        in_numbers.slackness,
    )
    edge = _line(
        r"\alpha_n > 0 \quad\Rightarrow\quad \new{\SignedScore = 1}",
        msg(
            r"Take a [[support vector]], a point with $\alpha_n > 0$. Its bracket must be 0, so "
            "it lies on the edge of the band."
        ),
        in_numbers.on_the_edge,
    )
    if soft:
        slackness = _line(
            r"\SoftSlackness",
            msg(
                r"The best $\valpha$ also maximises $\L$. By step 2, a negative bracket has "
                r"$\alpha_n = 0$ and a positive one has $\alpha_n = C$. This is "
                "[[complementary slackness]]."
            ),
            in_numbers.slackness,
        )
        edge = _line(
            r"0 < \alpha_n < C \quad\Rightarrow\quad \new{\SignedScore = 1}",
            msg(
                r"Take a [[free support vector]], if there is one. It has $\xi_n = 0$ and a "
                "bracket of 0, so it lies on the edge of the band."
            ),
            in_numbers.on_the_edge,
        )
    return [
        _line(
            r"\w = \Combination",
            msg(r"The solver returns the best $\valpha$, and step 5 turns it into $\w$."),
            in_numbers.recover_w,
        ),
        slackness,
        edge,
        _line(
            r"\w\T\z_n + b = \new{y_n}",
            msg(r"Multiply both sides by $y_n$, whose square is 1."),
            in_numbers.times_y,
        ),
        _line(
            r"b = \new{\Bias}",
            msg("Solve for $b$. Every such point gives the same value."),
            in_numbers.recover_b,
        ),
        _KERNEL_B,
    ]
