"""Running an experiment in the background, and saving its rows with the board as they come."""

from collections.abc import Container, Iterator
from contextlib import suppress
from dataclasses import dataclass
from itertools import chain

import numpy as np

from dualsvm.core.points import Points
from dualsvm.experiments.results import Results
from dualsvm.experiments.sweep import Row, Sweep
from dualsvm.files.packing import digest
from dualsvm.live.context import Context
from dualsvm.live.jobs import Job
from dualsvm.session.board_state import BoardState
from dualsvm.session.document import Document
from dualsvm.session.settings import EXPERIMENT_RESULTS
from dualsvm.solvers import workers
from dualsvm.solvers.clock import Clock
from dualsvm.topics.data.experiment_settings import ExperimentSettings

NAME = "experiment"  # of the job, and of its run in the scratch
TIME_LIMIT = 600  # seconds


class _Stopped(Exception):
    """Ends a worker in the middle of a solve."""


@dataclass
class Run:
    sweep: Sweep
    results: Results  # so far
    board: str  # the id of the board that it was started on
    job: Job | None = None
    is_waiting: bool = True  # for a worker
    _text: str = ""  # the results as they are saved

    def rows(self) -> Iterator[Row]:
        with suppress(_Stopped):
            clock = Clock(TIME_LIMIT, self._end_if_stopped)
            # A lambda, so that the worker need not import this module and the live layer.
            rows = workers.stream(
                lambda sweep: chain([None], sweep.rows()), self.sweep, clock=clock
            )
            for row in rows:
                self.is_waiting = False  # the first item, None, says only that
                if row is not None:
                    yield row

    def save(self, document: Document) -> None:
        """Put the rows that are done with their board. Loading another board ends the run."""
        assert self.job
        if document.board.revision.id != self.board:
            self.job.stop()
            return
        if len(rows := list(self.job.results)) > len(self.results.lines):
            self.results = self.results.with_rows(self.sweep, rows)
            self._text = self.results.as_text()
        if self._text:
            document.board[EXPERIMENT_RESULTS] = self._text

    def _end_if_stopped(self, seconds: float) -> None:
        if self.job and not self.job.running:
            raise _Stopped


def start(context: Context, settings: ExperimentSettings) -> None:
    sweep = settings.sweep()
    state, varied = context.state, {name: len(values) for name, values in sweep.grid.items()}
    results = Results(
        state.model, points_digest(state, varied), varied, (), settings.plan, sweep.validation
    )
    run = context.workspace.scratch[NAME] = Run(sweep, results, state.revision.id)
    context.start(NAME, run.rows())
    run.job = context.workspace.jobs[NAME]
    run.job.save = run.save
    del state[EXPERIMENT_RESULTS]


def stop(context: Context) -> None:
    if job := context.workspace.jobs.get(NAME):
        job.stop()


def current(context: Context) -> tuple[Results | None, Run | None]:
    """Return this board's results so far, and its run if that was started in this tab."""
    state, run = context.state, context.workspace.scratch.get(NAME)
    if run is None or run.board != state.revision.id:
        return Results.from_text(state[EXPERIMENT_RESULTS]), None
    context.job(NAME)  # so that the view follows it
    run.save(context.workspace.document)  # it may have ended since this frame began
    return run.results, run


def points_digest(state: BoardState, varied: Container[str]) -> str:
    """Loading a row may change which class is ○, and its results still hold."""

    def digest_of(points: Points) -> str:
        by_class = "positive" in varied and points.labels is not None
        signs = np.zeros(len(points)) if by_class else points.y
        return digest(np.column_stack([points.X, signs]).astype(float).tobytes())

    both = [points for points in (state.points, state.test) if points is not None]
    key = NAME, "positive" in varied, state.test
    return state.analysis.keep(key, lambda: " ".join(map(digest_of, both)))
