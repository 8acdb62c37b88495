from dataclasses import replace

import pytest

from dualsvm.solvers.solve import solve_problem
from dualsvm.topics.further import race


@pytest.mark.parametrize("name", race.RACES)
def test_every_runner_is_timed_on_the_smallest_size(name):
    short = replace(race.RACES[name], sizes=race.RACES[name].sizes[:1])
    timed = [lap.runner for lap in race.run(short) if lap.seconds > 0]
    assert timed == list(range(len(short.runners)))


def test_a_runner_that_would_need_much_memory_drops_out():
    dual = race.RACES["points"].runners[1]
    assert dual.method == "dual" and race.lap(dual, 30_000, 125) is None


def test_a_runner_drops_out_at_the_time_limit(monkeypatch):
    monkeypatch.setattr(race, "LAP_LIMIT", -1)
    assert race.lap(race.RACES["kernel"].runners[0], 1, 1) is None


def test_a_slow_runner_runs_no_further_lap(monkeypatch):
    monkeypatch.setattr(race, "SLOWEST_LAP", 0)
    laps = race.run(replace(race.RACES["kernel"], sizes=(1, 2)))
    assert [lap.seconds is None for lap in laps] == [False, False, True, True]


def test_the_kernel_needs_no_rationals_at_any_degree():
    curved = race.RACES["kernel"]
    for degree in curved.sizes:
        assert not solve_problem(curved.runners[1].problem(degree), "dual").certificate.exact


def test_the_winner_is_the_fastest_at_the_largest_size_solved():
    points = race.RACES["points"]
    times = [(0, 125, 0.001), (1, 125, 0.5), (0, 250, 0.2), (1, 250, None), (2, 250, 0.1)]
    assert race.winner(points, [race.Lap(*each) for each in times]) == (points.runners[2], 250)
    assert race.winner(points, [race.Lap(0, 125, None)]) is None
