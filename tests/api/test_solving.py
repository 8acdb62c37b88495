"""A caller's own labels and columns."""

import pickle
import subprocess
import sys
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

import dualsvm
from tests.truth import LECTURE

X, y = LECTURE


@pytest.mark.parametrize("container", [list, np.array, pd.Series, pd.Categorical])
@pytest.mark.parametrize(
    ("minus", "plus"),
    [
        (-1, 1),
        (0, 1),
        (False, True),
        (1, 2),
        (1.5, 10.0),
        ("no", "yes"),
        ("-", "+"),
        ("-1", "+1"),
        ("x", "o"),
        ("×", "○"),
    ],
)
def test_any_two_labels(minus, plus, container):
    s = dualsvm.solve(X, container([minus, minus, plus, plus]))
    assert s.classes == (minus, plus) and s.w.tolist() == [1, -1]
    predicted = s.predict([[5, 0], [0, 5]]).tolist()
    assert predicted == [plus, minus] and type(predicted[0]) is type(plus)


def test_columns_must_be_those_of_training():
    frame = pd.DataFrame(X, columns=["a", "b"])
    s = dualsvm.solve(frame, y)
    assert s.predict(frame).tolist() == s.predict(X).tolist() == y
    for other in (frame[["b", "a"]], frame.rename(columns={"b": "c"})):
        for ask in (s.predict, s.decision_function):
            with pytest.raises(dualsvm.InputError, match="'a' and 'b'"):
                ask(other)
        with pytest.raises(dualsvm.InputError, match="'a' and 'b'"):
            dualsvm.sweep(frame, y, test=(other, y))


def test_a_solution_and_a_refusal_can_be_pickled():
    s = pickle.loads(pickle.dumps(dualsvm.solve(X, ["no", "no", "yes", "yes"])))
    assert s.predict([[5, 0]]).tolist() == ["yes"]
    with pytest.raises(dualsvm.NotSeparable) as raised:
        dualsvm.solve([0, 1, 2], [1, -1, 1])
    copy = pickle.loads(pickle.dumps(raised.value))
    assert copy.witness.tolist() == [0.5, 1, 0.5] and str(copy) == str(raised.value)


def test_importing_and_solving_load_nothing_heavy():
    code = "import sys, dualsvm; dualsvm.solve([0, 1], [0, 1]); print(*sys.modules)"
    root = Path(dualsvm.__file__).parents[1]
    loaded = subprocess.check_output([sys.executable, "-c", code], cwd=root, text=True).split()
    assert "dualsvm" in loaded
    assert not {"streamlit", "plotly", "sklearn", "pandas", "joblib"} & set(loaded)
