"""The tab Experiments: vary C, gamma, the degree or the positive class, and compare the models."""

import htpy as h
from htpy import Node, div, span

from dualsvm.errors import InputError
from dualsvm.experiments.results import Line, Results
from dualsvm.experiments.validation import Validation
from dualsvm.live.context import Context
from dualsvm.live.events import Event
from dualsvm.live.markup import (
    action,
    choices,
    columns,
    entry,
    form,
    grid,
    labelled,
    row,
    say,
    switch,
)
from dualsvm.live.views import View
from dualsvm.session.settings import EXPERIMENT_CHART, EXPERIMENT_VALIDATION
from dualsvm.text.formulas import amount, decimal
from dualsvm.text.messages import Message, msg, paragraph, plural
from dualsvm.topics.data import experiment_chart, experiment_run
from dualsvm.topics.data.experiment_chart import NAMES, value_of
from dualsvm.topics.data.experiment_run import Run
from dualsvm.topics.data.experiment_settings import ExperimentSettings
from dualsvm.widgets import model_bar

COUNTED = {"E_in": "training_errors", "E_out": "test_errors"}
VALIDATIONS: dict[str, Node] = {
    "none": msg("None"),
    "folds": msg("Cross-validation"),
    "hold_out": msg("Hold-out"),
}
SIZES = {"folds": msg("Folds"), "hold_out": msg("Points held out")}


def draw(context: Context) -> Node:
    context.analysis.floats  # noqa: B018  (raises the reason if these points make no problem)
    results, run = experiment_run.current(context)
    done = results if results and results.lines else None
    controls = [
        _what_varies(_settings(context)),
        _validation(_settings(context)),
        _buttons(context, results, run),
    ]
    return div(".data")[
        model_bar.draw(context, with_pin=False),
        columns(
            form(*controls),
            [
                div(role="status")[say(_why_old(context, done) if done else None, "info")],
                _chart(context, done) if done and done.plotted else _invitation(context),
            ],
            shape="experiment",
        ),
        div[_table(context, done, run) if done else None],
    ]


def _settings(context: Context) -> ExperimentSettings:
    return ExperimentSettings(context, context.state)


def _what_varies(settings: ExperimentSettings) -> Node:
    def line(name: str) -> Node:
        about = msg("Values of %(name)s", name=NAMES[name])
        is_varied = name in settings.varied
        values = entry(
            "enter",
            name,
            settings.text(name),
            about,
            class_={"wide": True, "unused": not is_varied},
        )
        return div(".varying")[switch(NAMES[name], "vary", is_varied, name), values]

    return [
        say(msg("Choose one or two things to vary. The bar above sets the rest."), "small"),
        div[map(line, settings.parameters)],
    ]


def _validation(settings: ExperimentSettings) -> Node:
    kind, about = settings.validation, msg("Validation")
    boxes = {}
    if kind in SIZES:
        boxes = {kind: SIZES[kind], "repeats": msg("Repeats"), "seed": msg("Seed")}
    return [
        row(span[about], choices("set", EXPERIMENT_VALIDATION.name, VALIDATIONS, kind, about)),
        row(
            *(
                labelled(text, entry("enter", k, settings.text(k), text))
                for k, text in boxes.items()
            )
        ),
    ]


def _buttons(context: Context, results: Results | None, run: Run | None) -> Node:
    job = run.job if run else None
    if not (results and run and job and job.running):
        stopped = results and len(results.lines) < results.planned and _how_far(results)
        return [
            row(
                action(msg("Run"), "run", class_="main", data_once=True, data_submit="on click"),
                span(".small", role="status")[stopped or None],
            ),
            say(job.failure if job else None, "bad"),
        ]
    waiting = msg("It starts as soon as the server has room for it.")
    bar = h.progress(value=len(results.lines), max=results.planned, aria_label=str(msg("Progress")))
    state = waiting if run.is_waiting else _how_far(results)
    return [
        row(action(msg("Stop"), "stop", data_once=True), span(".small", role="status")[state], bar)
    ]


def _how_far(results: Results) -> Message:
    return plural(
        "%(count)s of %(planned)s models is done.",
        "%(count)s of %(planned)s models are done.",
        len(results.lines),
        planned=results.planned,
    )


def _invitation(context: Context) -> Node:
    points, test = context.state.points, context.state.test
    measured = msg(
        r"Each model is solved on the board's %(count)s points. The table gives its "
        r"[[training error]] $\Ein$, its [[support vector|support vectors]] and its [[margin]].",
        count=len(points),
    )
    if test is None:
        tested = msg(r"For the [[test error]] $\Eout$, add a test file in the tab Import.")
    else:
        tested = msg(
            r"Your %(count)s test points give its [[test error]] $\Eout$.", count=len(test)
        )
    validated = msg(
        r"Validation solves each model again without some of the points, and tests it on those. "
        r"The result, $E_{\text{val}}$, estimates $\Eout$ without a test file."
    )
    return [say(paragraph(measured, tested)), say(validated)]


def _why_old(context: Context, results: Results) -> Message | None:
    if _is_stale(context, results):
        return msg("The points have changed since this experiment. Run it again for the new ones.")
    if results.plan and results.plan == _settings(context).plan:
        return None
    return msg("These results are from an earlier run. Press “Run” for the settings now shown.")


def _chart(context: Context, results: Results) -> Node:
    options = experiment_chart.charts(results)
    chosen = (
        context[EXPERIMENT_CHART] if context[EXPERIMENT_CHART] in options else next(iter(options))
    )
    caption = msg(
        "%(measure)s against %(name)s", measure=options[chosen], name=NAMES[results.plotted[-1]]
    )
    return [
        row(
            choices(
                "set", EXPERIMENT_CHART.name, dict(options), chosen, msg("What the chart shows")
            )
        ),
        context.chart(
            experiment_chart.figure(results, chosen),
            caption,
            experiment_chart.reading(results, chosen),
            "experiment",
        ),
    ]


def _table(context: Context, results: Results, run: Run | None) -> Node:
    measures = [name for name in results.measures if name in NAMES]
    is_stale = _is_stale(context, results)
    rows = [
        [
            *(value_of(line.setting[name]) for name in results.varied),
            *_measured(line, measures),
            action(msg("Load"), "load", n, disabled=is_stale),
        ]
        for n, line in enumerate(results.lines)
    ]
    header = [*(NAMES[name] for name in (*results.varied, *measures)), span(".small")[msg("Model")]]
    failures = [row.failure for row in run.job.results if row.failure] if run and run.job else []
    return [
        grid(header, rows, msg("The results of the experiment")),
        row(action(msg("Download the table (CSV)"), "table")),
        _key(results),
        [say(failure, "small") for failure in failures[:1]],
    ]


def _measured(line: Line, measures: list[str]) -> list[Node]:
    if line.measures.get("E_in") is None:
        why = msg("not separable") if line.is_inseparable else msg("no answer")
        return [why, *["—"] * (len(measures) - 1)]
    return [_cell(line, name) for name in measures]


def _cell(line: Line, name: str) -> Node:
    value, count = line.measures[name], line.measures.get(COUNTED.get(name, ""))
    if value is None:
        return "—"
    return [
        amount(value) if isinstance(value, int) else decimal(value),
        None if count is None else span(".small")[f" ({count:,})"],
        " *" if name == "support_vectors" and line.measures.get("alpha_unique") is False else None,
    ]


def _key(results: Results) -> Node:
    first, lines = results.model_of(results.lines[0]), results.lines
    notes = [
        paragraph(
            msg("The first row's model is: %(model)s.", model=first.description),
            msg("A number in brackets counts the mistakes."),
        )
    ]
    if results.validation:
        notes.append(_validated_by(results.validation))
    if "times_best" in results.measures:
        notes.append(
            msg(
                r"“Times best” counts the repeats in which a model had the least $E_{\text{val}}$ "
                "of those with the same class ○. The earlier row wins a tie."
            )
        )
    if any(line.measures.get("alpha_unique") is False for line in lines):
        notes.append(
            msg(
                r"* Other $\valpha$ may be optimal here, so another solver may count other "
                "support vectors."
            )
        )
    if any(line.measures.get("w_norm") == 0 for line in lines):
        notes.append(
            msg(r"Where $\|\w\| = 0$ there is no boundary, and every point gets the same class.")
        )
    return [say(note, "small") for note in notes]


def _validated_by(validation: Validation) -> Message:
    fields = {
        "repeats": plural("%(count)s repeat", "%(count)s repeats", validation.repeats),
        "seed": str(validation.seed),
    }
    if validation.folds:
        return msg(
            r"$E_{\text{val}}$ is from %(folds)s-fold cross-validation, with %(repeats)s and "
            "seed %(seed)s.",
            folds=validation.folds,
            **fields,
        )
    return msg(
        r"$E_{\text{val}}$ is from holding out %(points)s, with %(repeats)s and seed %(seed)s.",
        points=plural("%(count)s point", "%(count)s points", validation.hold_out or 0),
        **fields,
    )


def _is_stale(context: Context, results: Results) -> bool:
    return results.points != experiment_run.points_digest(context.state, results.varied)


def _require_results(context: Context) -> Results:
    results, _ = experiment_run.current(context)
    if results is None:
        raise InputError(msg("That is no longer there."))
    return results


def _enter(context: Context, event: Event) -> None:
    settings = _settings(context)
    settings.enter(event.name, event.value)
    if event.name in settings.parameters and event.name not in settings.varied:
        settings.toggle(event.name)


def _load(context: Context, event: Event) -> None:
    results, state = _require_results(context), context.state
    line = results.lines[event.index(0 if _is_stale(context, results) else len(results.lines))]
    points, test = state.points, state.test
    if positive := line.setting.get("positive"):
        points, test = points.against_the_rest(positive), test and test.against_the_rest(positive)
    state.edit(points, results.model_of(line))
    state.set_test(test, same_step=True)
    context.go("playground")


VIEW = View(
    "experiments",
    msg("Experiments"),
    draw,
    {
        **model_bar.HANDLERS,
        "vary": lambda context, event: _settings(context).toggle(event.name[:20]),
        "enter": _enter,
        "run": lambda context, _: experiment_run.start(context, _settings(context)),
        "stop": lambda context, _: experiment_run.stop(context),
        "load": _load,
        "table": lambda context, _: context.download(
            "experiment.csv", _require_results(context).as_csv()
        ),
    },
    prompt=msg("Solve the same points under many models, and see how the errors change."),
    names_model=False,
)
