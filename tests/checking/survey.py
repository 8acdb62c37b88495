"""Mark real solvers' answers, rounded ones and wrong ones, as arrays and as text.

`python -m tests.checking.survey 400` prints the counts for that many problems.
"""

import sys
from collections import Counter

import numpy as np
from sklearn.svm import SVC

import dualsvm
from tests.truth import grid_problem


def problems(count):
    rng = np.random.default_rng(0)
    while count:
        X, y = grid_problem(rng)
        X = (X + rng.normal(size=X.shape) * rng.integers(2)).round(1)
        C = (None, 0.1, 1, 10)[rng.integers(4)]
        try:
            solution = dualsvm.solve(X, y, C=C)
        except dualsvm.NotSeparable:
            continue
        count -= 1
        yield X, y, C, solution, rng


def outcome(solution, answer, spell):
    verdict = solution.check(**{name: spell(values) for name, values in answer.items()})
    return "right" if verdict else "needs digits" if verdict.needs_digits else "wrong"


def answers(X, y, C, solution, rng):
    svc, alpha = SVC(kernel="linear", C=C or 1e6).fit(X, y), np.zeros(len(y))
    alpha[svc.support_] = np.abs(svc.dual_coef_[0])
    yield "SVC's w and b", {"w": svc.coef_, "b": svc.intercept_}
    yield "SVC's α", {"alpha": alpha}
    yield "α to two places", {"alpha": solution.alpha.round(2)}
    yield "w and b to two places", {"w": solution.w.round(2), "b": np.round([solution.b], 2)}
    # Each of these is wrong by construction, and by more than its digits could hide.
    for places in (3, 5, 12):
        share = rng.choice([-1, 1]) * rng.uniform(0.03, 0.3)
        step, b = share * solution.alpha.max(), np.array([solution.b])
        one = np.arange(len(y)) == rng.choice(solution.support)
        low, high = map(float, solution.b_range)
        wrong = [
            {"alpha": solution.alpha * (1 + share)},
            {"alpha": solution.alpha + step * one},
            {"w": solution.w, "b": b + np.sign(share) * ((high - low) / 2 + 0.1 + abs(b) / 10)},
        ]
        if solution.w.any():
            wrong.append({"w": solution.w * (1 + share), "b": b * (1 + share)})
        for answer in wrong:
            yield "wrong", {name: significant(values, places) for name, values in answer.items()}


def significant(values, digits):
    return np.array([float(f"{value:.{digits}g}") for value in values])


def survey(count):
    counts = Counter()
    for X, y, C, solution, rng in problems(count):
        for kind, answer in answers(X, y, C, solution, rng):
            spellings = (np.array, str, lambda values: str(values.tolist()))
            as_array, printed, listed = (outcome(solution, answer, each) for each in spellings)
            counts[kind, "array", as_array] += 1
            counts[kind, "printed", printed] += 1
            counts["text", "agrees" if as_array == printed == listed else "differs"] += 1
    return counts


if __name__ == "__main__":
    for key, number in sorted(survey(int(sys.argv[1])).items()):
        print(*key, number, sep="\t")
