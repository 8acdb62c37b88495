"""`help()` is enough to call anything public."""

import inspect
import re

import pytest

import dualsvm
from dualsvm.sklearn import DualSVC

RETURNED = {"Solution", "LowerBound", "Working", "Verdict"}  # nobody builds these
NAMES = {name: getattr(dualsvm, name) for name in dualsvm.__all__}
METHODS = {
    f"{owner.__name__}.{name}": method
    for owner in (dualsvm.Solution, DualSVC)
    for name, method in inspect.getmembers(owner, inspect.isfunction)
    if method.__module__.startswith("dualsvm") and name[0] != "_" and name != "part"
}
PUBLIC = NAMES | METHODS | {"DualSVC": DualSVC}


def listed_under(heading, thing):
    section = re.search(rf"^{heading}\n-+\n(.*?)(\n\n|\Z)", inspect.getdoc(thing), re.M | re.S)
    entries = re.findall(r"^\*?(\w.*?) :", section[1], re.M) if section else []
    return [name for entry in entries for name in entry.split(", ")]


@pytest.mark.parametrize("name", sorted(PUBLIC))
def test_a_docstring_lists_each_parameter_and_no_other(name):
    thing = PUBLIC[name]
    assert thing.__doc__
    if name in RETURNED or (inspect.isclass(thing) and issubclass(thing, Exception)):
        return
    parameters = set(inspect.signature(thing).parameters) - {"self"}
    assert set(listed_under("Parameters", thing)) == parameters
    assert inspect.isclass(thing) or "\nReturns\n---" in inspect.getdoc(thing)


def test_each_listed_attribute_exists():
    X, y = [[0], [1]], [-1, 1]
    made = dualsvm.solve(X, y), dualsvm.lower_bound(X, y, [1, 1]), dualsvm.by_hand(X, y)
    made += (dualsvm.check(X, y, alpha=[2, 2]),)
    for thing in (*made, DualSVC(kernel="linear").fit(X, y)):
        names = listed_under("Attributes", type(thing))
        assert names and all(hasattr(thing, name) for name in names)
