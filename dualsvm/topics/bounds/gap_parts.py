"""The gap's parts in words: each with its KKT condition, its formula and its value."""

from htpy import Node, div, li, span, ul

from dualsvm.lessons.bounds.gap import Gap
from dualsvm.live.context import Context
from dualsvm.text.formulas import about, equals_decimal, indexed
from dualsvm.text.messages import msg, plural
from dualsvm.text.standard import standard
from dualsvm.widgets import line_panel
from dualsvm.widgets.feedback import tick_or_cross
from dualsvm.working.conditions import DUAL_INNER


def draw(context: Context, gap: Gap) -> Node:
    problem, margins = context.analysis.problem, line_panel.bound_of_line(context).margins

    def part(n: int) -> Node:
        name, colour = indexed(r"\alpha", n), "plus" if problem.y[n] > 0 else "minus"
        words = msg(
            "Point %(n)s adds %(value)s: it does not touch the band, yet $%(name)s > 0$.",
            n=n + 1,
            name=name,
            value=about(gap.of_points[n]),
        )
        if margins[n] < 1:
            words = msg(
                "Point %(n)s adds %(value)s: it falls short of its edge, yet $%(name)s < C$.",
                n=n + 1,
                name=name,
                value=about(gap.of_points[n]),
            )
        return li(data_points=n)[span(f".swatch.of-{colour}"), span[words]]

    rest = plural(
        "%(count)s more point adds %(value)s.",
        "%(count)s more points add %(value)s.",
        len(gap.rest),
        value=about(gap.rest.sum()),
    )
    of_w = standard(r"\half\|\w - \Combination\|^2") + equals_decimal(gap.of_w)
    terms = r"\sum_n \alpha_n(\SignedScore - 1)"
    if problem.is_soft:
        terms = r"\sum_n \alpha_n(\SignedScore - 1 + \xi_n) + \sum_n (C - \alpha_n)\xi_n"
    of_points = standard(terms) + equals_decimal(gap.of_points.sum())
    is_matched = msg(r"Your $\w$ is the one that your $\valpha$ gives.")
    differs = msg(r"Your $\w$ is not yet the one that your $\valpha$ gives.")
    return div(".gap-parts")[
        div[
            div[tick_or_cross(gap.of_w == 0), DUAL_INNER],
            div(".formula")[of_w],
            ul(".plain.small")[li[span(".swatch.of-w"), span[differs if gap.of_w else is_matched]]],
        ],
        div[
            div[tick_or_cross(not gap.of_points.any()), msg("[[complementary slackness]]")],
            div(".formula")[of_points],
            ul(".plain.small")[
                map(part, gap.named.tolist()),
                li[span(".swatch.of-rest"), span[rest]] if len(gap.rest) else None,
            ],
        ],
    ]
