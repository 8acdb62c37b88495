import json
import re

from dualsvm.core.points import Points
from dualsvm.session.saving import write_document
from dualsvm.session.settings import FILL_IN
from dualsvm.shell.route import progress
from dualsvm.shell.route.stops import STOPS
from dualsvm.shell.site import SITE
from tests.live.learner import Learner
from tests.topics.support.test_views import finished

OWN = Points.of([(7, 7, 1), (9, 8, -1), (1, 2, 1)])
NUMBERS = {stop.name: at for at, stop in enumerate(STOPS)}


def started():
    return Learner(points=OWN).do("route-start")


def done(learner):
    return [stop.name for stop in STOPS if progress.is_done(learner.workspace.document, stop)]


def test_every_stop_opens_its_view_with_its_task_still_to_do():
    learner = started()
    for stop in STOPS:
        assert learner.context.view_id == f"{stop.page} {stop.view}"
        assert learner.state.points is stop.points
        assert str(stop.task(SITE).pending(learner.context).instruction) in learner.text
        assert done(learner) == []
        learner.do("route-next")
    assert learner.workspace.page.name == "practice"
    assert learner.workspace.document.board.points is OWN


def test_a_task_names_only_controls_that_its_view_has():
    learner = started()
    for stop in STOPS:
        for task in filter(None, [stop.task(SITE).first, stop.task(SITE)]):
            for quoted in str(task.instruction).split("“")[1:]:
                assert learner.text.count(quoted.split("”")[0]) > 1
            if task is stop.task(SITE).first:
                learner.do("uncover")
        learner.do("route-next")


def test_a_near_miss_does_not_count_and_a_done_stop_stays_done():
    learner = started().drag((3, 0), (4, 0))
    assert done(learner) == []
    assert done(learner.drag((4, 0), (3, 2))) == ["band"]
    assert done(learner.do("undo")) == ["band"] and str(STOPS[0].lesson) in learner.text
    assert done(learner.do("route-stop", 3).do("uncover").slide("set", "alpha move", 49)) == [
        "band"
    ]
    assert done(learner.do("route-stop", NUMBERS["by hand"]).do("guess", 0).do("guess", 2)) == [
        "band"
    ]
    learner.do("toggle", FILL_IN.name).do(
        "guess", 1
    )  # right, but its lines are still to be filled in
    assert done(learner) == ["band"]
    assert done(learner.do("toggle", FILL_IN.name)) == ["band", "by hand"]


def test_the_learners_own_board_is_never_touched():
    learner = Learner(points=OWN).do("set", "degree", 7)
    learner.do("route-start").drag((3, 0), (3, 2)).do("route-next")
    assert learner.do("page", "support_vectors").state.points is OWN
    assert learner.do("route-start").state.points is STOPS[1].points
    learner.do("route-leave")
    assert learner.state.points is OWN and learner.state.knobs == {"degree": "7"}


def test_it_resumes_where_it_was_left_even_in_another_session():
    learner = (
        started()
        .drag((3, 0), (3, 2))
        .do("route-stop", NUMBERS["by hand"])
        .do("guess", 0)
        .do("route-leave")
    )
    later = Learner(saved=write_document(learner.workspace.document)).do("route-start")
    assert later.context.view_id == "by_hand guess" and done(later) == ["band"]
    assert later.state.knobs["by hand free"] == "0"


def test_an_address_from_the_route_comes_back_to_it_and_spares_the_learners_board():
    learner = started().drag((3, 0), (3, 2))
    saved = write_document(learner.workspace.document)
    again = Learner(saved=saved, query=learner.frame["link"])
    assert "stops done" in again.text and again.state.points.X[3].tolist() == [3, 2]
    assert again.do("route-leave").state.points.X.tolist() == OWN.X.tolist()


def test_a_copied_link_holds_the_routes_points_and_opening_one_leaves_the_route():
    learner = started().do("copy-link")
    query = learner.reply["copy"]["query"]
    assert query == "v=2&points=x0,0_x2,2_o2,0_o3,0&n=4"
    on_route = json.loads(write_document(learner.workspace.document)) | {"tab": {"route": "band"}}
    assert "stops done" in Learner(saved=json.dumps(on_route).encode()).text
    assert "stops done" not in Learner(saved=json.dumps(on_route).encode(), query=query).text


def test_opening_another_board_leaves_the_route():
    learner = started().do("page", "your_data").do("paste", content=b"1,-1\n2,1\n").do("use")
    assert learner.do("page", "playground").state.points.X.tolist() == [[1], [2]]


def test_leaving_points_out_works_on_the_routes_board_and_apart_from_the_learners():
    def error(learner):
        return finished(learner).text.split("E_loo")[1].split("≤")[0].strip()

    # Every point but the two outermost has a twin, so none can fail.
    twins = Points.of([(x, 1 if x > 0 else -1) for x in (-9, 9, *[-2, -1, 1, 2] * 3)])
    learner = Learner("support_vectors", "matter", twins)
    learner.do("toggle", "fold leave one out")
    assert error(learner) == "= 0/14 = 0"
    on_route = error(learner.do("route-stop", NUMBERS["support"]))
    alone = Learner("support_vectors", "matter", learner.state.points)
    assert on_route == error(alone.do("toggle", "fold leave one out")) != ""
    assert error(learner.do("route-leave")) == "= 0/14 = 0"


def test_moving_another_point_does_not_pass_the_first_stop():
    learner = started().drag((2, 0), (4, -1))
    assert 3 in learner.state.analysis.solution.support and done(learner) == []


def test_a_step_is_not_done_while_its_algebra_is_covered():
    learner = started().do("route-stop", NUMBERS["swap"]).slide("set", "alpha move", 50)
    assert done(learner) == [] and "Press “Next line”" in learner.text
    for _ in range(6):  # which goes no further than the box
        learner.do("advance")
    assert done(learner) == [] and "slide s until" in learner.text
    assert [each["data-event"] for each in learner.controls].count("route-next") == 1  # Skip
    assert done(learner.slide("set", "alpha move", 50)) == ["swap"]
    events = [each["data-event"] for each in learner.controls]
    assert events.count("route-next") == 2 and "advance" not in events


def test_a_stop_asks_one_question_and_has_no_number_to_take_for_a_steps():
    learner = started()
    for stop in STOPS[:-1]:  # the last view ends with the lecture's own quick question
        assert learner.text.count("?") - learner.text.count(" ? ") == 1, stop.name
        assert not re.search(r"[Ss]top \d", learner.text)
        learner.do("route-next")
