import json
import random
from dataclasses import replace
from fractions import Fraction as F
from pathlib import Path

import numpy as np
import pytest

from dualsvm import InputError
from dualsvm.arithmetic import rationals
from dualsvm.core.model import Model
from dualsvm.core.points import Points
from dualsvm.lessons.examples import XOR, clouds
from dualsvm.session import saving
from dualsvm.session.document import Document
from dualsvm.session.mirror import Mirror
from dualsvm.session.saving import parse, write_document
from dualsvm.session.settings import BOARD_NAME, EXERCISE, SEED

# A file as each format wrote it. It must open, whole, in every later release.
FORMAT_1 = Path(__file__).with_name("document-1.json")
FORMAT_2 = Path(__file__).with_name("document-2.json")


def read_document(content):
    return saving.read_document(parse(content))


def full_document():
    points = Points.of([(0, F(1, 3), -1), (2.5, 1e20, -1), (2, 0, 1)])
    labels = np.array(["7", "3", "0"], dtype=object)
    points = replace(
        points, feature_names=("密度", "<b>"), class_names=("rest", "0"), labels=labels
    )
    document = Document()
    board = document.board
    board.load(points, Model("polynomial", 1, C=F(1, 3)), test=XOR, source="digits.txt", id="ab")
    board.alpha, board.line = rationals([F(1, 4), 0, F(1, 4)]), (F(1), F(-1, 2), F(2, 3))
    board.knobs["t"] = "8"
    board.lasting["question"] = "1"
    document[SEED] = 77
    document.side_board("challenge", XOR).edit(XOR.flipped(0))
    return document


@pytest.mark.parametrize(
    "saved", [FORMAT_1.read_bytes, FORMAT_2.read_bytes, lambda: write_document(full_document())]
)
def test_a_saved_document_opens_whole(saved):
    document = read_document(saved())
    board = document.board
    assert board.points.X.tolist() == [[0, F(1, 3)], [2.5, 1e20], [2, 0]]
    assert (board.points.y.tolist(), board.points.labels.tolist()) == ([-1, -1, 1], list("730"))
    assert (board.points.feature_names, board.points.class_names) == (
        ("密度", "<b>"),
        ("rest", "0"),
    )
    assert (board.model, board.revision.source) == (Model("polynomial", 1, C=F(1, 3)), "digits.txt")
    assert board.test.X.tolist() == [[-1, -1], [-1, 1], [1, -1], [1, 1]]
    assert (board.alpha.tolist(), board.line) == ([F(1, 4), 0, F(1, 4)], (1, F(-1, 2), F(2, 3)))
    assert (board.knobs, board.lasting) == ({"t": "8"}, {"question": "1"})
    assert document.tab == {"seed": "77"}
    assert document.side_boards["challenge"].points.y.tolist() == [1, 1, 1, -1]


def test_an_alpha_with_thousands_of_digits_is_kept():
    document, long = Document(), F(1, 3) + F(1, 7**9000)
    document.board.alpha = rationals([long, 0, long, 0])
    assert read_document(write_document(document)).board.alpha[2] == long


def test_a_damaged_file_is_read_as_it_was_or_refused():
    rng, content, refused = random.Random(0), FORMAT_1.read_bytes(), 0
    for _ in range(1500):
        at = rng.randrange(len(content))
        patch = rng.choice([b"", b"0", b"-", b'"', b"null", b"[]", b"9" * 30, b"A"])
        try:
            document = read_document(content[:at] + patch + content[at + rng.randint(0, 5) :])
        except InputError:
            refused += 1
        else:
            assert (
                document.board.points.X[1].tolist() == [2.5, 1e20]
                or b"fractions" in content[at - 20 : at]
            )
    assert 1000 < refused < 1500


def test_a_newer_file_says_so():
    with pytest.raises(InputError, match="format 3"):
        read_document(FORMAT_1.read_bytes().replace(b"document 1", b"document 3"))


def test_one_edit_of_a_large_board_sends_one_chunk_and_no_other_entry():
    document = full_document()
    document.board.load(clouds(30_000))
    mirror = Mirror(parse(write_document(document)))
    [first] = mirror.changes(document)["boards"]
    assert not any(first["chunks"].values()) and not mirror.changes(document)["boards"]
    document.board.edit(document.board.points.moved(12_345, [1, 1]))
    document[EXERCISE] = 3
    changes = mirror.changes(document)
    assert changes["entries"] == {"exercise": "3"}
    [changes] = changes["boards"]
    assert changes["base"] == first["digest"] != changes["digest"]
    assert sum(text is not None for text in changes["chunks"].values()) == 1
    assert (
        list(changes["chunks"]) == json.loads(write_document(document))["board"]["points"]["chunks"]
    )


def test_a_file_of_format_2_holds_other_boards():
    [other] = saving.read_other_boards(parse(FORMAT_2.read_bytes()))
    assert (other.points.X.tolist(), other.revision.origin) == ([[-1, -1], [-1, 1], [1, -1]], "xor")
    assert other[BOARD_NAME] == "Three of four"
