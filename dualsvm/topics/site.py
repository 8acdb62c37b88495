"""Every live view, by the name that a page mounts it under."""

from functools import partial

from htpy import Node, button

from dualsvm.figures.views import solved_board
from dualsvm.live.markup import row, say
from dualsvm.live.scene import Context, Scene
from dualsvm.topics.bounds import geometry
from dualsvm.topics.bounds import views as bounds
from dualsvm.topics.derivation import views as derivation
from dualsvm.topics.further import curves
from dualsvm.topics.further import solver_views as solvers
from dualsvm.topics.further.race import RACES
from dualsvm.topics.further.race_chart import race_chart
from dualsvm.topics.playground import views as playground
from dualsvm.topics.playground.editing import view_buttons
from dualsvm.topics.practice import views as practice
from dualsvm.topics.support import learner_views as learners
from dualsvm.topics.support import views as support


def _footer(context: Context) -> Node:
    if context.workspace.fits_a_link:
        return row(button(type="button", data_copy=True)["Copy link"])
    return say("These points are too many for a link, and a reload would lose them.", "small")


def _overview(context: Context) -> Node:
    figure = solved_board(context.new_board(), "dual")
    return [
        context.board(figure, "Your points, solved. SVG and PNG save this figure"),
        row(*view_buttons()),
    ]


def _race(name: str, context: Context) -> Node:
    laps = context.workspace.laps.get(name, [])
    return context.chart(
        race_chart(RACES[name], laps), "Measured just now on this server. Lower is faster", "race"
    )


SCENES = {
    "playground": playground.SCENE,
    "choose": bounds.CHOOSE,
    "squeeze": bounds.SQUEEZE,
    "curves": curves.SCENE,
    "hulls": geometry.SCENE,
    "failures": bounds.FAILURES,
    **{f"step {number}": scene for number, scene in enumerate(derivation.STEPS, start=1)},
    "matter": support.MATTER,
    "building": support.BUILDING,
    "perceptron": learners.PERCEPTRON,
    "regression": learners.REGRESSION,
    "forms": support.FORMS,
    **{f"race {name}": Scene(partial(_race, name), names_model=False) for name in RACES},
    "rounds": solvers.ROUNDS,
    "raw": solvers.RAW,
    "challenge": practice.CHALLENGE,
    "exercise": practice.EXERCISE,
    "overview": Scene(_overview),
    "footer": Scene(_footer, names_model=False),
}
