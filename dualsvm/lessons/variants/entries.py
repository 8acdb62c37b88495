"""Each variant: its two problems, its changed lines and its wrong predictions."""

from fractions import Fraction

from dualsvm.lessons.derivation.steps import PRIMAL_GOAL, QUADRATIC, B, W
from dualsvm.lessons.variants import programs
from dualsvm.lessons.variants.model import SAME, Line, Stage, Step, Variant
from dualsvm.text.formulas import tex
from dualsvm.text.messages import Message, msg, paragraph

D_B, D_W, D_XI = (rf"\frac{{\partial\L}}{{\partial {name}}}" for name in ("b", r"\w", r"\xi_n"))
BOUND = rf"\max_{{\valpha}} \sum_n \alpha_n - {QUADRATIC}"
BALANCED, NOT_NEGATIVE = r"s.t. \Balance = 0", r"s.t. \alpha_n \ge 0"
IF_SUPPORT = r"\quad \alpha_n > 0 \;\Rightarrow\;"


def slope_in(variable: str, standard: Line) -> Stage:
    return Stage(msg("The derivative in %(variable)s", variable=tex(variable)), standard)


PRIMAL = Stage(msg("The primal"), rf"{PRIMAL_GOAL} s.t. \Constraint")
LAGRANGIAN = Stage(msg("The Lagrangian"), r"\L = \Lagrangian")
IN_B = slope_in("b", rf"{D_B} = -\Balance = 0")
IN_W = slope_in(r"\w", rf"{D_W} = \w - \Combination = \zero")
IN_XI = slope_in(r"\xi_n", msg("There is no slack."))
DUAL = Stage(msg("The dual"), f"{BOUND} {BALANCED} {NOT_NEGATIVE}")
KKT = Stage(msg("KKT: complementary slackness"), r"\Slackness")
BACK = Stage(msg("The way back"), rf"{W}, {IF_SUPPORT} {B}")

BRACKET = msg(r"Each $\alpha_n$ multiplies its own constraint, moved to one side.")
PAIRED = msg(r"Each multiplier, times its own bracket in $\L$, must be 0.")
OLD_BRACKET = msg(
    "That bracket belongs to the standard constraint, and the constraint has changed."
)
SIGN = msg(r"Check the sign. A broken constraint must make $\L$ larger.")
PRODUCT = msg("The bracket need not be 0. It is the product that must be 0.")
LABEL = msg("The label $y_n$ has been lost.")
NO_B = msg(r"That needs a $b$, and this $\L$ has none.")
NO_CAP = msg(r"No derivative puts an upper limit on $\alpha_n$ here.")
OFF_THE_EDGE = msg("A support vector with slack is not on the edge of the band.")
SHORTFALL = r"1 - \new{\xi_n} - \SignedScore"


def _slope_in_w(factor: str) -> Step:
    why = msg(r"Only the terms that hold $\w$ count, and they are the standard SVM's.")
    wrong = rf"{D_W} = \w - \sum_n {factor} \alpha_n y_n \z_n = \zero"
    return Step(IN_W, SAME, why, {wrong: why, rf"{D_W} = \w - \sum_n \alpha_n \z_n = \zero": LABEL})


def _slopes(factor: str) -> tuple[Step, Step]:
    """Return the derivatives in b and w, which a learner may expect to gain this factor."""
    why = msg("Only the terms that hold $b$ count, and they are the standard SVM's.")
    start = rf"{D_B} = -\sum_n {factor}"
    wrong: dict[Line, Message] = {
        rf"{start} y_n \alpha_n = 0": why,
        rf"{start} \alpha_n = 0": LABEL,
    }
    return Step(IN_B, SAME, why, wrong), _slope_in_w(factor)


def _slackness(bracket: str, alone: str = r"\Bracket") -> Step:
    wrong: dict[Line, Message] = {SAME: OLD_BRACKET, f"{alone} = 0": PRODUCT}
    return Step(KKT, rf"\alpha_n({bracket}) = 0", PAIRED, wrong)


UNEVEN = (
    Step(
        PRIMAL,
        rf"{PRIMAL_GOAL} s.t. \SignedScore \ge \new{{\rho_n}}",
        msg(r"Each point must reach its own [[functional margin]], $\rho_n$."),
    ),
    Step(
        LAGRANGIAN,
        r"\L = \Objective + \sum_n \alpha_n(\new{\rho_n} - \SignedScore)",
        BRACKET,
        {
            SAME: OLD_BRACKET,
            r"\L = \Objective + \sum_n \rho_n\alpha_n(\Bracket)": msg(
                r"In the constraint, $\rho_n$ replaces the 1. It does not multiply the score."
            ),
        },
    ),
    *_slopes(r"\rho_n"),
    Step(
        DUAL,
        rf"\max_{{\valpha}} \sum_n \new{{\rho_n}}\alpha_n - {QUADRATIC} {BALANCED} {NOT_NEGATIVE}",
        msg(r"Each unit of $\rho_n$ adds $\alpha_n$ to the bound. So $\alpha_n$ is its price."),
        {
            SAME: msg(r"Look again at the terms of $\L$ with neither $b$ nor $\w$."),
            rf"{BOUND} {BALANCED} s.t. 0 \le \alpha_n \le \rho_n": NO_CAP,
        },
    ),
    _slackness(r"\new{\rho_n} - \SignedScore"),
    Step(
        BACK,
        rf"{W}, {IF_SUPPORT} b = y_n\new{{\rho_n}} - \w\T\z_n",
        msg("A support vector's bracket is 0. Multiply that equation by $y_n$, whose square is 1."),
        {SAME: OLD_BRACKET, rf"{W}, {IF_SUPPORT} b = \rho_n - \w\T\z_n": LABEL},
    ),
)

NO_BIAS = (
    Step(
        PRIMAL,
        r"\min_{\w} \Objective s.t. \new{y_n\w\T\z_n} \ge 1",
        msg(r"There is no $b$, so the hyperplane passes through the origin of $\z$."),
    ),
    Step(
        LAGRANGIAN,
        r"\L = \Objective + \sum_n \alpha_n(1 - \new{y_n\w\T\z_n})",
        BRACKET,
        {SAME: OLD_BRACKET, r"\L = \Objective + \sum_n \alpha_n(y_n\w\T\z_n - 1)": SIGN},
    ),
    Step(
        IN_B,
        msg("There is no derivative in $b$."),
        msg(r"With no $b$ to minimise over, nothing asks for $\Balance = 0$."),
        {SAME: NO_B, msg("The derivative in $b$ gives $b = 0$."): NO_B},
    ),
    _slope_in_w(r"\half"),
    Step(
        DUAL,
        rf"{BOUND} s.t. \new{{\alpha_n \ge 0}}",
        msg(r"The objective is the same, but the constraint $\Balance = 0$ has gone with $b$."),
        {
            SAME: msg(r"The constraint $\Balance = 0$ came from the derivative in $b$."),
            f"{BOUND} {BALANCED}": msg("The multiplier of an inequality may never be negative."),
        },
    ),
    _slackness(r"1 - \new{y_n\w\T\z_n}"),
    Step(
        BACK,
        W,
        msg(r"The derivative in $\w$ gives all of the answer, since there is no $b$ to find."),
        {SAME: NO_B, rf"\w = \sum_n \alpha_n \z_n, {IF_SUPPORT} {B}": LABEL},
    ),
)


def _soft(C: str, cost: str, change: Message) -> tuple[Step, ...]:
    """Return the steps where a unit of slack has the price `C`, and all of it has this cost."""
    lagrangian = rf"\L = \Objective + \new{{{cost}}} + \sum_n \alpha_n({SHORTFALL})"
    second = msg(r"The constraint $\xi_n \ge 0$ has a multiplier of its own, $\beta_n$.")
    return (
        Step(
            PRIMAL,
            rf"\min_{{b, \w, \vxi}} \Objective + \new{{{cost}}} "
            r"s.t. \SignedScore \ge 1 - \new{\xi_n} s.t. \new{\xi_n \ge 0}",
            change,
        ),
        Step(
            LAGRANGIAN,
            rf"{lagrangian} - \new{{\sum_n \beta_n\xi_n}}",
            second,
            {
                lagrangian: msg(
                    r"That works only if you keep $\xi_n \ge 0$ while minimising. Here every "
                    "constraint gets a multiplier."
                ),
                rf"{lagrangian} + \sum_n \beta_n\xi_n": SIGN,
            },
        ),
        *_slopes(r"\xi_n"),
        Step(
            IN_XI,
            rf"{D_XI} = \new{{{C} - \alpha_n - \beta_n}} = 0",
            msg(r"Three terms hold $\xi_n$. They now cancel, so $\xi_n$ drops out of $\L$."),
            {
                rf"{D_XI} = {C} - \alpha_n = 0": second,
                rf"{D_XI} = {C} + \alpha_n = 0": msg(
                    r"Look at the sign of $\xi_n$ in the bracket."
                ),
            },
        ),
        Step(
            DUAL,
            rf"{BOUND} {BALANCED} s.t. 0 \le \alpha_n \le \new{{{C}}}",
            msg(r"Since $\beta_n$ may not be negative, $\alpha_n$ has an upper limit."),
            {
                SAME: msg(r"The derivative in $\xi_n$ gives $\beta_n$, which may not be negative."),
                rf"{BOUND} + {cost} {BALANCED} {NOT_NEGATIVE}": msg(
                    r"The dual holds only multipliers. The terms with $\xi_n$ have cancelled."
                ),
            },
        ),
        Step(
            KKT,
            rf"\alpha_n({SHORTFALL}) = 0, \quad \new{{({C} - \alpha_n)\xi_n = 0}}",
            msg(r"There is one product for each constraint. The second is $\beta_n\xi_n$."),
            {SAME: OLD_BRACKET, r"\Slackness, \quad \alpha_n\xi_n = 0": second},
        ),
        Step(
            BACK,
            rf"{W}, \quad 0 < \alpha_n < \new{{{C}}} \;\Rightarrow\; {B}",
            msg(
                "A [[free support vector]] has no slack, so it lies on the edge. If there is none, "
                "KKT only confines $b$ to an interval."
            ),
            {
                SAME: OFF_THE_EDGE,
                rf"{W}, \quad \alpha_n = {C} \;\Rightarrow\; {B}": msg(
                    r"A point whose $\alpha_n$ is at its upper limit may have slack."
                ),
            },
        ),
    )


SOFT = _soft(
    "C", r"C\sum_n \xi_n", msg(r"A point may fall short by a [[slack]] $\xi_n$, at the price $C$.")
)
PER_CLASS = _soft(
    "C_n", r"\sum_n C_n\xi_n", msg("The price of [[slack]], $C_n$, depends on the point's class.")
)

_SQUARES = r"\Objective + \new{C\sum_n \xi_n^2}"
_RIDGE = r"\max_{\valpha} \sum_n \alpha_n - \half\valpha\T(\QD + \new{\tfrac{1}{%s}I})\valpha"
_WITH_SLACK = rf"{W}, \quad \new{{\xi_n = \alpha_n/(2C)}}, {IF_SUPPORT}"
SQUARED = (
    Step(
        PRIMAL,
        rf"\min_{{b, \w, \vxi}} {_SQUARES} s.t. \SignedScore \ge 1 - \new{{\xi_n}}",
        msg(r"The [[slack]] is squared. A negative $\xi_n$ never pays, so it needs no constraint."),
    ),
    Step(
        LAGRANGIAN,
        rf"\L = {_SQUARES} + \sum_n \alpha_n({SHORTFALL})",
        BRACKET,
        {
            rf"\L = {_SQUARES} + \sum_n \alpha_n(\Bracket)": OLD_BRACKET,
            rf"\L = {_SQUARES} + \sum_n \alpha_n(1 - \xi_n^2 - \SignedScore)": msg(
                "The slack is squared only in the objective."
            ),
        },
    ),
    *_slopes(r"\xi_n"),
    Step(
        IN_XI,
        rf"{D_XI} = \new{{2C\xi_n - \alpha_n}} = 0",
        msg(r"So each slack is proportional to its $\alpha_n$."),
        {
            rf"{D_XI} = C - \alpha_n = 0": msg("That is the slope of a slack that is not squared."),
            rf"{D_XI} = C\xi_n - \alpha_n = 0": msg("The derivative of a square has a factor 2."),
        },
    ),
    Step(
        DUAL,
        f"{_RIDGE % '2C'} {BALANCED} {NOT_NEGATIVE}",
        msg(
            r"Putting $\xi_n$ into $\L$ turns $C\xi_n^2 - \alpha_n\xi_n$ into $-\alpha_n^2/(4C)$, "
            r"which joins the diagonal of $\QD$. Here $I$ is the identity matrix."
        ),
        {
            rf"{BOUND} {BALANCED} s.t. 0 \le \alpha_n \le C": NO_CAP,
            f"{_RIDGE % 'C'} {BALANCED} {NOT_NEGATIVE}": msg(
                r"Two terms of $\L$ hold $\xi_n$. Put its value into both."
            ),
        },
    ),
    Step(
        KKT,
        rf"\alpha_n({SHORTFALL}) = 0",
        PAIRED,
        {
            SAME: OLD_BRACKET,
            r"\SoftSlackness": msg(r"The second product needs $\xi_n \ge 0$, which is not asked."),
        },
    ),
    Step(
        BACK,
        rf"{_WITH_SLACK} b = y_n\new{{(1 - \xi_n)}} - \w\T\z_n",
        msg("Every support vector has slack, and its bracket is 0."),
        {SAME: OFF_THE_EDGE, rf"{_WITH_SLACK} {B}": OFF_THE_EDGE},
    ),
)

_C = r"\mathbf{c}"
_FAR, _MEAN = rf"\|\z_n - {_C}\|^2", r"\sum_n \alpha_n\z_n"
_D_R, _D_C = (D_W.replace(r"\w", name) for name in ("R^2", _C))
_SPREAD = rf"\max_{{\valpha}} \new{{\sum_n \alpha_n\|\z_n\|^2}} - \new{{\|{_MEAN}\|^2}}"
_LIKE_SVM = rf"\max_{{\valpha}} \sum_n \alpha_n - \|{_MEAN}\|^2"
_RADIUS = rf"{IF_SUPPORT} \new{{R^2 = {_FAR}}}"
UNLABELLED = msg("The labels play no part in this problem.")
BALL = (
    Step(
        PRIMAL,
        rf"\min_{{R^2, {_C}}} \new{{R^2}} s.t. \new{{{_FAR} \le R^2}}",
        msg(r"A ball with centre $\mathbf{c}$ and radius $R$ must hold every point."),
    ),
    Step(
        LAGRANGIAN,
        rf"\L = \new{{R^2}} + \sum_n \alpha_n(\new{{{_FAR} - R^2}})",
        BRACKET,
        {
            rf"\L = R^2 + \sum_n \alpha_n(R^2 - {_FAR})": SIGN,
            rf"\L = R^2 + \sum_n \alpha_n y_n(R^2 - {_FAR})": UNLABELLED,
        },
    ),
    Step(
        slope_in("R^2", IN_B.standard),
        rf"{_D_R} = \new{{1 - \sum_n \alpha_n}} = 0",
        msg(r"$\L$ is a straight line in $R^2$, so it has a minimum only if its slope is 0."),
        {
            rf"{_D_R} = -\sum_n \alpha_n = 0": msg("The objective holds $R^2$ too."),
            rf"{_D_R} = -\Balance = 0": UNLABELLED,
        },
    ),
    Step(
        slope_in(_C, IN_W.standard),
        rf"{_D_C} = \new{{2\sum_n \alpha_n({_C} - \z_n)}} = \zero",
        msg("The multipliers add up to 1, so the centre is a convex combination of the points."),
        {
            rf"{_D_C} = 2\sum_n ({_C} - \z_n) = \zero": msg("Each term keeps its multiplier."),
            rf"{_D_C} = {_C} - \Combination = \zero": UNLABELLED,
        },
    ),
    Step(
        DUAL,
        rf"{_SPREAD} s.t. \new{{\sum_n \alpha_n = 1}} {NOT_NEGATIVE}",
        msg(r"The terms with $R^2$ cancel. Multiply out each square, and put in $\mathbf{c}$."),
        {
            f"{_LIKE_SVM} {BALANCED} {NOT_NEGATIVE}": UNLABELLED,
            rf"{_LIKE_SVM} s.t. \sum_n \alpha_n = 1 {NOT_NEGATIVE}": msg(
                r"Multiplying out a square also gives the term $\|\z_n\|^2$."
            ),
        },
    ),
    _slackness(rf"\new{{{_FAR} - R^2}}", f"{_FAR} - R^2"),
    Step(
        BACK,
        rf"\new{{{_C} = {_MEAN}}}, {_RADIUS}",
        msg("The derivative gives the centre, and any support vector gives the radius."),
        {
            rf"{_C} = \Combination, {_RADIUS}": UNLABELLED,
            rf"{_C} = \tfrac{{1}}{{N}}\sum_n \z_n, {_RADIUS}": msg(
                "That is the plain average. A point inside the ball must not move the centre."
            ),
        },
    ),
)


def _dual_of_dual(soft: bool) -> tuple[Step, ...]:
    """Return the steps where the dual QP is the primal. Only a soft margin has a ξ."""
    box = r"s.t. 0 \le \alpha_n \le C" if soft else NOT_NEGATIVE
    start, floor = r"\L = \new{\DualObjective}", r"\new{\sum_n s_n\alpha_n}"
    cap, xi = r"+ \new{\sum_n \xi_n(\alpha_n - C)}" * soft, r"+ \new{\xi_n}" * soft
    slope, cost = D_W.replace(r"\w", r"\alpha_n"), r"- \new{C\sum_n \xi_n}" * soft
    over = r"\max_{b, \w, \vxi}" if soft else r"\max_{b, \w}"
    limits = r"s.t. \SignedScore \ge 1" + r"- \new{\xi_n} s.t. \new{\xi_n \ge 0}" * soft
    at_C = r", \quad \new{\xi_n(C - \alpha_n) = 0}" * soft
    rest = r", \quad \new{\xi_n > 0 \;\Rightarrow\; \alpha_n = C}" * soft
    rest += rf", \quad {W}, \quad \Balance = 0"
    spare = msg("The slope shows that $s_n$ is the room that a point has to spare.")
    return (
        Step(
            PRIMAL,
            rf"\min_{{\valpha}} \new{{\DualObjective}} {BALANCED} {box}",
            paragraph(
                msg(
                    "The dual is a [[QP]] too, so it has a dual of its own. Which problem is that?"
                ),
                msg(r"Let $b$ be the equality's multiplier, and $s_n$ that of $\alpha_n \ge 0$."),
                msg(r"Let $\xi_n$ be that of $\alpha_n \le C$.") if soft else None,
            ),
        ),
        Step(
            LAGRANGIAN,
            rf"{start} + \new{{b\Balance}} - {floor} {cap}",
            msg(
                "Every constraint gets a multiplier. That of the equality, $b$, may have either "
                r"sign. The others may not be negative. From here on, $\w$ stands for "
                r"$\Combination$."
            ),
            {
                f"{start} + {floor} {cap}": msg("The equality needs a multiplier too."),
                rf"{start} + b\Balance + {floor} {cap}": SIGN,
            },
        ),
        Step(
            slope_in(r"\alpha_n", IN_W.standard),
            rf"{slope} = \new{{\SignedScore}} - 1 - \new{{s_n}} {xi} = 0",
            msg(
                r"The quadratic term's slope is $y_n\w\T\z_n$, and the term with $b$ adds $y_n b$."
            ),
            {
                rf"{slope} = y_n\w\T\z_n - 1 - s_n {xi} = 0": msg(
                    r"The term with $b$ holds $\alpha_n$ too."
                ),
                rf"{slope} = y_n\w\T\z_n - s_n {xi} = 0": msg(
                    r"The term $\sum_n \alpha_n$ has a slope too."
                ),
            },
        ),
        Step(
            DUAL,
            rf"{over} -\new{{\Objective}} {cost} {limits}",
            msg(
                r"Multiply each slope by its $\alpha_n$, and subtract them all from $\L$. Then "
                "drop $s_n$, which is not negative. This is the SVM's [[primal problem]] again, "
                "with its objective negated. So the equality's multiplier is the bias."
            ),
            {
                rf"{over} \Objective {cost} {limits}": msg(
                    r"The slopes take away a whole $\w\T\w$, and $\L$ holds only half of one."
                ),
                rf"{over} -\Objective {cost} " + limits.replace(r"\ge 1", "= 1"): spare,
            },
        ),
        Step(
            KKT,
            rf"\new{{s_n}}\alpha_n = 0 {at_C}",
            msg("With the value of $s_n$ put in, this is the SVM's own condition."),
            {f"s_n = 0 {at_C}": spare, f"b s_n = 0 {at_C}": PAIRED},
        ),
        Step(
            BACK,
            rf"\new{{s_n > 0 \;\Rightarrow\; \alpha_n = 0}} {rest}",
            msg(r"Slackness fixes some of the $\alpha_n$. Solve the two equations for the others."),
            {
                rf"s_n = 0 \;\Rightarrow\; \alpha_n = 0 {rest}": msg(
                    "A point with no room to spare may be a support vector."
                ),
                rf"\alpha_n = s_n {rest}": PAIRED,
            },
        ),
    )


BINDING = Fraction(1, 2)  # at C = 1 the lecture's four points keep their hard-margin answer
# Links and saved predictions hold these keys.
VARIANTS = {
    "uneven": Variant(msg("Uneven margins"), programs.hard, UNEVEN, ("rho",)),
    "no-bias": Variant(msg("No bias"), programs.no_bias, NO_BIAS, (), "no bias", (r"\w",)),
    "soft": Variant(msg("A soft margin"), programs.soft, SOFT, ("C",), C=BINDING),
    "per-class": Variant(msg("A C for each class"), programs.soft, PER_CLASS, ("C", "C_crosses")),
    "squared": Variant(msg("Squared slack"), programs.squared, SQUARED, ("C",)),
    "ball": Variant(
        msg("The smallest enclosing ball"), programs.ball, BALL, (), "ball", (_C, "R^2")
    ),
    "hard-dual": Variant(msg("The dual itself"), programs.hard, _dual_of_dual(False), kind="dual"),
    "soft-dual": Variant(
        msg("The soft-margin dual itself"),
        programs.soft,
        _dual_of_dual(True),
        ("C",),
        "dual",
        C=BINDING,
    ),
}
