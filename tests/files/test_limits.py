import bz2
import gzip
import io
import lzma
import zipfile
from dataclasses import replace

import numpy as np
import pytest

import dualsvm
from dualsvm.errors import InputError
from dualsvm.files.limits import APP, LIBRARY, TooLarge
from dualsvm.files.reading import read_table, to_points
from tests.files.test_reading import matlab, npz


def read(content, limits=APP, **choices):
    return to_points(read_table(content, "data", limits=limits), **choices)


def archive_that_unpacks_hugely():
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        archive.writestr("xl/sharedStrings.xml", bytes(APP.size + 1))
    return file.getvalue()


def wide(count):
    return b"0.5," * count + b"1\n" + b"1.5," * count + b"-1\n"


@pytest.mark.parametrize(
    ("make", "message"),
    [
        (lambda: bytes(APP.size + 1), "50 MB"),
        (archive_that_unpacks_hugely, "50 MB"),
        (lambda: b"0.5,1\n" * APP.rows + b"1.5,-1\n", "200,000 rows"),
        (lambda: b"\n" * 2_000_000, "1,048,576 lines"),
        (lambda: wide(APP.features + 1), "2,000 features"),
        (lambda: b"1 1:1\n-1 1000000000000:1\n", "2,000 features"),
        (lambda: b"1 1:1\n-1 2000:1\n" * 2000, "5,000,000 cells"),
        (lambda: npz(X=np.zeros((2, 2001)), y=[0, 1]), "2,000 features"),
    ],
)
def test_too_much_is_refused(make, message):
    with pytest.raises(TooLarge, match=message):
        read(make())


def test_the_limits_themselves_are_allowed():
    assert read(b"x,label\n" + b"0.5,1\n1.5,-1\n" * (APP.rows // 2)).X.shape == (APP.rows, 1)
    assert read(wide(APP.features)).X.shape == (2, APP.features)


@pytest.mark.parametrize(
    "content",
    [
        *(packing.compress(b"0.5,1\n1.5,0\n" * 1000) for packing in (gzip, bz2, lzma)),
        npz(X=np.zeros((1000, 2)), y=np.arange(1000) % 2),
        matlab(X=np.zeros((1000, 2)), y=np.arange(1000) % 2),
    ],
    ids=["gzip", "bzip2", "xz", "npz", "mat"],
)
def test_the_limit_on_size_counts_what_is_unpacked(content):
    assert len(content) < 10_000
    with pytest.raises(TooLarge):
        read(content, replace(LIBRARY, size=10_000))
    assert len(read(content, replace(LIBRARY, size=20_000))) in (1000, 2000)


@pytest.mark.parametrize("line", ["{k} 1:{n}.5 3:2\n", "{n}.5,0,2,{k}\n"])
def test_the_librarys_limits_count_what_is_kept(line):
    content = "".join(line.format(n=n, k=n % 10) for n in range(1000)).encode()
    limits = replace(LIBRARY, rows=200, cells=600)
    points = read(content, limits, positive=3, negative=7)
    assert points.X.tolist() == [[n + 0.5, 0, 2] for n in range(1000) if n % 10 in (3, 7)]
    with pytest.raises(InputError, match="200 rows"):
        read(content, limits, positive=3)


def test_the_library_reads_more_genes_than_the_app(tmp_path):
    (tmp_path / "genes.csv").write_bytes(wide(2308))
    assert dualsvm.read_points(tmp_path / "genes.csv").X.shape == (2, 2308)
