"""The race between the methods, drawn as its laps come in."""

from collections.abc import Sequence

import numpy as np
from htpy import Node

from dualsvm.figures import style
from dualsvm.figures.charts import axes_figure
from dualsvm.figures.style import DUAL, INK, PRIMAL, Figure
from dualsvm.live.context import Context
from dualsvm.live.events import Event
from dualsvm.live.markup import action, choices, columns, row, say
from dualsvm.live.views import View
from dualsvm.text.formulas import amount
from dualsvm.text.messages import Message, msg
from dualsvm.topics.further import race
from dualsvm.topics.further.race import RACES, Lap, Race
from dualsvm.topics.support.progress import progress

LOOKS = (PRIMAL, "circle"), (DUAL, "square"), (INK, "diamond")
MILLISECONDS = 0.2, 1000 * race.LAP_LIMIT  # the least range, which holds still as laps come in


def _chosen(context: Context) -> str:
    return context.settings.choice("race", list(RACES))


def _figure(chosen: Race, laps: Sequence[Lap]) -> Figure:
    traces = []
    for at, (runner, (colour, symbol)) in enumerate(zip(chosen.runners, LOOKS, strict=False)):
        times = [(lap.size, 1000 * lap.seconds) for lap in laps if lap.runner == at and lap.seconds]
        times = times or [(chosen.sizes[0], 0)]  # off the log scale, but it is in the legend
        trace = style.marks(times, symbol, colour, 9, name=style.written(runner.name))
        traces.append(trace | {"mode": "lines+markers", "line": {"color": colour, "width": 3}})
    first, last = chosen.sizes[0], chosen.sizes[-1]
    x = {"dtick": 1, "range": [first - 0.5, last + 0.5]}
    if last > 100 * first:
        x = {"type": "log", "dtick": 1, "range": np.log10([first / 1.3, last * 1.3]).tolist()}
    least = min([MILLISECONDS[0], *(800 * lap.seconds for lap in laps if lap.seconds)])
    y = {"type": "log", "dtick": 1, "range": np.log10([least, MILLISECONDS[1]]).tolist()}
    legend = {"orientation": "h", "x": 0, "y": 1, "yanchor": "bottom"}
    margin = {"l": 64, "r": 8, "t": 8, "b": 46}  # it grows to hold the legend
    titles = chosen.axis, msg("milliseconds")
    return axes_figure(traces, titles, x, y, showlegend=True, legend=legend, margin=margin)


def _result(chosen: Race, laps: Sequence[Lap]) -> Message | None:
    is_over = len(laps) == len(chosen.sizes) * len(chosen.runners)
    if not is_over or not (won := race.winner(chosen, laps)):
        return None
    return msg(
        "At the largest size that was solved, %(size)s, the winner is “%(runner)s”.",
        size=amount(won[1]),
        runner=won[0].name,
    )


def _draw(context: Context) -> Node:
    name = _chosen(context)
    chosen, job = RACES[name], context.job(f"race {name}")
    laps = list(job.results) if job else []
    control = row(action(msg("Start the race"), "start-race", class_="main"))
    if job and job.running:
        control = progress(len(laps), len(chosen.sizes) * len(chosen.runners), "stop-race")
    rules = msg(
        "Each runner solves ever larger random problems, on this server and just now. It drops out "
        "after a solve of over %(seconds)s seconds, or if it would need over %(size)s MB.",
        seconds=race.SLOWEST_LAP,
        size=int(race.MOST_MEMORY / 1e6),
    )
    titles = {key: each.title for key, each in RACES.items()}
    panel = [
        say(chosen.about),
        control,
        say(job.failure if job else None, "bad"),
        say(_result(chosen, laps), "good"),
        say(rules, "small"),
    ]
    picture = context.chart(_figure(chosen, laps), msg("The time of one solve: lower is faster"))
    return [
        row(choices("set", "race", titles, name, msg("Race"))),
        columns(panel, picture, shape="race"),
    ]


def _start(context: Context, _: Event) -> None:
    context.start(f"race {_chosen(context)}", race.run(RACES[_chosen(context)]))


def _stop(context: Context, _: Event) -> None:
    if job := context.job(f"race {_chosen(context)}"):
        job.stop()


VIEW = View(
    "race",
    msg("A race"),
    _draw,
    {"start-race": _start, "stop-race": _stop},
    prompt=msg("Guess which method will win, and then start the race."),
    slides=(20, 21),
    names_model=False,
    uses_points=False,
    shows_answer=False,
)
