import json

import dualsvm
from dualsvm.files.writing import points_csv
from dualsvm.session.examples import clouds
from tests.browser.harness import Board, download, go_to, press, settle, shows, upload

# The names would be a picture, a link and a formula if they were not kept as text.
TABLE = (
    "id;![a](http://a.invalid/a.png);=1+1;kind\n"
    "1;0;0;<b>no</b>\n2;2;2,0;<b>no</b>\n3;2;0;www.yes.invalid\n4;3,5;0;www.yes.invalid\n5;;1;<b>no</b>\n"
)


def test_import_export_and_undo(visit, tmp_path):
    page = visit("your_data")
    page.get_by_label("Or paste a table").fill(TABLE)
    press(page, "Read the pasted table")
    shows(page, "“www.yes.invalid” is +1 and “<b>no</b>” is −1")
    page.get_by_role("button", name="Use these 4 points with 2 features").click()
    shows(page, "The board now holds")
    page.get_by_role("tab", name="Export").click()
    Board(page, "dual").expect(w=[1, -1], b=-1)

    saved = tmp_path / "points.csv"
    saved.write_bytes(download(page, page.get_by_role("button", name="(CSV)")))
    again = dualsvm.read_points(saved)
    assert again.X.tolist() == [[0, 0], [2, 2], [2, 0], [3.5, 0]]
    assert again.feature_names[1] == "=1+1" and b",=1+1" not in saved.read_bytes()
    assert json.loads(download(page, page.get_by_role("button", name="(JSON)")))["b"] == -1
    assert "x₁ − x₂ − 1 = 0" in download(page, page.get_by_role("button", name="as svg")).decode()
    assert download(page, page.get_by_role("button", name="as png")).startswith(b"\x89PNG")

    go_to(page, "Playground")
    assert "o3.5,0" in page.url
    press(page, "Undo")
    page.wait_for_url("**o3,0*")


def test_a_failed_import_changes_nothing(visit):
    page = visit("your_data")
    upload(page, b"x,y,label\n1,2,www.a.invalid\n3,4,www.a.invalid\n")
    error = page.get_by_test_id("stAlertContentError")
    error.wait_for()
    assert error.get_by_role("link").count() == 0
    go_to(page, "Playground")
    Board(page).expect(n=4)


def test_data_too_large_for_a_link(visit):
    page = visit("your_data")
    upload(page, points_csv(clouds(100_000)))
    page.get_by_role("button", name="Use these 100,000 points").click()
    shows(page, "too many for a link")
    go_to(page, "Playground")
    shows(page, "by the special solver")
    Board(page).click(5, 0)
    Board(page).expect(n=100_001)
    settle(page)
    page.on("dialog", lambda leaving: leaving.accept())
    page.reload()
    shows(page, "too large to fit")
    Board(page).expect(n=0)
