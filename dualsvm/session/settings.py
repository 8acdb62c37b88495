"""Every setting: its saved name, owner, default and type, and the links that hold it.

Names and fields are in what people have saved, so neither may change. See docs/links.md.
Of a family with a member for each view, a link holds that of the open view.
"""

import re
from dataclasses import replace
from typing import Any

from dualsvm.core.model import HIGHEST_DEGREE
from dualsvm.session.setting import Choice, Flag, Owner, Point, Rows, Setting, Text, Whole

LEARNER, TAB, TAB_ALONE, BOARD, POINTS, VIEW = Owner
TICKS = range(41)

# Every page
LANGUAGE = Text("lang", LEARNER)
PRESENTING = Flag("present", TAB)
OPEN_VIEW = Text("{} tab", TAB)  # by page. `Page.tab_field` names its field
BOARD_NAME = Text("name", BOARD)
IS_QUESTION = Flag("question", BOARD)  # every link to the board holds it
TIMED_OUT = Flag("timed out", VIEW)
SAID_INSEPARABLE = Flag("said inseparable", POINTS)
TYPED_ANSWER = Text("answer {}", BOARD)  # by box
CHECKED_ANSWER = Text("checked {}", POINTS)

# The guided route
ON_ROUTE = Text("route", TAB_ALONE)  # the stop. The address holds it, but a copied link does not
ROUTE_STOP = Text("route stop", LEARNER)  # where to resume
ROUTE_DONE = Flag("route done {}", LEARNER)

# Playground
FORMS_SHOWN = Choice("view", TAB, "both", ("primal", "dual", "z"), link=("playground", "view"))
SNAP = Flag("snap", TAB, True, link=("playground", "snap"))
TOOL = Choice("tool", TAB_ALONE, "plus", ("minus", "erase", "flip", "pan"))
MODEL_BAR = Flag("model bar", TAB)
ANSWER_FOLD = Flag("fold check", TAB)
PINNED = Text("pinned", BOARD, link=("playground", "pinned"))
TO_CLASSIFY = Text("point to classify", BOARD, link=("playground", "classify"))
TABLE_PAGE = Whole("table page", VIEW)

# Derivation
LINES_SHOWN = Whole("line {}", TAB, 1, link=("derivation", "shown"))  # by step
ALL_LINES = Flag("all lines", TAB_ALONE)  # each with its reason
ASIDE = Flag("aside {}", TAB)
IN_NUMBERS = Flag("numbers {} {}", TAB)  # by step and line
QUIZ_ANSWER = Rows("quiz {}", LEARNER)  # by part: one option, or none
QUIZ_SHOWN = Flag("shown {}", TAB)
MATRICES_FOLD = Flag("fold matrices", TAB, link=("derivation", "matrices"))
SCRIPT_FOLD = Flag("fold script", TAB, link=("derivation", "script"))
TRIED_DEGREE = Whole("degree", VIEW, 1, range(1, HIGHEST_DEGREE + 1), link=("derivation", "try"))
MOVES_FIRST = Choice("moves first", VIEW, "alpha", ("w",), link=("derivation", "first"))
W_MOVE = Whole("w move", VIEW, 70, range(101), link=("derivation", "w_move"))  # in fiftieths
ALPHA_MOVE = Whole("alpha move", VIEW, 20, range(101), link=("derivation", "alpha_move"))
SADDLE_BOARD = Flag("saddle board", VIEW, link=("derivation", "on_points"))
MOVED_POINT = Point("moved point", VIEW, link=("derivation", "moved"))
W_SCALE = Whole("t", VIEW, 34, TICKS, link=("derivation", "t"))
AWAY = Whole("away", VIEW, 50, range(81), link=("derivation", "u"))  # in hundredths
BROKEN = Whole("broken", VIEW, -1, range(-1, 4), link=("derivation", "broken"))

# Lower bounds
KEEP_BALANCE = Flag("keep balance", TAB, True)
SLIDERS = Rows("sliders", VIEW)
LINE_SCALE = Whole("line scale", POINTS, 30, range(61), link=("lower_bounds", "stretch"))
LINE_SHIFT = Whole("line shift", POINTS, 0, range(-40, 41), link=("lower_bounds", "shift"))
WITNESS_SCALE = Whole("witness scale", VIEW, 10, TICKS)
IN_HAND = Point("in hand", VIEW, 0, range(-1, 10**6), link=("lower_bounds", "along"))  # −1: all
WITH_LINE = Flag("with line", TAB, link=("lower_bounds", "with_line"))
FAILING = Choice("failing", TAB, "convex", ("feasible",), link=("lower_bounds", "failing"))
BEND = Whole("bend", VIEW, 0, range(101), link=("lower_bounds", "bend"))  # h, in hundredths

# By hand
GUESSED_FREE = Rows("by hand free", POINTS, link=("by_hand", "free"))
GUESSED_BOUNDED = Rows("by hand bounded", POINTS, link=("by_hand", "bounded"))
SHOW_ME = Flag("by hand show me", POINTS, link=("by_hand", "show"))
ONLY_CANDIDATES = Flag("by hand candidates", POINTS, link=("by_hand", "candidates"))
FILL_IN = Flag("by hand fill in", TAB)
FILLED = Text("by hand {}", POINTS)  # how each line of an elimination was done; a box's text
ATTEMPT_FOLD = Flag("fold by hand attempt", TAB)

# Support vectors
ONLY_SUPPORT = Flag("only support", POINTS, link=("support_vectors", "only_support"))
SWITCHED = Rows("switched", POINTS, link=("support_vectors", "switched"))
LEAVE_OUT_FOLD = Flag("fold leave one out", TAB, link=("support_vectors", "leave_out"))
SUPPORT_PAGE = Whole("support page", VIEW)
OTHER_LEARNER = Choice(
    "learner", TAB, "perceptron", ("logistic", "linear"), link=("support_vectors", "learner")
)
SHUFFLES = Whole("shuffles", VIEW, link=("support_vectors", "shuffles"))
CORRECTION = Whole("correction", VIEW, link=("support_vectors", "correction"))
DESCENT = Whole("descent", VIEW, 0, range(2), link=("support_vectors", "stochastic"))
DESCENT_STEP = Whole("descent step", VIEW, link=("support_vectors", "steps"))

# Cost
COST_N = Whole("cost N", VIEW, 30_000, range(2, 10**12 + 1), link=("cost", "N"))
COST_DIMENSION = Whole("cost dimension", VIEW, 2, range(1, 10**12 + 1), link=("cost", "dimension"))
ROUND = Whole("round", VIEW, 1, link=("cost", "round"))

# Practice
SEED = Whole("seed", TAB, 1, link=("practice", "seed"))
EXERCISE = Whole("exercise", TAB, 1, range(1, 100), link=("practice", "exercise"))
CHALLENGE = Whole("challenge", TAB, 1, range(1, 100), link=("practice", "challenge"))
CHALLENGE_SOLVED = Flag("practice challenge {} solved", LEARNER)
EXERCISE_SOLVED = Flag("practice {} {} solved", LEARNER)  # by set and exercise
WRONG_TRIES = Whole("practice {} {} wrong", LEARNER)
HELP_ASKED = Whole("practice {} {} help", LEARNER)
EXERCISE_ANSWER = Text("practice {} {} answer {}", LEARNER)  # and by field
EXERCISE_CHECKED = Text("practice {} {} checked {}", LEARNER)
FROM_EXERCISE = Rows("from exercise", POINTS)  # the set and exercise that these points are from
HINT_FOLD = Flag("fold practice hint {}", TAB)  # by challenge
TABLE_FOLD = Flag("fold practice table", TAB)

# Your data
RECIPE = Text("import recipe", BOARD)
EXPERIMENT_RESULTS = Text("experiment", BOARD)
EXPERIMENT_CLASSES = Text("experiment classes", BOARD)  # they belong to one file
EXPERIMENT_VARIES = Text("experiment varies", TAB, "C")
EXPERIMENT_VALIDATION = Choice("experiment validation", TAB, "none", ("folds", "hold_out"))
EXPERIMENT_CHART = Text("experiment chart", TAB)
EXPERIMENT_TYPED = Text("experiment {}", TAB)  # by parameter
EXPORT_SCRIPT = Choice("export script", TAB, "scikit-learn", ("cvxopt",))

# Going further. Its variants take the place of tabs, and each slider's stops are in order.
VARIANT = replace(OPEN_VIEW.of("going_further"), link=("going_further", "tab"))
PREDICTIONS = Rows("predictions {}", LEARNER)  # by variant: the last one made at each step
MARGINS = ("1/4", "1/2", "3/4", "1", "5/4", "3/2", "7/4", "2", "5/2", "3", "7/2", "4")
PRICES = ("1/100", "1/20", "1/10", "1/8", "1/5", "1/4", "1/2", "1", "2", "5", "10", "100")
REQUIRED_MARGIN = Choice("rho", TAB, "2", MARGINS, link=("going_further", "rho"))
WHOSE_MARGIN = Point("whose", TAB, -1, range(-1, 10**6), link=("going_further", "whose"))  # −1: ○
PRICE = Choice("price", TAB, "1", PRICES, link=("going_further", "price"))
CROSSES_PRICE = Choice(
    "crosses' price", TAB, "1/4", PRICES, link=("going_further", "crosses_price")
)
DIALS = {"rho": REQUIRED_MARGIN, "C": PRICE, "C_crosses": CROSSES_PRICE}  # by a variant's names

ALL: dict[str, Setting[Any]] = {
    each.name: each for each in list(globals().values()) if isinstance(each, Setting)
}
LINKED = {each.link[1]: each for each in ALL.values() if each.link}
_FAMILIES = {re.compile(name.replace("{}", ".+")): ALL[name] for name in ALL if "{}" in name}


def named(name: str) -> Setting[Any] | None:
    if name in ALL:
        return ALL[name]
    family = next((each for pattern, each in _FAMILIES.items() if pattern.fullmatch(name)), None)
    return family and replace(family, name=name)
