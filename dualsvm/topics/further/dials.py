"""The sliders of a variant's parameters. Each moves along the values of its setting."""

from fractions import Fraction

from htpy import Node, div, span

from dualsvm.lessons.variants.answer import CIRCLES, MOST_POINTS, Dials
from dualsvm.lessons.variants.model import Variant
from dualsvm.live.context import Context
from dualsvm.live.events import Event
from dualsvm.live.markup import Words, labelled, menu, slider
from dualsvm.live.views import Handler
from dualsvm.session.settings import DIALS, PRICE, WHOSE_MARGIN
from dualsvm.text.formulas import in_full, tex
from dualsvm.text.messages import msg, point_names


def read(context: Context, variant: Variant) -> Dials:
    values = {name: Fraction(context[DIALS[name]]) for name in variant.dials}
    if "C" in values and PRICE not in context:
        values["C"] = context.state.model.C or variant.C
    whose = context[WHOSE_MARGIN]
    return Dials(**values, whose=whose if whose < _count(context) else CIRCLES)


def _count(context: Context) -> int:
    return min(len(context.state.points), MOST_POINTS)


def draw(context: Context, variant: Variant) -> Node:
    dials = read(context, variant)
    labels: dict[str, Words] = {"rho": tex(r"\rho"), "C": tex("C"), "C_crosses": msg("$C$ for ×")}
    if dials.C_crosses:
        labels["C"] = msg("$C$ for ○")

    def dial(name: str) -> Node:
        value, stops = getattr(dials, name), DIALS[name].others
        ticks, reading = range(len(stops)), in_full(value)
        tick = min(ticks, key=lambda at: abs(Fraction(stops[at]) - value))
        control = slider("dial", name, tick, ticks, labels[name], reading)
        return labelled(labels[name], control, span(".reading")[reading])

    whose: Node = None
    if "rho" in variant.dials:
        options = [msg("every ○"), *(point_names([n]) for n in range(_count(context)))]
        whose = menu("whose", "", options, dials.whose + 1, msg(r"$\rho$ for"))
    return div(".dials")[map(dial, variant.dials), whose]


def _turn(context: Context, event: Event) -> None:
    if setting := DIALS.get(event.name):
        context[setting] = setting.others[event.index(len(setting.others), event.value)]
        context.take(event.name, event)


def _choose_whose(context: Context, event: Event) -> None:
    context[WHOSE_MARGIN] = event.index(_count(context) + 1, event.value) - 1


HANDLERS: dict[str, Handler] = {"dial": _turn, "whose": _choose_whose}
