from dataclasses import replace

import pytest

from dualsvm.core.tolerances import TRUSTED
from dualsvm.solvers.solve import solve_problem
from dualsvm.topics.cost import counts as cost
from dualsvm.topics.further import race


@pytest.mark.parametrize("name", race.RACES)
def test_every_runner_is_timed_on_the_small_sizes(name):
    short = replace(race.RACES[name], sizes=race.RACES[name].sizes[:1])
    laps = list(race.run(short))
    assert [lap.runner for lap in laps if lap.seconds > 0] == list(short.runners)
    assert laps[-1].done == 1


def test_a_runner_that_would_need_much_memory_drops_out():
    laps = race.run(replace(race.RACES["More points"], sizes=(30_000,)))
    assert [lap.runner for lap in laps if lap.seconds is None] == ["dual"]


def test_the_lectures_counts():
    assert "3.6 GB for half" in cost.comparison(30_000, 2)[2][2]
    assert cost.dual_cost(1000, 10**6).setup == 10**12
    assert (cost.suits(30_000, 2), cost.suits(1000, 10**6)) == ("primal", "dual")


def test_a_runner_drops_out_at_the_time_limit(monkeypatch):
    monkeypatch.setattr(race, "LAP_LIMIT", -1)
    laps = list(race.run(replace(race.RACES["Kernel against Φ"], sizes=(1, 2))))
    assert [lap.seconds for lap in laps] == [None] * 4


def test_the_kernel_needs_no_rationals_at_any_degree():
    curved = race.RACES["Kernel against Φ"]
    for degree in curved.sizes:
        s = solve_problem(*curved.runners["kernel"](degree))
        assert not s.certificate.exact and s.plane.rounding(s.problem) < TRUSTED / 10
