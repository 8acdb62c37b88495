import io
import re
import sys
from pathlib import Path

import pytest

import dualsvm

ROOT = Path(__file__).resolve().parents[1]
PAGES = {
    path: path.read_text(encoding="utf-8")
    for path in [*ROOT.glob("*.md"), *ROOT.glob("docs/**/*.md")]
}
EXAMPLES = {
    path.name: re.findall(r"```python\n(.*?)```", text, re.S) for path, text in PAGES.items()
}


@pytest.mark.parametrize("console", ["utf-8", "cp950", "cp1252"])
@pytest.mark.parametrize("name", sorted(name for name, blocks in EXAMPLES.items() if blocks))
def test_the_examples_run(name, console, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "stdout", io.TextIOWrapper(io.BytesIO(), console))
    assert "assert " in "".join(EXAMPLES[name])
    exec("\n".join(EXAMPLES[name]), {})


def test_the_library_manual_has_every_public_name():
    named = set(re.findall(r"`(\w+)", PAGES[ROOT / "docs/python.md"]))
    assert set(dualsvm.__all__) <= named


def test_links_between_pages_lead_somewhere():
    for path, text in PAGES.items():
        for target in re.findall(r"\]\((?!http)([^)#]+)", text):
            assert (path.parent / target).exists(), (path.name, target)


def test_links_to_a_section_name_one_of_its_page():
    for path, text in PAGES.items():
        for target, anchor in re.findall(r"\]\((?!http)([^)#]*)#([^)]+)", text):
            page = PAGES[(path.parent / target).resolve() if target else path]
            headings = re.findall(r"^#+ (.+)", re.sub(r"```.*?```", "", page, flags=re.S), re.M)
            anchors = [
                re.sub(r"[^\w -]", "", title.lower()).replace(" ", "-") for title in headings
            ]
            assert anchor in anchors, (path.name, target, anchor)
