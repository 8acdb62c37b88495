"""The derivation, line by line: each move, the formula that it gives, and its reason.

`lines_of(5)` needs no points. `line.in_numbers(numbers)` writes a line with the learner's own.
"""

from collections.abc import Callable
from dataclasses import dataclass
from enum import Enum, auto
from functools import cache

from dualsvm.lessons.derivation import asides, in_numbers
from dualsvm.lessons.derivation.asides import Aside
from dualsvm.lessons.derivation.in_numbers import Numbers, Shown
from dualsvm.text.formulas import Formula
from dualsvm.text.messages import Message, msg, paragraph
from dualsvm.text.standard import standard
from dualsvm.working.conditions import alpha_range, named_statements


class Picture(Enum):
    """What a line speaks of."""

    BAND = auto()
    GROWTH = auto()
    BRACKETS = auto()
    ALONG_ALPHA = auto()
    TOO_WIDE = auto()
    REPLIES = auto()
    ONE_ROW = auto()
    LOWER_BOUNDS = auto()
    SADDLE = auto()
    ALPHA = auto()
    ALONG_B = auto()
    ALONG_W = auto()
    BAND_OF_W = auto()
    PAIRS = auto()
    DENSITY = auto()
    SIGN = auto()
    ANSWER = auto()
    CHAIN = auto()
    SLACKNESS = auto()
    CONDITIONS = auto()


@dataclass(frozen=True)
class Line:
    move: Message  # from which a learner can try to write the line
    symbols: Shown  # with what changed since the line before highlighted
    in_numbers: Callable[[Numbers], Shown]
    picture: Picture
    reason: Message | None = None
    aside: Aside | None = None

    @property
    def name(self) -> str:
        return self.in_numbers.__name__

    @property
    def formula(self) -> Formula:
        (formula,) = (each for each in self.symbols if isinstance(each, Formula))
        return formula


@cache  # every frame of a drag asks for them
def lines_of(step: int, soft: bool = False, kernel: bool = False) -> tuple[Line, ...]:
    """Return the lines of a step, from 1 to 7. `kernel` says that z is never formed."""
    steps = (_primal, _lagrangian, _swap, _remove_b, _remove_w, _dual_qp, _recover)
    lines = steps[step - 1](soft)
    return tuple(line for line in lines if kernel or line not in _KERNEL_LINES)


def _written(latex: str) -> list[Formula]:
    r"""Write a line, in which `\new{...}` marks what changed."""
    return [standard(latex)]


_ALPHA = r"\alpha_n"
_MIN = r"\min_{b, \w}"
NORM2 = r"\left\| \Combination \right\|^2"
WITHOUT_B = r"\Objective + \sum_n \alpha_n (1 - y_n \w\T\z_n)"


def _max(soft: bool, name: str = r"\valpha") -> str:
    return rf"\max_{{{alpha_range(soft, name)}}}"


def _primal(soft: bool) -> list[Line]:
    score = msg(
        r"The weights $\w$ and the bias $b$ give point $n$ the score $\w\T\z_n + b$. The band "
        "holds the scores from $-1$ to $+1$. The label $y_n$ is $+1$ for ○ and $-1$ for ×."
    )
    shortfall = msg(r"The [[slack]] $\xi_n$ is how far a point may fall short.")
    wide = msg(
        r"A wide band tolerates noise in the points, and few boundaries have one. The $\half$ only "
        "makes the derivative tidy."
    )
    price = msg("Each unit of slack costs $C$.")
    return [
        Line(
            msg("Keep each point on its own side of the band."),
            _written(r"\SoftConstraint" if soft else r"\Constraint"),
            in_numbers.constraints,
            Picture.BAND,
            paragraph(score, shortfall if soft else None),
        ),
        Line(
            msg("Measure from the middle of the band to an edge."),
            _written(r"\frac{1}{\|\w\|} = \frac{1}{\sqrt{\w\T\w}}"),
            in_numbers.margin,
            Picture.BAND,
            msg(
                r"This is the [[margin]]. The score changes by 1 on the way, and by $\|\w\|$ for "
                r"each unit of distance. So a shorter $\w$ gives a wider band, or [[fat boundary]]."
            ),
        ),
        Line(
            msg("Ask for a wide band."),
            _written(
                r"\min_{b, \w, \vxi} \new{\Objective} + \new{C \sum_n \xi_n}"
                if soft
                else rf"{_MIN} \new{{\Objective}}"
            ),
            in_numbers.primal_objective,
            Picture.BAND,
            paragraph(wide, price if soft else None),
        ),
        Line(
            msg("For a curved boundary, give each point more features."),
            _written(r"\z_n = \new{\Phi(\x_n)}"),
            in_numbers.features,
            Picture.GROWTH,
            msg(
                "The [[feature transform]] supplies rich shapes, and the wide margin keeps their "
                r"number down. We want both, but each of the $\dt$ features costs a variable."
            ),
        ),
    ]


def _lagrangian(soft: bool) -> list[Line]:
    definition = Line(
        msg(r"Give each bracket a price $\alpha_n \ge 0$, and add them all to $\Objective$."),
        _written(r"\L(b, \w, \valpha) = \Objective + \sum_n \new{\alpha_n} (\Bracket)"),
        in_numbers.lagrangian,
        Picture.ALONG_ALPHA,
        msg("The price is the point's [[Lagrange multiplier]], and the sum is the [[Lagrangian]]."),
        asides.REGULARISATION,
    )
    game = Line(
        msg(r"Minimise that maximum over $(b, \w)$."),
        _written(rf"\text{{SVM}} \equiv \new{{{_MIN}}} {_max(soft)} \L"),
        in_numbers.min_max,
        Picture.REPLIES,
        None
        if soft
        else msg(
            r"A minimum avoids $\infty$ if it can, so it picks the best $(b, \w)$ that breaks "
            "nothing."
        ),
    )
    if soft:
        return [
            Line(
                msg("Let each point take only the slack that it needs."),
                _written(r"\xi_n = \max(0, \new{\Bracket})"),
                in_numbers.least_slack,
                Picture.BRACKETS,
                msg(r"Call $\Bracket$ the point's bracket."),
            ),
            definition,
            Line(
                msg(r"Let $\alpha_n$ make its term as large as it can, without passing $C$."),
                _written(rf"{_max(soft, _ALPHA)} \alpha_n (\Bracket) = \new{{C \xi_n}}"),
                in_numbers.reply_up_to_C,
                Picture.REPLIES,
                msg("It takes $C$ if the bracket is positive. Otherwise the term is at best 0."),
                asides.ZERO_BRACKET,
            ),
            Line(
                msg("Add up the terms."),
                _written(rf"{_max(soft)} \L = \Objective + \new{{C \sum_n \xi_n}}"),
                in_numbers.best_reply,
                Picture.REPLIES,
                msg("This is the primal's objective."),
            ),
            game,
        ]
    return [
        Line(
            msg("Move everything in a constraint to one side."),
            _written(r"\new{\Bracket} \le 0"),
            in_numbers.brackets,
            Picture.BRACKETS,
            msg("Call that side the point's bracket. A broken constraint has a positive bracket."),
        ),
        definition,
        Line(
            msg(r"Maximise over $\valpha$, where $(b, \w)$ breaks a constraint."),
            _written(rf"\max_n (\Bracket) > 0 \;\Rightarrow\; {_max(soft)} \L = \new{{\infty}}"),
            in_numbers.broken,
            Picture.TOO_WIDE,
            msg(r"The largest bracket is positive, so its $\alpha_n$ can raise $\L$ for ever."),
        ),
        Line(
            msg(r"Do the same where $(b, \w)$ breaks none."),
            _written(
                rf"\max_n (\Bracket) \le 0 \;\Rightarrow\; {_max(soft)} \L = \new{{\Objective}}"
            ),
            in_numbers.best_reply,
            Picture.REPLIES,
            msg("No bracket is positive, so each term of the sum is at best 0."),
            asides.ZERO_BRACKET,
        ),
        game,
    ]


def _swap(soft: bool) -> list[Line]:
    fixed, min_max = r"\L(b, \w, \valpha')", rf"{_MIN} {_max(soft)} \L"
    qualification = msg(
        "The two sides are equal if the primal is [[convex]], has linear constraints and is "
        "[[feasible]]. This is [[strong duality]], which the course does not prove."
    )
    qualifies = (
        msg("A soft margin always has all three.")
        if soft
        else msg("The SVM has the first two, and the third if the points are separable.")
    )
    return [
        Line(
            msg(r"Fix any one allowed $\valpha'$."),
            _written(rf"{_max(soft)} \L(b, \w, \valpha) \ge \new{{{fixed}}}"),
            in_numbers.one_alpha,
            Picture.ONE_ROW,
            msg("A maximum is at least any one value."),
        ),
        Line(
            msg("Minimise both sides."),
            _written(rf"\new{{{_MIN}}} {_max(soft)} \L \ge \new{{{_MIN}}} {fixed}"),
            in_numbers.one_bound,
            Picture.LOWER_BOUNDS,
            msg(
                r"That holds at every $(b, \w)$, so it holds for the two minima. The right side "
                "is a [[lower bound]] on the SVM's optimum."
            ),
        ),
        Line(
            msg(r"Choose the $\valpha'$ with the highest bound."),
            _written(rf"{min_max} \ge \new{{{_max(soft)}}} {_MIN} \L"),
            in_numbers.weak_duality,
            Picture.LOWER_BOUNDS,
            msg(
                r"The bound holds for every $\valpha'$, so also for the best: this is "
                r"[[weak duality]]. The prime can go, because $\valpha'$ is now only the variable "
                "of a maximum, whose name is free."
            ),
        ),
        Line(
            msg("Use what is special about the SVM."),
            _written(rf"{min_max} \;\new{{=}}\; {_max(soft)} {_MIN} \L"),
            in_numbers.strong_duality,
            Picture.SADDLE,
            paragraph(qualification, qualifies),
        ),
    ]


def _remove_b(soft: bool) -> list[Line]:
    return [
        Line(
            msg(r"Fix $\valpha$, and write out what $b$ and $\w$ must minimise."),
            _written(r"\L = \Lagrangian"),
            in_numbers.lagrangian,
            Picture.ALPHA,
        ),
        Line(
            msg("Gather the terms that contain $b$."),
            _written(rf"\L = {WITHOUT_B} - \new{{b \sum_n \alpha_n y_n}}"),
            in_numbers.gather_b,
            Picture.ALPHA,
        ),
        Line(
            msg("Differentiate with respect to $b$."),
            _written(r"\frac{\partial\L}{\partial b} = \new{-\sum_n \alpha_n y_n}"),
            in_numbers.slope_in_b,
            Picture.ALONG_B,
            msg(r"So $\L$ is a straight line in $b$, with this slope."),
        ),
        Line(
            msg("Require the slope to be 0."),
            _written(r"\Balance = \new{0}"),
            in_numbers.balance,
            Picture.ALONG_B,
            msg(
                r"Such an $\valpha$ is [[balanced]]. We lose nothing by asking for it: any other "
                r"$\valpha$ has the bound $-\infty$, which a maximum never picks."
            ),
        ),
        Line(
            msg(r"Drop the term with $b$ from $\L$."),
            _written(rf"\L = {WITHOUT_B}"),
            in_numbers.without_b,
            Picture.ALONG_B,
            msg(r"That term is now $b \cdot 0$."),
        ),
    ]


def _remove_w(soft: bool) -> list[Line]:
    return [
        Line(
            msg("Set the slope along each coordinate $w_i$ to 0."),
            _written(r"\frac{\partial\L}{\partial w_i} = w_i - \sum_n \alpha_n y_n z_{n,i} = 0"),
            in_numbers.slope_in_w,
            Picture.ALONG_W,
            msg(r"Here $z_{n,i}$ is coordinate $i$ of $\z_n$."),
        ),
        Line(
            msg("Write these equations as one, with vectors."),
            _written(r"\w = \new{\Combination}"),
            in_numbers.representation,
            Picture.BAND_OF_W,
            msg(r"So $\valpha$ decides $\w$, and with it the band's direction and width."),
        ),
        Line(
            msg(r"Multiply out the $\L$ of step 4, and take $\w\T$ outside the sum."),
            _written(
                r"\L = \Objective + \new{\sum_n \alpha_n} - \new{\w\T \left( \Combination \right)}"
            ),
            in_numbers.multiplied_out,
            Picture.ALONG_W,
        ),
        Line(
            msg(r"At the minimum, that last sum is $\w$ itself."),
            _written(r"\L = \Objective + \sum_n \alpha_n - \w\T \new{\w}"),
            in_numbers.bracket_is_w,
            Picture.ALONG_W,
        ),
        Line(
            msg(r"Collect the two terms in $\w\T\w$."),
            _written(r"\L = \sum_n \alpha_n - \new{\Objective}"),
            in_numbers.collected,
            Picture.ALONG_W,
        ),
        Line(
            msg(r"Replace $\w$ by its sum."),
            _written(rf"{_MIN} \L = \sum_n \alpha_n - \half \new{{{NORM2}}}"),
            in_numbers.bound_in_alpha,
            Picture.ALONG_W,
            msg(r"This is the lower bound that $\valpha$ gives."),
        ),
    ]


_KERNEL_ENTRIES = Line(
    msg("Let the [[kernel]] give each inner product."),
    _written(r"q_{n,m} = y_n y_m \new{K(\x_n, \x_m)}"),
    in_numbers.entries,
    Picture.PAIRS,
    msg(r"So $\z$ is never formed."),
)
_KERNEL_B = Line(
    msg(r"Replace $\w$ by its sum, so that only kernel values are needed."),
    _written(r"b = y_n - \new{\sum_m \alpha_m y_m K(\x_m, \x_n)}"),
    in_numbers.recover_b_by_kernel,
    Picture.ANSWER,
)
_KERNEL_LINES = _KERNEL_ENTRIES, _KERNEL_B


def _dual_qp(soft: bool) -> list[Line]:
    form = r"\valpha\T\QD\valpha"
    return [
        Line(
            msg("Multiply out the squared length of step 5."),
            _written(rf"{NORM2} = \new{{\sum_n \sum_m \alpha_n \alpha_m \Entry}}"),
            in_numbers.double_sum,
            Picture.PAIRS,
            msg("Every pair of points gives a term."),
        ),
        Line(
            msg(r"Collect each pair's known numbers in a matrix, $\QD$."),
            _written(r"\new{q_{n,m}} = \Entry"),
            in_numbers.entries,
            Picture.PAIRS,
        ),
        _KERNEL_ENTRIES,
        Line(
            msg("Write the double sum as a matrix product."),
            _written(rf"{NORM2} = \new{{{form}}}"),
            in_numbers.quadratic_form,
            Picture.PAIRS,
            msg(r"A squared length is never negative, so $\QD$ is [[positive semidefinite]]."),
        ),
        Line(
            msg(r"For comparison, multiply out the primal's $\w\T\w$."),
            _written(r"\w\T\w = \new{\sum_i w_i^2}"),
            in_numbers.squares,
            Picture.DENSITY,
            msg(
                "No term pairs two different variables, so the primal's matrix $Q$ is diagonal. "
                r"But $\QD$ is usually dense: any entry can differ from 0. At $N = \text{30,000}$ "
                "half of it takes 3.6 GB, so large problems need a [[special solver]]."
            ),
        ),
        Line(
            msg(r"Write the constraints on $\valpha$ with the vector of labels, $\y$."),
            _written(rf"\new{{\y\T\valpha}} = 0, \quad {alpha_range(soft)}"),
            in_numbers.dual_constraints,
            Picture.ALPHA,
        ),
        Line(
            msg("Solvers minimise, so change every sign in the objective of step 5."),
            _written(
                rf"\max_{{\valpha}} \left( \sum_n \alpha_n - \half{form} \right) = "
                rf"-\new{{\min_{{\valpha}} \left( \half{form} - \one\T\valpha \right)}}"
            ),
            in_numbers.dual_objective,
            Picture.SIGN,
            msg(r"Here $\one$ is a vector of ones, so $\one\T\valpha = \sum_n \alpha_n$."),
        ),
    ]


def _slackness(soft: bool) -> list[Line]:
    objective = r"\SoftObjective" if soft else r"\Objective"
    terms = r"\alpha_n (\Bracket)"
    if soft:
        terms = r"\left( \alpha_n (1 - \xi_n - \SignedScore) - (C - \alpha_n) \xi_n \right)"
    split = msg(
        r"Adding and subtracting $\alpha_n \xi_n$ gives each point two terms. The constraints of "
        "the two problems keep both from being positive."
    )
    return [
        Line(
            msg(r"Take a feasible $(b, \w)$, and an $\valpha$ that the dual allows."),
            _written(rf"{_MIN} \L \le \L(b, \w, \valpha) \le {objective}"),
            in_numbers.chain,
            Picture.CHAIN,
            msg(
                r"The left end is a minimum: it is the lower bound of $\valpha$. By step 2, the "
                r"right end is the most that any $\valpha$ can make of $\L$."
            ),
        ),
        Line(
            msg(r"At the optimum, subtract the objective from $\L$."),
            _written(rf"\new{{\sum_n {terms}}} = 0"),
            in_numbers.squeezed,
            Picture.CHAIN,
            paragraph(
                msg(
                    r"Strong duality makes the two ends of the chain equal. So $\L$, which is "
                    "caught between them, equals the objective too."
                ),
                split if soft else None,
            ),
        ),
        Line(
            msg("The terms sum to 0 at the optimum, and none is positive. So each is 0."),
            _written(r"\SoftSlackness" if soft else r"\Slackness"),
            in_numbers.slackness,
            Picture.SLACKNESS,
            msg(
                "This is [[complementary slackness]]. The class calls it the Harry Potter "
                "condition: like Harry and Voldemort, the two factors cannot both stay alive. "
                "One of them must be 0."
            ),
        ),
        Line(
            msg("Gather all that the optimum must meet."),
            named_statements(soft),
            in_numbers.conditions,
            Picture.CONDITIONS,
            msg(
                "These are the [[KKT]] (Karush, Kuhn and Tucker) conditions. They come from step "
                "1, step 2, steps 4 and 5, and line 3."
            ),
            asides.SUFFICIENT,
        ),
    ]


def _recover(soft: bool) -> list[Line]:
    edge = Line(
        msg(r"Take a [[support vector]], which is a point with $\alpha_n > 0$."),
        _written(r"\alpha_n > 0 \quad\Rightarrow\quad \new{\SignedScore = 1}"),
        in_numbers.on_the_edge,
        Picture.ANSWER,
        msg("Its bracket must be 0, so it lies on an edge of the band."),
        asides.SOME_ALPHA,
    )
    if soft:
        edge = Line(
            msg("Take a [[free support vector]], if there is one."),
            _written(r"0 < \alpha_n < C \quad\Rightarrow\quad \new{\SignedScore = 1}"),
            in_numbers.on_the_edge,
            Picture.ANSWER,
            msg(r"It has $\xi_n = 0$ and a bracket of 0, so it lies on an edge of the band."),
            asides.NONE_FREE,
        )
    return [
        *_slackness(soft),
        Line(
            msg(r"Turn the solver's best $\valpha$ into $\w$."),
            _written(r"\w = \Combination"),
            in_numbers.recover_w,
            Picture.ANSWER,
        ),
        edge,
        Line(
            msg(r"Multiply both sides by $y_n$, whose square is 1."),
            _written(r"\w\T\z_n + b = \new{y_n}"),
            in_numbers.times_y,
            Picture.ANSWER,
        ),
        Line(
            msg("Solve for $b$."),
            _written(r"b = \new{\Bias}"),
            in_numbers.recover_b,
            Picture.ANSWER,
            msg("Every such point gives the same $b$."),
            None if soft else asides.ONLY_INEQUALITIES,
        ),
        _KERNEL_B,
    ]
