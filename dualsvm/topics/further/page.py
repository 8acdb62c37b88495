"""The page Going further: change the primal, predict each step to its dual, and solve both."""

from htpy import Node, div

from dualsvm.lessons.variants.entries import VARIANTS
from dualsvm.live.context import Context
from dualsvm.live.events import Event
from dualsvm.live.markup import menu, row
from dualsvm.live.views import Page, View
from dualsvm.session.settings import VARIANT
from dualsvm.text.messages import msg
from dualsvm.topics.further import dials, picture, steps
from dualsvm.widgets import algebra, editing

KEYS = list(VARIANTS)


def _key(context: Context) -> str:
    if context[VARIANT] == "dual-of-dual":  # as links have it where the board gives the margin
        return "soft-dual" if context.state.model.C else "hard-dual"
    return context[VARIANT] if context[VARIANT] in VARIANTS else KEYS[0]


def _draw(context: Context) -> Node:
    key, titles = _key(context), [each.title for each in VARIANTS.values()]
    variant = VARIANTS[key]
    context[VARIANT] = context[VARIANT] or key  # a link without it means a view that has moved
    chooser = menu("variant", "", titles, KEYS.index(key), msg("The change"))
    return div(".variants")[
        context.after_gesture(lambda: row(chooser, editing.toolbar(context)), dimmed=False),
        algebra.beside(
            [
                dials.draw(context, variant),
                picture.draw(context, variant, dials.read(context, variant)),
            ],
            context.after_gesture(lambda: steps.draw(context, key), dimmed=False),
        ),
    ]


def _choose(context: Context, event: Event) -> None:
    context[VARIANT] = KEYS[event.index(len(KEYS), event.value)]
    context.state.viewpoint = None  # to take in a ball, or the origin


VIEW = View(
    "variants",
    msg("Derive another dual"),
    _draw,
    {"variant": _choose, **dials.HANDLERS, **steps.HANDLERS, **editing.HANDLERS},
    msg("Change the primal, and predict each step to its dual."),
)
PAGE = Page("going_further", msg("Going further"), [VIEW])
