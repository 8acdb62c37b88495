import json

import dualsvm
from tests.browser.harness import Board, download, enter, go_to, press, settle, shows, tab, upload

# The names would be a picture, a link and a formula if they were not kept as text.
TABLE = (
    "id;<img src=a.png>;=1+1;kind\n"
    "1;0;0;<b>no</b>\n2;2;2,0;<b>no</b>\n3;2;0;yes\n4;3,5;0;yes\n5;;1;<b>no</b>\n"
)


def test_a_paste_after_an_upload_is_imported_and_exported(visit, tmp_path):
    page = visit("your_data")
    upload(page, b"a,label\n1,x\n2,x\n")
    shows(page, "only the class")
    page.get_by_label("Or paste a table").fill(TABLE)
    press(page, "Read the pasted table")
    shows(page, "“yes” is +1 and “<b>no</b>” is -1")
    go_to(page, "Playground")
    go_to(page, "Your data")
    press(page, "Use these points")
    tab(page, "Export")
    Board(page, "dual").expect(w=[1, -1], b=-1)

    saved = tmp_path / "points.csv"
    saved.write_bytes(download(page, page.get_by_role("button", name="(CSV)")))
    again = dualsvm.read_points(saved)
    assert again.X.tolist() == [[0, 0], [2, 2], [2, 0], [3.5, 0]]
    assert again.feature_names[1] == "=1+1" and b",=1+1" not in saved.read_bytes()
    assert json.loads(download(page, page.get_by_role("button", name="(JSON)")))["b"] == -1
    assert b"<svg" in download(page, page.get_by_role("button", name="SVG"))


def test_homework_from_two_files_to_a_loaded_model(visit):
    page = visit("your_data")
    upload(page, b"3 0 0\n5 2 2\n7 2 0\n7 3 0\n", "digits.train")
    page.get_by_label("Label column").select_option(label="column 1")
    page.get_by_label("Class ○ (+1)").select_option(label="7")
    upload(page, b"7 5 0\n3 0 5\n5 9 0\n7 0 1\n", "digits.test", "[data-event=upload-test]")
    shows(page, "4 test points")
    press(page, "Use these points")
    press(page, "Run experiments")
    enter(page, "Values of C", "10, 100")
    press(page, "Run")
    row = "100 0 (0) 0.5 (2) 3 3 0 2 1.414 0.7071"
    shows(page, row)
    assert page.locator(".plot .scatterlayer .point").count() == 4

    page.reload()
    settle(page)
    shows(page, row)
    page.get_by_role("button", name="Load", exact=True).last.click()
    Board(page, "dual").expect(w=[1, -1], b=-1)
    shows(page, "C = 100")


def test_standardised_points_take_a_typed_point_and_a_click_is_noticed(visit):
    page = visit("your_data")
    upload(page, b"age,debt,label\n10,-1,no\n10,-5,no\n30,-1,yes\n30,-5,yes\n")
    press(page, "Standardise the features")
    press(page, "Use these points")
    press(page, "See them in the Playground")
    Board(page).click(1.5, 0)
    page.get_by_text("That added point 5 to your imported data.").wait_for()
    settle(page)
    page.reload()
    settle(page)
    enter(page, "The point to classify", "15, -3")
    shows(page, "wᵀz + b = −1/2: the class is ×")


def test_a_file_too_large_to_send_gives_python_that_reads_it(visit, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    rows = "".join(f"{n % 10} 1:{n % 10} # {'.' * 10_000}\n" for n in range(5100))
    (tmp_path / "digits").write_text(rows)
    page = visit("your_data")
    page.locator("[data-event=upload]").set_input_files(tmp_path / "digits")
    page.get_by_label("Class × (−1)").select_option(label="7")
    shows(page, "positive=1, negative=7")
    shows(page, "over the limit of 50 MB")
    exec(page.locator(".data code").inner_text(), names := {})
    assert len(names["data"]) == 1020 and round(names["solution"].margin, 9) == 3

    upload(page, b"0 0\n2 2\n2 0\n3 0\n", "x.txt")
    shows(page, "4 rows and 2 columns")
    upload(page, b"-1\n-1\n1\n1\n", "y.txt", "[data-event=upload-labels]")
    shows(page, "4 points (2 ○, 2 ×) with 2 features")
