import random
from dataclasses import replace
from fractions import Fraction as F

import pytest

from dualsvm import InputError
from dualsvm.core.model import Model
from dualsvm.core.points import Points
from dualsvm.files.link import Link, Settings, read_link, write_link, write_points
from dualsvm.session.examples import clouds

# A link as format 1 wrote it. It must open, whole, in every later release.
FORMAT_1 = (
    "v=1&kind=polynomial&degree=3&gamma=0.5&coef0=0&C=1/3&view=dual&snap=0&tab=curves&step=4&seed=77"
    "&exercise=12&challenge=2&alpha=0.25,0,0.25&line=1,-0.5,2/3"
    "&points=x0,1/3_x-2.5,1e20_o2,0"
    "&name=%3Dcost%20%26%20tax&name=%E5%AF%86%E5%BA%A6&class=no&class=yes&n=3"
)
POINTS = Points.of([(0, F(1, 3), -1), (-2.5, 1e20, -1), (2, 0, 1)])
SAVED = Link(
    replace(POINTS, feature_names=("=cost & tax", "密度"), class_names=("no", "yes")),
    Model("polynomial", 3, F(1, 2), F(0), F(1, 3)),
    Settings("dual", 0, "curves", 4, 77, 12, 2),
    (F(1, 4), F(0), F(1, 4)),
    (F(1), F(-1, 2), F(2, 3)),
)


def written(link):
    return write_link(write_points(link.points), link)


def test_a_saved_link_opens_whole():
    link = read_link(FORMAT_1)
    assert (link.model, link.settings, link.alpha) == (SAVED.model, SAVED.settings, SAVED.alpha)
    assert (link.line, link.spoilt) == (SAVED.line, ())
    assert link.points.X.tolist() == [[0, F(1, 3)], [-2.5, 1e20], [2, 0]]
    assert link.points.y.tolist() == [-1, -1, 1]
    assert link.points.feature_names == ("=cost & tax", "密度")
    assert link.points.class_names == ("no", "yes")
    assert written(SAVED) == FORMAT_1


def test_every_cut_short_link_is_refused():
    for length in range(len("v=1"), len(FORMAT_1)):
        with pytest.raises(InputError, match="damaged"):
            read_link(FORMAT_1[:length])


def test_too_many_points_are_named_as_such():
    assert read_link(written(Link(clouds(5000)))).points is None
    assert len(read_link(written(Link(clouds(500)))).points) == 500


def test_an_empty_board_and_other_peoples_parameters():
    assert len(read_link(written(Link(Points.of([]))) + "&utm_source=mail").points) == 0
    assert read_link("utm_source=mail") is None
    with pytest.raises(InputError, match="newer dualsvm"):
        read_link("v=2&n=0")


def test_a_mangled_link_is_read_or_refused():
    rng, refused = random.Random(0), 0
    for _ in range(3000):
        text = list(FORMAT_1)
        for _ in range(rng.randint(1, 3)):
            at = rng.randrange(len(text))
            text[at : at + rng.randint(0, 4)] = rng.choice([*"0&=_,/-%eox.²", "e999", "", "%ff"])
        try:
            link = read_link("".join(text))
        except InputError:
            refused += 1
        else:
            assert written(read_link(written(link))) == written(link)
    assert 500 < refused < 3000
