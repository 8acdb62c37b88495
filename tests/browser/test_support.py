from tests.browser.harness import Board, press, shows, text

LINE = "_".join(f"{'xo'[n > 7]}{n},0" for n in range(16))


def test_clicking_a_support_vector_off_moves_the_band(visit):
    page = visit("support_vectors")
    Board(page, "dual").click(2, 2)
    shows(page, "1/‖w‖ = 1.")
    press(page, "Keep only the support vectors")
    page.locator("p.good").wait_for()
    assert "1/‖w‖" not in text(page)


def test_the_leave_one_out_error_arrives_from_the_background(visit):
    # Without 7 or 8 the boundary passes through it, and a point on the boundary counts as a ×.
    page = visit(f"support_vectors?v=1&points={LINE}&n=16")
    page.get_by_text("Leave one point out", exact=True).click()
    shows(page, "= 1/16 = 0.0625 ≤ #SV/N = 2/16 = 0.125")
