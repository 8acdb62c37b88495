"""What we ask of a machine: its Python, and the packages in requirements.txt."""

import ast
import os
import subprocess
import sys
import tomllib
from importlib.metadata import packages_distributions, version
from pathlib import Path
from platform import machine

import pytest
from packaging.requirements import Requirement
from packaging.specifiers import SpecifierSet
from packaging.utils import canonicalize_name
from packaging.version import Version

from tests.browser.classroom import learn, seat
from tests.browser.harness import Server

ROOT = Path(__file__).parents[1]
PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
LINES = (ROOT / "requirements.txt").read_text(encoding="utf-8").splitlines()
LINES += PROJECT["optional-dependencies"]["sklearn"]
DECLARED = {each.name: each for each in (Requirement(line) for line in LINES if line[:1].isalpha())}
APPLICABLE = {name for name, each in DECLARED.items() if not each.marker or each.marker.evaluate()}

# From googlecolab/backend-info, August 2026.
COLAB = """babel 2.18.0, charset-normalizer 3.4.9, cloudpickle 3.1.2, contourpy 1.3.3, cvxopt 1.3.2,
joblib 1.5.3, lark 1.3.1, numba 0.61.2, numpy 2.1.3, openpyxl 3.1.5, orjson 3.12.0, pandas 2.2.3,
plotly 5.24.1, psutil 5.9.5, scikit-learn 1.6.1, scipy 1.16.3, threadpoolctl 3.6.0, tqdm 4.67.3"""


def imported():
    paths = [ROOT / "app.py", *ROOT.glob("pages/*.py"), *ROOT.glob("dualsvm/**/*.py")]
    for node in (node for path in paths for node in ast.walk(ast.parse(path.read_bytes()))):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            yield node.module


def test_we_declare_what_we_import_and_import_what_we_declare():
    modules = {name.partition(".")[0] for name in imported()}
    modules -= {"dualsvm", *sys.stdlib_module_names}
    owners = packages_distributions()
    used = {canonicalize_name(owners.get(module, [module])[0]) for module in modules}
    assert used | {"uvloop"} == set(DECLARED)  # which the server finds by itself


def test_colab_keeps_every_package_but_plotly():
    versions = dict(map(str.split, COLAB.split(",")))
    replaced = [name for name, has in versions.items() if has not in DECLARED[name].specifier]
    assert replaced == ["plotly"]


@pytest.mark.skipif(
    (Path(sys.prefix).name, sys.version_info[:2], sys.platform, machine())
    != ("lowest", (3, 11), "linux", "x86_64"),
    reason="only `make test-lowest` installs the lower bounds, and elsewhere some have no wheel",
)
def test_the_lowest_versions_are_the_lower_bounds():
    bounds = {
        name: Version(clause.version)
        for name in APPLICABLE
        for clause in DECLARED[name].specifier
        if clause.operator == ">="
    }
    assert {name: Version(version(name)) for name in APPLICABLE} == bounds


def test_the_app_runs_on_the_installed_versions():
    with Server() as server, seat(server.url) as send:
        _, meant, held = learn(send, seed=0, turns=2, pause=0)
        assert len(held) == 6 and held == meant and not server.new_faults()


@pytest.fixture
def make_run(tmp_path):
    """Ask `make run` for its commands, in a fresh folder on a pretended machine."""

    def pretend(path, answer):
        (tmp_path / path).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / path).write_text(f"#!/bin/sh\necho {answer}\n")
        (tmp_path / path).chmod(0o755)

    def run(python, *settings, macos="", processor="arm64", environment=None):
        for name, answer in {"python3": python, "sw_vers": macos, "uname": processor}.items():
            pretend(f"bin/{name}", answer)
        if environment:
            pretend(".venv/bin/python", environment)
        (tmp_path / "requirements.txt").touch()
        command = ["make", "--dry-run", "-f", ROOT / "Makefile", "run", *settings]
        path = {"PATH": f"{tmp_path / 'bin'}{os.pathsep}{os.environ['PATH']}"}
        return subprocess.run(command, cwd=tmp_path, env=path, capture_output=True, text=True)

    return run


def refusal(made):
    assert made.returncode and not made.stdout
    [line] = made.stderr.splitlines()
    return line


@pytest.mark.parametrize("python", [f"3.{minor}" for minor in range(9, 17)])
def test_make_takes_the_pythons_that_pip_does_and_refuses_others_in_a_line(make_run, python):
    made = make_run(python)
    if python in SpecifierSet(PROJECT["requires-python"]):
        assert made.returncode == 0 and "streamlit run" in made.stdout
    else:
        assert f"Python 3.11 3.12 3.13 3.14, but python3 is {python}." in refusal(made)


def test_make_names_a_missing_python_and_a_stale_environment(make_run):
    assert "but python9 is missing." in refusal(make_run("3.12", "PYTHON=python9"))
    line = refusal(make_run("3.12", environment="3.9"))
    assert ".venv/bin/python is 3.9." in line and "delete .venv" in line


@pytest.mark.parametrize(
    ("macos", "processor", "newest"),
    [
        ("13.7", "arm64", 12),
        ("14.6.1", "arm64", 12),
        ("13.7", "x86_64", 12),
        ("14.6", "x86_64", 13),
    ],
)
def test_an_older_mac_takes_fewer_pythons(make_run, macos, processor, newest):
    assert make_run(f"3.{newest}", macos=macos, processor=processor).returncode == 0
    too_new = make_run(f"3.{newest + 1}", macos=macos, processor=processor)
    assert f"3.{newest} on macOS {macos[:2]}, but" in refusal(too_new)
    assert make_run("3.14", macos="15.1", processor=processor).returncode == 0
