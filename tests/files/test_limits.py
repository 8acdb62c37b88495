import io
import zipfile

import pytest

from dualsvm.core.points import MOST_COLUMNS, MOST_ROWS
from dualsvm.errors import InputError
from dualsvm.files.limits import MOST_BYTES
from dualsvm.files.reading import read_table, to_points


def read(content):
    return to_points(read_table(content, "data"))


def archive_that_unpacks_hugely():
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        archive.writestr("xl/sharedStrings.xml", bytes(MOST_BYTES + 1))
    return file.getvalue()


def wide(count):
    return b"0.5," * count + b"1\n" + b"1.5," * count + b"-1\n"


@pytest.mark.parametrize(
    ("make", "message"),
    [
        (lambda: bytes(MOST_BYTES + 1), "50 MB"),
        (archive_that_unpacks_hugely, "50 MB"),
        (lambda: b"0.5,1\n" * MOST_ROWS + b"1.5,-1\n", "200,000 rows"),
        (lambda: b"\n" * 2_000_000, "too many lines"),
        (lambda: wide(MOST_COLUMNS + 1), "2,000 features"),
        (lambda: b"1 1:1\n-1 1000000000:1\n", "2,000 features"),
        (lambda: b"1 1:1\n-1 2000:1\n" * 2000, "5,000,000 cells"),
    ],
)
def test_too_much_is_refused(make, message):
    with pytest.raises(InputError, match=message):
        read(make())


def test_the_limits_themselves_are_allowed():
    assert read(b"x,label\n" + b"0.5,1\n1.5,-1\n" * (MOST_ROWS // 2)).X.shape == (MOST_ROWS, 1)
    assert read(wide(MOST_COLUMNS)).X.shape == (2, MOST_COLUMNS)
