"""Exercises on how large each form is, and what it costs."""

import re
from dataclasses import replace
from fractions import Fraction

from dualsvm.checking.reading import plain
from dualsvm.lessons.exercises.draws import Draws
from dualsvm.lessons.exercises.model import Exercise, Text, choice, count, numbers
from dualsvm.text.formulas import amount, decimal
from dualsvm.text.messages import Message, msg

PRIMAL, DUAL = msg("The primal"), msg("The dual")


def counts(draws: Draws) -> Exercise:
    N, d = draws.shuffled((12, 20, 35, 50, 80, 120, 200, 500))[:2]
    not_by_points = msg("The number of the primal's variables does not depend on the points.")
    not_by_features = msg(r"The number of the dual's variables does not depend on $\dt$.")
    fields = (
        count(
            msg("Variables of the primal"),
            d + 1,
            (
                (d, msg(r"That counts only $\w$. The hyperplane needs one more number.")),
                (N, not_by_points),
                (N + 1, not_by_points),
            ),
            msg(r"Count the numbers in $(b, \w)$."),
        ),
        count(
            msg("Constraints of the primal"),
            N,
            ((N + 1, msg("The primal has no equality constraint.")),),
            msg(r"Count the inequalities $\Constraint$."),
        ),
        count(
            msg("Variables of the dual"),
            N,
            (
                (N + 1, msg(r"Both $b$ and $\w$ have dropped out of the dual.")),
                (d, not_by_features),
                (d + 1, not_by_features),
            ),
            msg("Count the [[Lagrange multiplier|Lagrange multipliers]]."),
        ),
        count(
            msg("Constraints of the dual"),
            N + 1,
            (
                (N, msg(r"That counts only each $\alpha_n \ge 0$. Removing $b$ left one more.")),
                (N + 2, msg("Count the equality once, not as two inequalities.")),
                (1, msg(r"That counts only the equality. Each $\alpha_n$ has a bound too.")),
            ),
            msg(r"Count the conditions that $\valpha$ has to satisfy."),
        ),
    )
    return Exercise(
        msg(
            r"A hard-margin SVM has $N = %(N)s$ points, with $\dt = %(d)s$ features each. Count "
            "the variables and the constraints of the [[primal problem]] and of the "
            "[[dual problem]]. An equality counts as one constraint.",
            N=N,
            d=d,
        ),
        fields,
        msg(
            r"The primal looks for $(b, \w)$, and every point gives it a constraint. The dual "
            "looks for one multiplier for each of those constraints."
        ),
        (
            msg(
                r"The primal's variables are $b$ and the entries of $\w$: $\dt + 1 = %(n)s$.",
                n=d + 1,
            ),
            msg("Each point gives it one constraint: $N = %(n)s$.", n=N),
            msg(r"The dual has one $\alpha_n$ for each point: $N = %(n)s$.", n=N),
            msg(
                r"Its constraints are each $\alpha_n \ge 0$, and $\Balance = 0$: $N + 1 = %(n)s$.",
                n=N + 1,
            ),
        ),
    )


def candidates(draws: Draws) -> Exercise:
    N, support, clear = 100 * draws.between(6, 9), draws.between(11, 99), 10 * draws.between(10, 25)
    fewest = (
        *((few, msg("Every support vector is a candidate.")) for few in (0, 1, 2)),
        (N - clear, msg("A point that nobody checked need not be a candidate.")),
    )
    most = (
        (N, msg("The points that you checked are outside the fat boundary, so they do not count.")),
        (support, msg(r"A candidate may have $\alpha_n = 0$, so it need not be a support vector.")),
        (N - clear - support, msg("The support vectors are candidates too.")),
    )
    return Exercise(
        msg(
            "A hard-margin SVM on %(N)s points has %(support)s "
            "[[support vector|support vectors]]. You check %(clear)s of the other points, and "
            r"each has $\SignedScore > 1$. How many [[candidate|candidates]] can there be?",
            N=N,
            support=support,
            clear=clear,
        ),
        (
            count(
                msg("At least"), support, fewest, msg("Count the points that must be on an edge.")
            ),
            count(msg("At most"), N - clear, most, msg("Count the points that may be on an edge.")),
        ),
        msg(
            "A candidate lies on an edge of the [[fat boundary]]. Which points must lie there, and "
            "which cannot?"
        ),
        (
            msg(
                r"If $\alpha_n > 0$ then $\SignedScore = 1$, so every support vector is a "
                "candidate. That makes at least %(support)s.",
                support=support,
            ),
            msg(
                r"A point with $\alpha_n = 0$ may lie on an edge too, unless you saw that it does "
                "not. That makes at most $%(N)s - %(clear)s = %(most)s$.",
                N=N,
                clear=clear,
                most=N - clear,
            ),
        ),
    )


def cost(draws: Draws) -> Exercise:
    N = draws.pick((5_000, 10_000, 20_000, 25_000, 50_000, 100_000))
    d = draws.pick((10, 100, 200, 1_000, 10_000))
    size, work = Fraction(8 * N * N, 10**9), N * N * d
    size_slips = (
        (size / 2, msg(r"That is half of $\QD$. Here all of it is stored.")),
        (size / 8, msg("Each entry takes 8 bytes, not one.")),
        (Fraction(8 * N * d, 10**9), msg(r"That is the size of the data, not the size of $\QD$.")),
        (size * 1000, msg("That is the size in MB, not in GB.")),
        (size * 10**9, msg("That is the size in bytes, not in GB.")),
    )
    work_slips = (
        (N * N, msg(r"That counts the entries. Each is an inner product of $\dt$ terms.")),
        (work // 2, msg(r"That uses the symmetry of $\QD$. Here every entry is computed.")),
        (N * d, msg(r"That is only one row of $\QD$.")),
    )
    memory = numbers(
        msg("Memory in GB"), size, size_slips, msg("That is not 8 bytes for each entry.")
    )
    products = numbers(
        msg("Multiplications"),
        work,
        work_slips,
        msg("That is not one inner product for each entry."),
    )
    return Exercise(
        msg(
            r"There are $N = %(N)s$ points, with $\dt = %(d)s$ features each. A program computes "
            r"every entry of $\QD$, and stores each in 8 bytes. How many GB ($10^9$ bytes) does it "
            "need? How many multiplications go into the inner products? You may type a large "
            "number like 3e12.",
            N=amount(N),
            d=amount(d),
        ),
        (
            replace(
                memory,
                shown=decimal(size),
                check=lambda text: memory.check(re.sub(r"(?i)gb", "", plain(text))),
            ),
            replace(products, shown=decimal(work)),
        ),
        msg(
            r"$\QD$ has a row and a column for each point. An inner product takes one "
            "multiplication for each feature."
        ),
        (
            msg(r"$\QD$ has $N^2 = %(entries)s$ entries.", entries=amount(N * N)),
            msg(
                "At 8 bytes each, that is %(bytes)s bytes, or %(size)s GB.",
                bytes=amount(8 * N * N),
                size=decimal(size),
            ),
            msg(
                r"Each entry takes $\dt$ multiplications, so all of them take "
                r"$N^2 \dt = %(work)s$.",
                work=decimal(work),
            ),
        ),
    )


def suitable_form(draws: Draws) -> Exercise:
    shapes: list[list[int]] = []
    while len(shapes) < 3:
        few, many = draws.pick((10, 20, 50, 100, 300)), draws.pick((20_000, 100_000, 1_000_000))
        if (shape := draws.shuffled((few, many))) not in shapes:
            shapes.append(shape)
    fields, worked = [], []
    for name, (N, d) in zip("ABC", shapes, strict=True):
        too_many = msg("That form would have %(count)s variables here.", count=max(N, d + 1))
        faults: dict[Text, Message | None] = {PRIMAL: None, DUAL: None}
        faults[PRIMAL if d > N else DUAL] = too_many
        label = msg(
            r"Data set %(name)s, with $N = %(N)s$ and $\dt = %(d)s$",
            name=name,
            N=amount(N),
            d=amount(d),
        )
        fields.append(choice(label, faults))
        worked.append(
            msg(
                r"For %(name)s, the primal has $\dt + 1 = %(primal)s$ variables and the dual has "
                "$N = %(dual)s$.",
                name=name,
                primal=amount(d + 1),
                dual=amount(N),
            )
        )
    return Exercise(
        msg("For each data set, which form of the SVM gives the [[QP]] with fewer variables?"),
        tuple(fields),
        msg("One form has a variable for each feature, and the other has one for each point."),
        (*worked, msg("Whichever you solve, you get the same hyperplane.")),
    )
