import random
from dataclasses import replace
from fractions import Fraction as F
from urllib.parse import parse_qsl, urlencode

import pytest

from dualsvm import InputError
from dualsvm.core.model import Model
from dualsvm.core.points import Points
from dualsvm.files.link import read_link, write_link
from dualsvm.lessons.examples import clouds
from tests.live.learner import Learner

# A link as each format wrote it. It must open, whole, in every later release.
FORMAT_1 = (
    "v=1&kind=polynomial&degree=3&gamma=0.5&coef0=0&C=1/3&view=dual&snap=0&tab=curves&step=4&seed=77"
    "&exercise=12&challenge=2&alpha=0.25,0,0.25&line=1,-0.5,2/3"
    "&points=x0,1/3_x-2.5,1e20_o2,0"
    "&name=%3Dcost%20%26%20tax&name=%E5%AF%86%E5%BA%A6&class=no&class=yes&n=3"
)
FORMAT_2 = (
    "v=2&view=z&question=1&kind=features&idle_C=5&features=x1%5E2%20%2B%201&features=x2/3"
    "&points=x0,0_o2,0.5&n=2"
)
FOUR = "points=x0,0_x2,2_o2,0_o3,0&n=4"


def test_a_link_of_format_1_opens_whole():
    link = read_link(FORMAT_1)
    assert link.model == Model("polynomial", 3, F(1, 2), F(0), F(1, 3))
    settings = dict(parse_qsl("view=dual&snap=0&tab=curves&step=4&seed=77&exercise=12&challenge=2"))
    assert (link.settings, link.spoilt) == (settings, ())
    assert (link.alpha, link.line) == ((F(1, 4), 0, F(1, 4)), (1, F(-1, 2), F(2, 3)))
    assert link.points.X.tolist() == [[0, F(1, 3)], [-2.5, 1e20], [2, 0]]
    assert link.points.y.tolist() == [-1, -1, 1]
    assert link.points.feature_names == ("=cost & tax", "密度")
    assert link.points.class_names == ("no", "yes")


def test_a_link_of_format_2_opens_whole():
    link = read_link(FORMAT_2)
    assert link.model == Model("features", features=("x1^2 + 1", "x2/3"), idle_C=F(5))
    assert link.settings == {"view": "z", "question": "1"}
    assert write_link(link) == FORMAT_2


@pytest.mark.parametrize(
    ("page", "field", "view"),
    [
        ("lower_bounds", "tab=hulls", "lower_bounds hulls"),
        ("lower_bounds", "tab=squeeze", "lower_bounds choose"),
        ("going_further", "tab=curves", "lower_bounds choose"),
        ("lower_bounds", "tab=failures", "lower_bounds conditions"),
        ("lower_bounds", "tab=curves", "lower_bounds choose"),
        ("derivation", "tab=curves&step=6", "derivation 6"),
        ("support_vectors", "tab=building", "support_vectors building"),
        ("support_vectors", "tab=perceptron", "support_vectors perceptron"),
        ("support_vectors", "tab=regression", "support_vectors perceptron"),
        ("going_further", "tab=regression", "support_vectors perceptron"),
        ("support_vectors", "tab=forms", "cost count"),
        *(
            (page, f"tab={tab}", view)
            for page in ("cost", "going_further")
            for tab, view in [
                ("race", "cost count"),
                ("rounds", "cost rounds"),
                ("raw", "derivation 6"),
            ]
        ),
        ("practice", "tab=challenges&challenge=2", "practice challenges"),
        ("your_data", "tab=export", "your_data export"),
    ],
)
def test_a_link_of_format_1_opens_the_same_subject(page, field, view):
    assert Learner(page, query=f"v=1&{field}&{FOUR}").frame["view"] == view


def test_an_old_link_opens_the_part_of_a_view_that_holds_its_subject():
    assert "duality gap" in Learner("lower_bounds", query=f"v=2&tab=squeeze&{FOUR}").text
    assert "unbounded" in Learner("lower_bounds", query=f"v=2&tab=failures&{FOUR}").text
    assert "cvxopt's αₙ" in Learner("going_further", query=f"v=2&tab=raw&{FOUR}").text
    assert "Regression starts" in Learner("going_further", query=f"v=2&tab=regression&{FOUR}").text


def test_every_cut_short_link_is_refused():
    for length in range(len("v=1"), len(FORMAT_1)):
        with pytest.raises(InputError, match="damaged"):
            read_link(FORMAT_1[:length])


@pytest.mark.parametrize("end", [".", ").", "%E3%80%82", "&utm_source=mail"])
def test_what_follows_a_link_in_a_sentence_is_no_part_of_it(end):
    assert len(read_link(f"v=1&{FOUR}{end}").points) == 4


def test_a_full_link_fits_a_web_server_even_when_escaped():
    link = read_link(f"v=1&{FOUR}")
    written = [write_link(replace(link, points=clouds(count))) for count in range(480, 501, 5)]
    written += [write_link(replace(link, points=Points.of([(1, 1, 1)] * n))) for n in (980, 1200)]
    assert written[0] and written[-1] is None
    assert max(len(urlencode(parse_qsl(query))) for query in filter(None, written)) < 7100


def test_an_empty_board_and_other_peoples_parameters():
    assert len(read_link("v=1&points=&d=3&n=0").points) == 0
    assert read_link("utm_source=mail").points is None
    with pytest.raises(InputError, match="newer dualsvm"):
        read_link("v=3&n=0")


def test_a_bad_setting_does_not_cost_the_points():
    link = read_link("v=2&C=-1&features=import%20os&alpha=1&points=x0,0_o1,1&n=2")
    assert len(link.points) == 2 and link.spoilt == ("C", "features", "alpha")


def test_a_mangled_link_is_read_or_refused():
    rng, refused = random.Random(0), 0
    for _ in range(2000):
        text = list(rng.choice([FORMAT_1, FORMAT_2]))
        for _ in range(rng.randint(1, 3)):
            at = rng.randrange(len(text))
            text[at : at + rng.randint(0, 4)] = rng.choice([*"0&=_,/-%eox.²", "e999", "", "%ff"])
        try:
            link = read_link("".join(text))
        except InputError:
            refused += 1
        else:
            assert write_link(read_link(write_link(link))) == write_link(link)
    assert 300 < refused < 2000
