"""Every message in the source is sound, and each catalogue has exactly those."""

import ast
import re
from pathlib import Path

import pytest
from babel.messages.pofile import read_po

import dualsvm
from dualsvm.lessons.glossary import GLOSSARY
from dualsvm.text.catalogues import FOLDER, LANGUAGES, best_language, catalogue
from dualsvm.text.formulas import FIELD, tex
from dualsvm.text.messages import msg, parse, reading_in
from dualsvm.text.standard import standard


def calls():
    for path in Path(dualsvm.__file__).parent.rglob("*.py"):
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            if isinstance(node, ast.Call) and getattr(node.func, "id", "") in ("msg", "plural"):
                templates = node.args[: 1 + (node.func.id == "plural")]
                fields = {keyword.arg for keyword in node.keywords}
                yield path.name, templates, fields | {"count"} if len(templates) > 1 else fields


SIGN = r"[-+=<>]|\\[gl]e"
CALLS = list(calls())
SOURCE = {tuple(getattr(each, "value", None) for each in templates) for _, templates, _ in CALLS}


def parts(template, kind):
    return [text for found, text in parse(template) if found == kind]


def terms(template):
    return {text.partition("|")[0] for text in parts(template, "term")}


def unknown_commands(template):
    fields = dict.fromkeys(FIELD.findall(template), 1)
    return [latex for latex in parts(template, "latex") if "\\" in str(standard(latex, **fields))]


def test_every_message_is_a_literal_that_is_given_its_fields():
    for name, templates, fields in CALLS:
        assert all(isinstance(each, ast.Constant) for each in templates), name
        wanted = {field for each in templates for field in FIELD.findall(each.value)}
        assert wanted <= fields or None in fields, (name, templates[0].value)


def test_every_formula_is_typeset_and_every_term_defined():
    for template in (template for templates in SOURCE for template in templates):
        assert not re.search(r"[α-ωᵀₙ₀-₉²½Σ‖≥≤$]", "".join(parts(template, "words"))), template
        assert not unknown_commands(template) and terms(template) <= GLOSSARY.keys(), template


@pytest.mark.parametrize(
    "path", sorted({FOLDER / "zh_TW.po", *FOLDER.glob("*.po")}), ids=lambda path: path.stem
)
def test_a_catalogue_has_no_missing_stale_or_mismatched_message(path):
    with path.open("rb") as source:
        entries = [entry for entry in read_po(source) if entry.id]
    ids = {entry.id if entry.pluralizable else (entry.id,) for entry in entries}
    assert ids == SOURCE, "run make messages"
    for entry in entries:
        english = entry.id[-1] if entry.pluralizable else entry.id
        for text in entry.string if entry.pluralizable else [entry.string]:
            assert text and not entry.fuzzy and not unknown_commands(text), english
            assert set(FIELD.findall(text)) == set(FIELD.findall(english)), english
            assert terms(text) == terms(english) and text.count("$") % 2 == 0, english


@pytest.mark.parametrize("language", LANGUAGES[1:])
def test_a_translation_holds_the_same_formulas(language):
    def formulas(template):
        """Their order and spacing are free, and so is how often a lone symbol is repeated."""
        found = [latex.replace(" ", "") for latex in parts(template, "latex")]
        return sorted([*set(found), *(latex for latex in found if re.search(SIGN, latex))])

    with (FOLDER / f"{language}.po").open("rb") as source:
        entries = [entry for entry in read_po(source) if entry.id]
    assert not [
        (english, text)
        for entry in entries
        for english in [entry.id[-1] if entry.pluralizable else entry.id]
        for text in (entry.string if entry.pluralizable else [entry.string])
        if formulas(text) != formulas(english)
    ]


@pytest.mark.parametrize("language", LANGUAGES[1:])
def test_a_quoted_control_is_translated_as_its_own_label_is(language):
    translate = catalogue(language).gettext
    labels = {english.strip("← →"): translate(english).strip("← →") for english, *_ in SOURCE}
    for english, *_ in SOURCE:
        for quoted in labels.keys() & re.findall("“(.+?)”", english):
            assert labels[quoted] in translate(english), english


def test_the_browsers_languages_choose():
    assert best_language(["", "zh-TW", "en"]) == best_language(["fr", "zh-Hant-HK"]) == "zh_TW"
    assert best_language(["en-GB", "zh-TW"]) == best_language(["fr"]) == "en"


def test_a_terms_first_use_gives_its_english():
    message = msg("[[support vector|支援向量]]")
    with reading_in("zh_TW"):
        assert ["（support vector）" in message.__html__() for _ in range(2)] == [True, False]


def test_a_term_that_holds_its_english_does_not_repeat_it():
    with reading_in("zh_TW"):
        assert "（KKT）" not in msg("[[KKT|KKT 條件]]").__html__()


@pytest.mark.parametrize(
    ("field", "expected"),
    [
        (3, "只看 3 的值"),
        (tex("b"), "只看 b 的值"),
        (msg("點 %(n)s", n=3), "只看點 3 的值"),
        ("「x」", "只看「x」的值"),
    ],
)
def test_a_space_beside_a_field_stays_only_where_chinese_needs_one(field, expected):
    with reading_in("zh_TW"):
        assert str(msg("只看 %(field)s 的值", field=field)) == expected


def test_the_librarys_errors_are_in_english():
    with reading_in("zh_TW"), pytest.raises(dualsvm.InputError) as caught:
        dualsvm.solve([[0], [1]], [1, 1])
    assert "class" in str(caught.value)


def test_a_word_has_one_meaning():
    for entry in read_po((FOLDER / "zh_TW.po").open("rb")):
        english, chinese = (
            each[-1] if entry.pluralizable else each for each in (entry.id, entry.string)
        )
        words = re.sub(r"\$.*?\$|%\(\w+\)s", "", english)
        assert not re.search(r"\bweigh", words, re.I) or r"weights $\w$" in english, english
        assert not re.search("line (.* )?scores", words), english
        assert not re.search("界限|(?<!胖)邊界|最佳值|目標函數值", chinese), english
