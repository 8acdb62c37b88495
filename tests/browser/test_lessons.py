"""Move each lesson's controls, and check what it shows against the lecture."""

from dualsvm.topics.practice.exercises import exercise
from tests.browser.harness import Board, download, enter, go_to, press, settle, shows


def tab(page, name):
    page.get_by_role("tab", name=name).click()
    settle(page)


def slide(page, label, tick):
    page.get_by_role("slider", name=label, exact=True).fill(str(tick))


def test_choosing_alpha(visit):
    page = visit("lower_bounds")
    shows(page, "1 − 1/4 = 3/4")
    slide(page, "α₃ slider", 40)
    shows(page, "4 − 4 = 0")
    enter(page, "α₁", "1/3")
    shows(page, "The bound is −∞")
    press(page, "Balance α")
    shows(page, "Weak duality")
    press(page, "Best next step")
    shows(page, "gained most")
    press(page, "Jump to the best α")
    shows(page, "Strong duality")


def test_the_squeeze_the_curve_and_the_hulls(visit):
    page = visit("lower_bounds")
    tab(page, "The bound as a curve")
    page.get_by_label("Move along").select_option(label="the scale of α")
    shows(page, "Along Σ αₙ, the best bound ★ = 1")
    slide(page, "Σ αₙ", 32)
    shows(page, "4 − 4 = 0")
    tab(page, "α as geometry")
    Board(page, "dual").drag((2, 0), (3, 0))
    shows(page, "2/‖p − q‖² = 2/5 = 2/5")
    Board(page, "dual").drag((3, 0), (1, -1))
    shows(page, "This is the closest pair")
    tab(page, "The squeeze")
    Board(page, "dual").drag((2, 0.5), (3, 0))
    shows(page, "the score is ∞")
    Board(page, "dual").drag((3, 0), (2, 0))
    shows(page, "They meet at 1")
    tab(page, "Failures")
    slide(page, "s", 30)
    page.get_by_text("bound = 60").wait_for()


def test_the_seven_steps(visit):
    page = visit("derivation")

    def onward():
        page.get_by_role("button", name="Next step").click()
        settle(page)

    slide(page, "degree Q", 2)
    shows(page, "6 variables on your points")
    onward()
    enter(page, "b", "0")
    shows(page, "grow for ever")
    onward()
    slide(page, "w", 20)
    slide(page, "α₁", 20)
    shows(page, "min-max equals max-min")
    onward()
    assert "step=4" in page.url
    slide(page, "α₃", 20)
    shows(page, "L = 3/4 for every b")
    onward()
    slide(page, "t", 20)
    shows(page, "This is the bottom")
    onward()
    shows(page, "The bound = 1, and the QP's objective = −1")
    cells = page.locator(".heatmap-label text").all_text_contents()
    assert " ".join(cells) == "0 0 0 0 0 8 −4 −6 0 −4 4 6 0 −6 6 9"
    onward()
    page.get_by_role("combobox").select_option(label="point 3")
    shows(page, "b = y₃ − wᵀx₃ = 1 − 2 = −1")
    sheet = download(page, page.get_by_role("button", name="Download the worked solution")).decode()
    assert "α = (1/2, 1/2, 1, 0)" in sheet and "x₁ − x₂ − 1 = 0" in sheet


def test_support_vectors(visit):
    page = visit("support_vectors")
    Board(page, "dual").click(3, 0)
    shows(page, "nothing changes")
    Board(page, "dual").click(2, 2)
    shows(page, "new margin = 1.")
    tab(page, "Perceptron")
    shows(page, "The perceptron's margin = 1/(2√2)")
    press(page, "Start again")
    press(page, "Next step")
    shows(page, "add 1 to β₁")


def test_cost(visit):
    page = visit("cost")
    shows(page, "3.6 GB")
    press(page, "Many features")
    shows(page, "The dual suits")
    tab(page, "Race")
    press(page, "Start the race")
    page.locator(".legend").get_by_text("special").wait_for(timeout=90_000)
    tab(page, "What cvxopt prints")
    shows(page, "leaves 4 of the α above 0")


def test_an_exercise_from_a_link(visit):
    page, task = visit("practice?v=1&seed=5&exercise=12&points=x0,0_o1,1&n=2"), exercise(5, 11)
    box = page.get_by_test_id("stForm").get_by_role("textbox")
    for text in ("Hint.", "The worked solution"):
        while text not in page.get_by_test_id("stMain").inner_text():
            box.fill(", ".join("9" * len(task.points)))
            press(page, "Check")
            page.get_by_test_id("stAlertContentError").wait_for()
            settle(page)
    box.fill(task.answers[0])
    press(page, "Check")
    page.get_by_test_id("stAlertContentSuccess").wait_for()
    press(page, "Open in the Playground")
    Board(page).expect(n=len(task.points))


def test_a_challenge_leaves_the_learners_points_alone(visit):
    page = visit("practice")
    tab(page, "Board challenges")
    page.get_by_text("A candidate, but no support vector").click()
    Board(page, "dual").expect(n=2)
    settle(page)
    Board(page, "dual").click(2, 1)
    page.locator("[role=status] .good").wait_for()
    go_to(page, "Playground")
    Board(page).expect(n=4)
