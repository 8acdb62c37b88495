"""The buttons that download the worked solution. A view that draws them takes `HANDLERS`."""

from htpy import Node

from dualsvm.lessons.derivation import worked_solution
from dualsvm.live.context import Context
from dualsvm.live.events import Event
from dualsvm.live.markup import action
from dualsvm.live.views import Handler
from dualsvm.text.messages import msg


def buttons() -> list[Node]:
    return [
        action(msg("Download the worked solution"), "worked-solution", "html", data_once=True),
        action(msg("The same as LaTeX"), "worked-solution", "tex", data_once=True),
        action(msg("Download a one-page summary"), "worked-solution", "summary", data_once=True),
    ]


def _download(context: Context, event: Event) -> None:
    if event.name == "tex":
        context.download("worked-solution.tex", worked_solution.as_latex(context.analysis))
    elif event.name == "summary":
        context.download("summary.html", worked_solution.summary_page(bool(context.state.model.C)))
    else:
        context.download("worked-solution.html", worked_solution.as_html(context.analysis))


HANDLERS: dict[str, Handler] = {"worked-solution": _download}
