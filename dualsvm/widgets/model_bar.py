"""The controls for the transform or kernel and the soft margin, in a bar above the boards."""

import re
from bisect import bisect_left
from collections.abc import Callable
from dataclasses import replace
from decimal import Decimal
from fractions import Fraction
from typing import Any

from htpy import Node, div, span

from dualsvm.core.features import Features
from dualsvm.core.model import HIGHEST_DEGREE, KINDS, Model
from dualsvm.experiments.results import read_parameter
from dualsvm.live.context import Context
from dualsvm.live.events import Event
from dualsvm.live.markup import action, entry, labelled, menu, slider, switch
from dualsvm.live.views import Handler
from dualsvm.session.settings import MODEL_BAR
from dualsvm.text.formulas import decimal, tex
from dualsvm.text.messages import msg
from dualsvm.text.numbers import spell
from dualsvm.widgets import pinning

# A logarithmic scale of round numbers, from 0.00001 to 100,000.
STEPS = [
    *(
        Fraction(digits, 10) * Fraction(10) ** power
        for power in range(-5, 5)
        for digits in (10, 12, 15, 20, 25, 30, 40, 50, 60, 80)
    ),
    Fraction(10**5),
]
SYMBOLS = {"gamma": tex(r"\gamma"), "coef0": tex(r"\zeta"), "C": tex("C")}


def is_open(context: Context) -> bool:
    return context.get(MODEL_BAR, not context.state.model.is_plain)


def button(context: Context) -> Node:
    text = msg("Model: %(model)s", model=context.state.model.description)
    expanded = str(is_open(context)).lower()
    words = [span(".in-full")[text], span(".in-short")[msg("Model")]]
    return action(words, "model-bar", aria_expanded=expanded, class_="opens")


def draw(context: Context, with_pin: bool = True) -> Node:
    model, is_soft = context.state.model, context.state.model.C is not None
    titles = [each.title for each in KINDS.values()]
    kind = menu("kind", "", titles, list(KINDS).index(model.kind), msg("Features"))
    soft = switch(msg("Soft margin"), "soft", is_soft)
    pin = pinning.button(context) if with_pin else None
    return div(".model-bar", role="group", aria_label=str(msg("The model")))[
        div(".row")[kind, [CONTROLS[name](model) for name in model.kernel.parameters]],
        div(".row")[soft, _sliding("C", model.C) if model.C else None, pin],
    ]


def _degree_menu(model: Model) -> Node:
    degrees = [str(degree + 1) for degree in range(HIGHEST_DEGREE)]
    return menu("degree", "", degrees, model.degree - 1, msg("Degree"))


def _features_box(model: Model) -> Node:
    about = msg("The features, with commas between them")
    text, example = ", ".join(model.features), "x2^2 - 2x1 + 3, x1^2 - 2x2 - 3"
    box = entry("features", "", text, about, class_="wide", placeholder=example, title=about)
    return labelled(tex(r"\Phi(\x) ="), box)


CONTROLS: dict[str, Callable[[Model], Node]] = {  # for each parameter that a kernel may have
    "degree": _degree_menu,
    "features": _features_box,
    "coef0": lambda model: labelled(SYMBOLS["coef0"], _box("coef0", model.coef0)),
    "gamma": lambda model: _sliding("gamma", model.gamma),
}


def _box(name: str, value: Fraction) -> Node:
    is_small_decimal = STEPS[0] <= value < 1 and "e" in spell(value)  # Python writes 1e-05
    text = f"{Decimal(spell(value)):f}" if is_small_decimal else spell(value)
    return entry("parameter", name, text, SYMBOLS[name])


def _sliding(name: str, value: Fraction) -> Node:
    tick = min(bisect_left(STEPS, value), len(STEPS) - 1)
    about = msg("%(name)s, on a logarithmic scale", name=SYMBOLS[name])
    control = slider("slide", name, tick, range(len(STEPS)), about, decimal(value))
    return div(".labelled")[span[SYMBOLS[name]], _box(name, value), control]


def _open_or_close(context: Context, _: Event) -> None:
    context[MODEL_BAR] = not is_open(context)


def _change(context: Context, same_step: bool = False, **fields: Any) -> None:
    state = context.state
    if (model := replace(state.model, **fields)) != state.model:
        state.edit(state.points, model, same_step)
    context[MODEL_BAR] = True  # even once the model is plain again


def _choose_kind(context: Context, event: Event) -> None:
    kind, state = list(KINDS)[event.index(len(KINDS), event.value)], context.state
    features = state.model.features
    if "features" in KINDS[kind].parameters and features == Model.features and state.points.d == 1:
        features = ("x1", "x1^2")
    _change(context, kind=kind, features=features)


def _type_features(context: Context, event: Event) -> None:
    texts = [
        text.strip() for text in re.split("[,;，；、]", _unwrapped(event.value)) if text.strip()
    ]
    _change(context, features=Features(*texts).formulas)


def _unwrapped(text: str) -> str:
    """Drop the brackets of a whole vector, such as (x1^2, x2^2)."""
    first = re.split("[,;，；、]", text.strip())[0]
    is_vector = first.count("(") > first.count(")") and re.fullmatch(r"\(.*\)", text.strip())
    return text.strip()[1:-1] if is_vector else text


def _type_parameter(context: Context, event: Event) -> None:
    if event.name in SYMBOLS:
        _change(context, **{event.name: read_parameter(event.name, event.value)})


def _slide(context: Context, event: Event) -> None:
    if event.name in ("gamma", "C"):
        gesture, before = context.gesture or context.take(event.name, event), context.state.model
        value: dict[str, Any] = {event.name: STEPS[event.index(len(STEPS), event.value)]}
        _change(context, gesture.has_edited, **value)
        gesture.has_edited |= context.state.model != before


def _switch_margin(context: Context, _: Event) -> None:
    model = context.state.model.with_soft_margin(context.state.model.C is None)
    _change(context, C=model.C, idle_C=model.idle_C)


HANDLERS: dict[str, Handler] = {
    "model-bar": _open_or_close,
    "kind": _choose_kind,
    "degree": lambda context, event: _change(
        context, degree=event.index(HIGHEST_DEGREE, event.value) + 1
    ),
    "features": _type_features,
    "parameter": _type_parameter,
    "slide": _slide,
    "soft": _switch_margin,
}
