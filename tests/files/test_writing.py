import csv
import io
import random
from fractions import Fraction
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

from dualsvm.core.points import Points
from dualsvm.errors import InputError
from dualsvm.files.reading import read_table, to_points
from dualsvm.files.writing import points_csv

# Files like these are on students' disks: they must stay readable.
SAVED = Path(__file__).with_name("saved")
VERSION_2 = (SAVED / "points-2.csv").read_bytes()
EXAMPLE = Points(
    np.array([[1.0, Fraction(1, 3)], [2.0, -0.5], [3.0, 1e-7]], dtype=object),
    np.array([1, -1, 1]),
    ("id", "=cost"),
    ("zebra", "ant"),
)
NAMES = [
    *("id", "alpha", "role", "y", "label", "x_1", "x_2", "", " a ", "NA", "1", "1.0", "1/3", "-1"),
    *("=1+1", "+1", "-", "@A1", "'", "'=a", "\t=a", 'a"b', "a,b", "a;1", "a\t1", "a\r\n1 2", "# a"),
    *("密度", "a\\", "Total", "y (dualsvm 1)"),
]


def read(content):
    return to_points(read_table(content, "points.csv"))


def contents(points):
    return points.X.tolist(), points.y.tolist(), points.feature_names, points.class_names


@pytest.mark.parametrize("name", ["points-1", "points-2", "points-2-through-libreoffice"])
def test_saved_exports_still_open(name):
    assert contents(read((SAVED / f"{name}.csv").read_bytes())) == contents(EXAMPLE)


def test_version_2_is_written_and_pandas_reads_its_alpha():
    alpha = np.array([Fraction(2, 9), Fraction(2, 9), 0], dtype=object)
    content = points_csv(EXAMPLE, alpha, ["support vector", "support vector", "outside"])
    assert content == VERSION_2
    assert pd.read_csv(io.BytesIO(content))["alpha"].sum() == pytest.approx(4 / 9)


def test_an_export_saved_again_with_semicolons():
    content = VERSION_2.replace(b",", b";").replace(b"0.", b"0,")
    assert contents(read(content)) == contents(EXAMPLE)


@pytest.mark.parametrize("edit", [(b"dualsvm 2", b"dualsvm 3"), (b"y (dualsvm", b"Y (DUALSVM")])
def test_a_header_that_is_not_understood_is_refused(edit):
    with pytest.raises(InputError, match="changed, or comes from a newer"):
        read(VERSION_2.replace(*edit))


def test_an_empty_board_is_reported():
    with pytest.raises(InputError, match="no points"):
        read(points_csv(Points(np.empty((0, 2)), np.empty(0)), None, None))


def test_any_board_comes_back_unchanged_and_holds_no_formula():
    rng = random.Random(0)
    numbers = [0.0, 1.234, -0.1, 1e50, 5e-324, 1 / 3, Fraction(-1, 3), Fraction(10**20 + 1)]
    for _ in range(200):
        count, width = rng.choice([1, 2, 3, 12]), rng.randint(1, 3)
        X = np.array([rng.choices(numbers, k=width) for _ in range(count)], dtype=object)
        if rng.random() < 0.3:
            X[:, 0] = np.arange(1.0, count + 1)
        points = Points(
            X,
            np.array(rng.choices([-1, 1], k=count)),
            rng.choice([(), *[tuple(rng.choices(NAMES, k=width))] * 3]),
            rng.choice([("-1", "+1"), tuple(rng.sample(NAMES, 2))]),
        )
        alpha, roles = rng.choice([None, np.ones(count)]), rng.choice([None, ["inside"] * count])
        content = points_csv(points, alpha, roles)
        assert contents(read(content)) == contents(points), content
        for row in csv.reader(io.StringIO(content.decode("utf-8-sig"), newline="")):
            for cell in row:
                if cell.startswith(("=", "+", "-", "@", "\t", "\r")):
                    float(cell)
