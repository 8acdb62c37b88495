"""The race's times, as a chart."""

from collections.abc import Sequence

from dualsvm.figures import style
from dualsvm.figures.charts import axes_figure
from dualsvm.figures.style import DUAL, INK, PRIMAL, Figure
from dualsvm.topics.further.race import Lap, Race


def race_chart(race: Race, laps: Sequence[Lap]) -> Figure:
    looks = [(PRIMAL, "circle"), (DUAL, "square"), (INK, "diamond")]
    traces = []
    for name, (colour, symbol) in zip(race.runners, looks, strict=False):
        times = [
            (lap.size, 1000 * lap.seconds) for lap in laps if lap.runner == name and lap.seconds
        ]
        trace = style.marks(times, symbol, colour, 9, name=name)
        traces.append(trace | {"mode": "lines+markers", "line": {"color": colour, "width": 3}})
    doubling = race.sizes[-1] > 100
    x = {"type": "log", "dtick": "D2"} if doubling else {"dtick": 1}
    legend = {"x": 0.02, "y": 0.98, "font": {"size": style.FONT_SIZE}}
    y = {"type": "log", "dtick": "D2"}
    return axes_figure(traces, (race.axis, "milliseconds"), x, y, showlegend=True, legend=legend)
