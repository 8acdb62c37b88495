import bz2
import gzip
import io
import lzma
import random
import tarfile
from fractions import Fraction
from pathlib import Path

import charset_normalizer
import numpy as np
import openpyxl
import pytest
import scipy.io
import scipy.sparse

from dualsvm.errors import InputError
from dualsvm.files.reading import read_points, read_table, suggest, to_points

FAVOURS_BIG5 = charset_normalizer.__version__.startswith("3.4.")  # given only a few words of GBK
X = [[0.5, 2], [-1.25, 3], [4, 0.75]]
Y = [1, -1, 1]
PLAIN = "0.5,2,1\n-1.25,3,-1\n4,0.75,1\n"
SLIP = "x1,x2,y\n0,0,-1\n2,2,-1\n2,0,1\n3,0,1\n4,0,l\n"
BIRDS = (
    "species,island,bill,mass,sex\n"
    "Tern,North,3.5,120,f\nTern,North,NA,130,NA\nGull,South,5.5,900,m\n"
    "Auk,South,4,700,NA\nAuk,North,4.25,650,f\n"
)


def table(content):
    return read_table(content.encode() if isinstance(content, str) else content, "data")


def read(content, **choices):
    return to_points(table(content), **choices)


def workbook(*sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for rows in sheets:
        sheet = book.create_sheet()
        for row in rows:
            sheet.append(row)
    file = io.BytesIO()
    book.save(file)
    return file.getvalue()


def matlab(**arrays):
    file = io.BytesIO()
    scipy.io.savemat(file, arrays, do_compression=np.size(arrays.get("X")) > 100)
    return file.getvalue()


def npz(**arrays):
    file = io.BytesIO()
    np.savez_compressed(file, **arrays)
    return file.getvalue()


def npy(array):
    file = io.BytesIO()
    np.save(file, array)
    return file.getvalue()


def tar():
    file = io.BytesIO()
    with tarfile.open(fileobj=file, mode="w:gz") as archive:
        archive.addfile(tarfile.TarInfo("data.csv"))
    return file.getvalue()


ARFF = (
    "% A comment\r\n@RELATION 'two sizes'\r\n@attribute 'the length' real\r\n"
    "@attribute width integer\r\n@attribute kept {no, yes}\r\n\r\n@data\r\n"
    "0.5,2,yes\r\n% another\r\n-1.25, 3, 'no'\r\n4,0.75,yes\r\n"
)
LAYOUTS = {
    "plain": PLAIN,
    "CR": PLAIN.replace("\n", "\r"),
    "CRLF and empty rows": PLAIN.replace("\n", "\r\n\r\n,,\r\n"),
    "tabs": PLAIN.replace(",", "\t"),
    "aligned": PLAIN.replace(",", "    "),
    "spaces, then a tab": "0.5 2\t1\n-1.25 3\t-1\n4 0.75\t1\n",
    "decimal commas": "a;b;c\n0,5;2;1\n-1,25;3;-1\n4;0,75;1\n",
    "decimal commas and spaces": "0,5 2 1\n-1,25 3 -1\n4 0,75 1\n",
    "quoted decimal commas": '"0,5",2,1\n"-1,25",3,-1\n4,"0,75",1\n',
    "typeset": "½, 2, +1\n−5/4, 3, −1\n4, 3/4, 1.0\n",
    "full-width digits": "０．５，２，１\n－１．２５，３，－１\n４，0.75，＋１\n",
    "quote in a comment": '# sizes, "roughly\n' + PLAIN + '// checked, "by" me\n',
    "quote in a comment over spaces": '# the "first set\n' + PLAIN.replace(",", " "),
    "arff": ARFF,
    "sparse arff": ARFF.partition("0.5")[0]
    + "{0 0.5, 1 2, 2 yes}\n{0 -1.25, 1 3}\n{0 4, 1 .75, 2 yes}",
    "mat": matlab(X=X, y=[[1], [0], [1]], other=[1, 2]),
    "mat in single precision": matlab(X=np.float32(X), Y=np.int8(Y)),
    "sparse mat": matlab(X=scipy.sparse.csc_array(X), y=np.array(["yes", "no", "yes"], object)),
    "mat under other names": matlab(fea=X, gnd=Y, C=1.0, about="points", sizes={"N": 3}),
    "mat with a point in each column": matlab(data=np.transpose(X), label=Y),
    "mat of one matrix": matlab(data=np.c_[X, Y]),
    "npy": npy(np.c_[X, Y]),
    "npy in another order": npy(np.asfortranarray(np.c_[Y, X], ">f4")),
    "npy of text": npy(np.c_[X, ["yes", "no", "yes"]]),
    "npz": npz(arr_0=X, arr_1=[True, False, True]),
    "npz with names": npz(data=X, target=Y, weight=[1, 2, 3], feature_names=["a", "b"]),
    "npz of pictures": npz(images=np.reshape(X, (3, 1, 2)), kinds=[b"yes", b"no", b"yes"]),
    "npz with a test part": npz(test_in=np.eye(3), test_out=[0, 0, 1], train_in=X, train_out=Y),
    "npz beside a pickle": npz(X=X, y=Y, notes={"by": "me"}),
    "gzip": gzip.compress(PLAIN.encode()),
    "bzip2 in two streams": bz2.compress(PLAIN[:9].encode()) + bz2.compress(PLAIN[9:].encode()),
    "xz": lzma.compress(PLAIN.encode("utf-16")),
    "gzip of npy": gzip.compress(npy(np.c_[X, Y])),
    "row names that skip": "row.names,a,b,c\n7,0.5,2,1\n2,-1.25,3,-1\n9,4,0.75,1\n",
    "shuffled index": "index,a,b,c\n7,0.5,2,1\n2,-1.25,3,-1\n9,4,0.75,1\n",
    "flag": "a,b,c,is_train\n0.5,2,1,1\n-1.25,3,-1,1\n4,0.75,1,0\n",
    "flag in words": "a,b,c,part\n0.5,2,1,train\n-1.25,3,-1,test\n4,0.75,1,train\n",
    "a test that is the label": "a,b,test\n0.5,2,1\n-1.25,3,0\n4,0.75,1\n",
    "marks in a test": "a,test,c\n" + PLAIN,
    "libsvm with fractions": "1 1:1/2 2:2\r-1 1:-1.25 2:3\r1 1:4 2:3/4\r1 1:NA\r",
    "label first": "1,0.5,2\n0,-1.25,3\n1,4,0.75\n",
    "label named": "a,Class,b\n0.5,yes,2\n-1.25,no,3\n4,yes,0.75\n",
    "y is a coordinate": "x,y,colour\n0.5,2,red\n-1.25,3,blue\n4,0.75,red\n",
    "titles": "Homework 3, part 2\nRows,3\n\na,b,y\ncm,cm,\n" + PLAIN + "Source: lecture\n",
    "title over spaces": "Data for exercise 3 of week 2\n" + PLAIN.replace(",", " "),
    "numpy header": "# a b y\n" + PLAIN.replace(",", " ") + "# 9 9 1\n",
    "pandas header": "0,1,2\n" + PLAIN,
    "pandas index": ",a,b,c\n0,0.5,2,1\n1,-1.25,3,-1\n2,4,0.75,1\n",
    "years for names": "2019,2020,label\n" + PLAIN,
    "id": "student_id,a,b,c\n907,0.5,2,1\n113,-1.25,3,-1\n500,4,0.75,1\n",
    "total": "name,a,b,c\nA,0.5,2,1\nB,-1.25,3,-1\nC,4,0.75,1\nTotal,3.25,5.75,1\n",
    "remarks": "a,b,c,note\n" + PLAIN.replace("\n", ",checked\n"),
    "libsvm": "+1 1:0.5 2:2 \n-1 qid:1 2:3 1:-1.25 # note\n+1 1:4 2:0.75\n",
    "libsvm from 0": "1 0:0.5 1:2\n-1 0:-1.25 1:3\n1 0:4 1:0.75\n",
    "xlsx": workbook(
        [["Read me"]], [["Title"], [], ["a", "b", "y"], [0.5, 2, 1], [-1.25, "3", -1], [4, 0.75, 1]]
    ),
}


@pytest.mark.parametrize("layout", LAYOUTS)
def test_ordinary_layouts_give_the_same_points(layout):
    points = read(LAYOUTS[layout])
    assert (points.X.tolist(), points.y.tolist()) == (X, Y)
    assert (points.X.dtype, points.y.dtype.kind) == (np.float64, "i")


@pytest.mark.parametrize(
    ("encoding", "header"),
    [
        *((name, "α,長さ,y") for name in ("utf-8", "utf-8-sig", "utf-16", "utf-16-le")),
        ("gbk", "身高,体重,年龄,性别"),
        pytest.param(
            "gbk", "身高,体重,性别", marks=pytest.mark.xfail(FAVOURS_BIG5, reason="a tie")
        ),
        ("big5", "身高,體重,性別"),
        ("cp1252", "Größe,Länge,Art"),
    ],
)
def test_encodings(encoding, header):
    points = read(f"{header}\n{PLAIN}".encode(encoding))
    assert points.feature_names == tuple(header.split(",")[:2])
    assert points.X.tolist() == X


def test_a_table_far_from_the_corner_keeps_its_header():
    rows = [["a", "b", "c"], [0.5, 2, 1], [-1.25, 3, -1], [4, 0.75, 1]]
    assert read(workbook([[None] * 9 + row for row in rows])).feature_names == ("a", "b")


def test_floats_are_read_to_the_last_bit():
    rng = np.random.default_rng(0)
    values = (rng.normal(size=2000) * 10.0 ** rng.integers(-300, 49, 2000)).tolist()
    points = read("".join(f"{value!r},{n % 2}\n" for n, value in enumerate(values)))
    assert points.X.ravel().tolist() == values


def test_only_fractions_that_no_float_prints_as_stay_fractions():
    points = read("1/3,1/10,1\n1/2,0.7,-1\n")
    assert points.X.tolist() == [[Fraction(1, 3), 0.1], [0.5, 0.7]]
    assert [type(value) for value in points.X.ravel()] == [Fraction, float, float, float]


@pytest.mark.parametrize(
    ("content", "values"),
    [
        ("1,234\t1\n0,5\t-1\n", [1.234, 0.5]),
        ("1,234\t1\n0.5\t-1\n", [1234, 0.5]),
        ("1,234;1\n7;-1\n", [1.234, 7]),
        ("1.234,5;1\n7\u00a0000;-1\n", [1234.5, 7000]),
        ("1.234;1\n0.5;-1\n", [1.234, 0.5]),
    ],
)
def test_the_rest_of_the_file_decides_what_a_comma_means(content, values):
    assert read(content).X.ravel().tolist() == values


@pytest.mark.parametrize(
    ("labels", "names"),
    [(("R", "M"), ("M", "R")), (("10", "9"), ("9", "10")), (("1.0", "0"), ("0", "1"))],
)
def test_the_later_class_is_positive(labels, names):
    points = read("0.5,{}\n1.5,{}\n".format(*labels))
    assert (points.class_names, points.y.tolist()) == (names, [1, -1])
    assert f"“{names[1]}” is +1" in points.notes[0]


@pytest.mark.parametrize("choice", [{"positive": -1}, {"positive": "-1.0"}, {"negative": 1}])
def test_naming_one_class_settles_the_other(choice):
    assert read(PLAIN, **choice).y.tolist() == [-1, 1, -1]


def test_choices_by_name_and_index(tmp_path):
    (tmp_path / "birds.csv").write_text(BIRDS)
    points = read_points(tmp_path / "birds.csv", 0, "Auk", "Tern", ["mass", 2])
    assert points.X.tolist() == [[120, 3.5], [700, 4], [650, 4.25]]
    assert points.y.tolist() == [-1, 1, 1]
    assert points.feature_names == ("mass", "bill")
    assert "Line 3 is left out: a value is missing." in points.notes
    assert "1 row is left out as “Gull”." in points.notes


def test_the_preview_can_ask_about_three_classes():
    birds = table(BIRDS)
    assert birds.names == ("species", "island", "bill", "mass", "sex")
    assert birds.head(1) == [("Tern", "North", "3.5", "120", "f")]
    choices = suggest(birds)
    assert (choices.label, choices.classes, choices.features) == (
        0,
        ("Auk", "Gull", "Tern"),
        (2, 3),
    )
    assert suggest(birds, label=4).classes == ("f", "m")


def test_the_preview_can_ask_for_the_label():
    choices = suggest(table("0.5,1.5\n2.5,3.5\n4.5,5.5\n"))
    assert (choices.label, choices.classes, choices.possible_features) == (None, (), (0, 1))


def test_row_numbers_are_left_out_but_can_be_chosen():
    content = "".join(f"{n},{n * 7 % 5}.5,{int(n > 5)}\n" for n in range(1, 11))
    choices = suggest(table(content))
    assert (choices.features, choices.possible_features) == ((1,), (0, 1))
    assert "ids: column 1" in read(content).notes[1]
    assert read(content, features=[0]).X.ravel().tolist() == list(range(1, 11))


@pytest.mark.parametrize(
    "rows",
    [
        [[0, 0, -1], [0, 1, 1], [1, 0, 1], [1, 1, -1]],
        [[0, 1, 2], [1, 1, 1], [3, 0, 2], [5, 5, 1]],
        [[1, 2, 1], [2, 5, 1], [3, 1, -1], [4, 0, -1]],
    ],
)
def test_a_short_exercise_loses_no_row_or_column(rows):
    points = read("\n".join(" ".join(map(str, row)) for row in rows))
    assert points.X.tolist() == [row[:2] for row in rows]


def test_lines_are_counted_as_in_the_file():
    points = read('Title\n\na,b,note,y\n1.5,2,"two\nlines",1\n\n?,3,,1\n4,5,,-1\n')
    assert "Line 7 is left out: a value is missing." in points.notes


def test_labels_that_are_signs_already_are_not_explained():
    assert read("a,b,y\n" + PLAIN).notes[0] == "The label is “y”."
    points = read("0.5,1.0\n1.5,-1\n")
    assert (points.class_names, points.y.tolist()) == (("-1", "+1"), [1, -1])


def test_notes_stay_short():
    points = read(PLAIN + "1.5,,1\n2,2,1\n" * 3000)
    assert "2,991 more" in points.notes[-1]
    assert len("".join(points.notes)) < 300


@pytest.mark.parametrize(
    ("content", "choices", "message"),
    [
        ("", {}, "No numbers"),
        ("1\n2\n", {}, "one column"),
        (ARFF + "1,2,maybe\n", {}, "Line 12 does not fit"),
        (ARFF.replace("real", "rael"), {}, "header of this .arff"),
        (matlab(a=Y, b=Y), {}, "no matrix.*“a” and “b”"),
        (matlab(X=X, y=[1, 0]), {}, "is 3 × 2 and “y” is 1 × 2"),
        (matlab(X=X, y=Y)[:-9], {}, "cut off"),
        (matlab(X=X, y=Y).replace(b"X\0\0\0\x09\0", b"X\0\0\0\x09\xff"), {}, "damaged"),
        (matlab(fea=X, gnd=[1, 0, 1, 0]), {}, "is 3 × 2 and “gnd” is 1 × 4"),
        (npz(fea=X, sex=Y, ill=Y), {}, "any of “sex” and “ill”. Choose"),
        (npz(X=X, y=np.array(Y, object)), {}, "“y” holds records or pickled"),
        (npy(np.c_[X, Y])[:-1], {}, "damaged or cut off"),
        (npy(np.c_[X, Y] + [1j, 0, 0]), {}, "not numbers"),
        (npy(np.c_[[1, np.inf, 2], Y]), {}, "Line 2.*“inf” is too large"),
        *((each.compress(PLAIN.encode())[:-9], {}, "cut off") for each in (gzip, bz2, lzma)),
        ("0,0.5,1\n1,1.5,-1\n", {"positive": 0}, "no class “0”"),
        ("1,0,0.5\n2,1,1.5\n3,1,2.5\n" * 3, {}, "column 1 and column 2. Choose"),
        (tar(), {}, "tar archive"),
        ("1 1:2\n-1 qid:1 1:2 x:3\n1 1:3\n", {}, "Line 2: “x:3” should be index:value"),
        ("1 1:2\n1:2 2:3\n1 1:3\n", {}, "Line 2 has no label"),
        ("passed,hours,town\n1,2.5,A\n0,1.5,B\n1,4,B\n", {}, "“passed” and “town”. Choose"),
        ("Gender,Age,Bought\nM,20,0\nF,45,1\nF,25,0\n", {}, "“Gender” and “Bought”. Choose"),
        ("class,a,target\n1,2.5,0\n0,1.5,1\n", {}, "“class” and “target”. Choose"),
        ("sex,a,test\n1,2.5,0\n0,1.5,1\n", {}, "“sex” and “test”. Choose"),
        (bytes(range(256)), {}, "not text"),
        (b"PK\x03\x04 and no more", {}, "damaged"),
        (BIRDS, {}, "more than two classes.*“Gull” \\(from line 4"),
        (BIRDS, {"negative": "Auk"}, "more than two classes"),
        (SLIP, {}, "Line 6: the label “l”"),
        (SLIP, {"positive": 1}, "Line 6: the label “l”"),
        (PLAIN + "2 2 -1\n", {}, "Line 4 separates"),
        ("2;2;-1\n" + PLAIN * 2, {}, "Line 1 separates"),
        ("1,2,cat\n3,4 dog\n5,6,dog\n7,8,cat\n", {}, "Line 2 separates"),
        (PLAIN + "1e60,2,1\n", {}, "Line 4.*too large"),
        ("1 1:2\n1,2 1:3\n", {}, "Line 2 has several labels"),
        ("1,2 1:2\n1,3 1:3\n", {}, "Line 1 has several labels"),
        (PLAIN, {"label": 0, "positive": 7}, "no class “7”"),
        (BIRDS, {"positive": "Auk", "negative": "Emu"}, "no class “Emu”"),
        ("0.5,1\n1.5,1\n", {}, "only the class"),
        ("0.5,1\n1.5,(1)\n", {}, "Line 2: the label"),
        ("m,1.5,0\nf,2.5,1\nm,3.5,1\n", {}, "could be any of"),
        ("0,a,1.5\n1,b,2.5\n0,b,3.5\n", {}, "could be any of"),
        ("height,y,kind\n1,0.5,a\n2,1.5,b\n3,2.5,a\n", {}, "could be any of “y” and “kind”"),
        ("0.5,2x,1\n" + PLAIN, {}, "Line 1.*“2x” is not a number"),
        ("O.5,2,1\n" + PLAIN, {}, "Line 1.*“O.5” is not a number"),
        ("5%,2,1\n7%,3,-1\n", {}, "Line 1.*“5%”"),
        ("a,b,y\n3-Jan,2,1\n3-Feb,3,-1\n", {}, "Line 2.*“3-Jan”"),
        ("(1,2),1\n(3,4),-1\n", {}, "Line 1.*not a number"),
        (PLAIN + "1/0,2,1\n", {}, "Line 4"),
        (PLAIN + "1e999,2,1\n", {}, "Line 4.*too large"),
        (PLAIN + "0,5,2,1\n", {}, "Line 4 has 4 cells"),
        (PLAIN + '"1,2,1\n3,4,1\n', {}, "Line 4 has a quotation mark"),
        ("1,234\t1\n7\t-1\n", {}, "Line 1.*1234 or 1.234"),
        ("0,5;1\n1.234;-1\n", {}, "Line 2.*1234 or 1.234"),
        ("1 1:2 2:3\n-1 1:2 1:3\n", {}, "Line 2 gives feature 1 twice"),
        (PLAIN, {"label": 3}, "from 0 to 2"),
        (PLAIN, {"label": "y"}, "no column “y”"),
        (PLAIN, {"label": 2, "features": [2]}, "cannot be a feature"),
        (PLAIN, {"features": []}, "Choose a column"),
        (PLAIN, {"positive": 1, "negative": "+1"}, "the same"),
    ],
)
def test_refusals_name_the_cause(content, choices, message):
    with pytest.raises(InputError, match=message):
        read(content, **choices)


def test_a_path_that_cannot_be_opened(tmp_path):
    for path in (tmp_path / "absent.csv", tmp_path, None):
        with pytest.raises(InputError, match="cannot be opened"):
            read_points(path)


@pytest.mark.parametrize("seed", range(4))
def test_damaged_files_give_points_or_an_input_error(seed):
    rng = random.Random(seed)
    saved = 'a,"y (dualsvm 1: -1 is ""p"" and +1 is ""q"")",alpha\n 1/3,1,0\n2,-1,0\n'
    samples = [
        *(LAYOUTS[name] for name in LAYOUTS if not name.startswith(("mat", "sparse mat"))),
        BIRDS,
        saved,
    ]
    pieces = [*',;\t \n\r"#:/.-e0\0−²', "NA", "1e999", "9" * 30, "1,234", "Total", "label", ""]
    for _ in range(100):
        sample = rng.choice(samples)
        content = bytearray(sample.encode() if isinstance(sample, str) else sample)
        for _ in range(rng.randint(1, 5)):
            at = rng.randint(0, len(content))
            content[at : at + rng.choice([0, 1, 2, 12])] = rng.choice(pieces).encode()
        try:
            points = read(bytes(content))
        except InputError as error:
            assert len(str(error)) < 1000
        else:
            assert np.isfinite(points.X.astype(float)).all()
            assert len(points.X) == len(points.y) > 0
            assert set(points.y) <= {-1, 1}


def test_random_tables_are_read_exactly():
    rng = random.Random(0)
    for _ in range(100):
        width, separator = rng.randint(1, 4), rng.choice([",", ";", "\t", " ", ", "])
        has_two_readings = "," in separator or (separator, width) == (" ", 1)  # “cat 1,5”
        mark = "." if has_two_readings else rng.choice(".,")
        classes = rng.choice([("-1", "1"), ("0", "1"), ("cat", "dog")])
        signs = [0, 1, *rng.choices([0, 1], k=rng.randint(0, 10))]
        values = [[rng.randrange(-9999, 9999, 2) / 100 for _ in range(width)] for _ in signs]
        rows = [
            [*(str(value).replace(".", mark) for value in row), classes[sign]]
            for row, sign in zip(values, signs, strict=True)
        ]
        rows = [[*"abcd"[:width], "kind"]] * rng.randint(0, 1) + rows
        if rng.random() < 0.5:
            rows = [row[-1:] + row[:-1] for row in rows]
        content = rng.choice(["\n", "\r\n", "\r"]).join(map(separator.join, rows))
        points = read(content)
        assert points.X.tolist() == values, content
        assert points.y.tolist() == [2 * sign - 1 for sign in signs], content


@pytest.mark.parametrize("name", ["year", "Date"])
def test_calendar_years_are_left_out_if_another_feature_remains(name):
    content = f"mass,{name},label\n3.5,2007,1\n4.5,NA,1\n2.5,2009,-1\n"
    choices = suggest(table(content))
    assert (choices.features, choices.possible_features) == ((0,), (0, 1))
    assert f"calendar years: “{name}”" in str(choices.feature_notes[0])
    assert suggest(table(content.replace("200", ""))).features == (0, 1)
    assert suggest(table(f"{name},label\n2007,1\n2009,-1\n")).features == (0,)


@pytest.mark.parametrize(("plus", "minus"), ["+-", "+−", "ox", "OX", "○×"])
def test_the_lectures_marks_keep_their_signs(plus, minus):
    content = f"a,b,label\n0,1,{plus}\n2,3,{minus}\n4,7,{plus}\n"
    assert suggest(table(content)).classes == (minus, plus)
    assert read(content).y.tolist() == [1, -1, 1]


def test_a_long_big5_file_with_an_english_header():
    rows = "".join(f"{n}.5,{n % 7},{('良性', '惡性')[n % 2]}\n" for n in range(100))
    assert read(f"x1,x2,label\n{rows}".encode("big5")).class_names == ("惡性", "良性")


def test_a_first_column_of_serial_numbers_is_left_out_but_prices_are_not():
    points = read("840211,M,17.9\n8510426,B,13.5\n851007,M,20.5\n854941,B,9.5\n")
    assert points.X.ravel().tolist() == [17.9, 13.5, 20.5, 9.5]
    assert "Left out as row numbers or ids: column 1." in points.notes
    assert read("221900,3.5,1\n538000,2.5,-1\n180000,1.5,1\n604500,4.5,-1\n").d == 2


@pytest.mark.parametrize("last", ["{n}.5", "0"])
def test_one_class_of_a_first_column_against_the_rest(last):
    digits = [3, 0, 11, 7, 0]
    content = "".join(f"{k}.0e0 0.{n} {last.format(n=n)}\n" for n, k in enumerate(digits))
    points = read(content, positive=0)
    assert (points.y.tolist(), points.class_names) == ([-1, 1, -1, -1, 1], ("3, 7, 11", "0"))
    assert points.labels.tolist() == ["3", "0", "11", "7", "0"] and points.d == 2
    other = points.without(1).against_the_rest("7")
    assert (other.y.tolist(), other.class_names) == ([-1, -1, 1, -1], ("0, 3, 11", "7"))
    assert points.flipped(0).labels is None


def test_columns_that_share_a_name_are_told_apart_by_index():
    points = read("length,width,length,width,species\n1,2,3,4,a\n5,6,7,8,b\n", features=[2, 3])
    assert points.X.tolist() == [[3, 4], [7, 8]]


def test_a_mat_files_other_pairs_are_its_sheets():
    content = matlab(Xval=[[7.5], [8.5]], yval=[0, 1], X=X, y=Y)
    assert table(content).sheets.names == ("X", "Xval") and read(content).X.tolist() == X
    assert to_points(read_table(content, "data", "Xval")).X.tolist() == [[7.5], [8.5]]


def test_standardising_gives_mean_0_and_deviation_1_and_says_so():
    points = read("1,0.1,1\n1,0.1,1\n7,0.1,-1\n7,0.1,-1\n" * 3, standardise=True)
    assert points.X[:4].tolist() == [[-1, 0], [-1, 0], [1, 0], [1, 0]]
    assert "changes the problem" in points.notes[-1]


@pytest.mark.parametrize("console", ["cp950", "cp1252"])
def test_notes_print_on_a_windows_console(console):
    points = read("Title\n" + BIRDS, positive="Auk", standardise=True)
    assert "\n".join(points.notes).encode(console).count(b"\n") == 4


SAVED = Path(__file__).with_name("saved")


@pytest.mark.parametrize("name", ["libreoffice.xlsx", "libreoffice-de.csv", "libreoffice-big5.csv"])
def test_files_that_libreoffice_saved(name):
    points = read_points(SAVED / name)
    assert (points.X.tolist(), points.y.tolist()) == ([[0.5, 2], [-1.25, 3], [1234.5, 0.75]], Y)
    assert (points.feature_names, points.class_names) == (("長度", "寬度"), ("不及格", "及格"))


def test_choosing_a_sheet():
    assert read_points(SAVED / "libreoffice.xlsx", sheet="Test").X.tolist() == [[7, 8], [9, 10]]
    with pytest.raises(InputError, match=r"no sheet “Tset”.*“Read me”, “Train” and “Test”"):
        read_points(SAVED / "libreoffice.xlsx", sheet="Tset")


def test_where_no_column_holds_labels_the_line_that_spoils_the_last_is_named():
    with pytest.raises(InputError, match="line 5 ends in “11”"):
        read("0,0,-1\n2,2,-1\n2,0.5,1\n3,0,1\n4,0,11\n")


@pytest.mark.parametrize("classes", [("×", "○"), ("✓", "✗")])
def test_short_utf_8_with_odd_signs_is_not_taken_for_another_encoding(classes):
    assert read("0.5,0,{}\n1.5,1,{}\n".format(*classes).encode()).class_names == classes


@pytest.mark.parametrize("compressed", [False, True])
def test_a_mat_file_that_is_cut_off_is_told_so(compressed):
    file, X = io.BytesIO(), np.random.default_rng(0).normal(size=(400, 2))
    scipy.io.savemat(file, {"X": X, "y": np.arange(400) % 2, "notes": X}, do_compression=compressed)
    whole = file.getvalue()
    assert len(read_table(whole, "data.mat")) == 400
    for length in (100, 130, 1001, len(whole) // 2, len(whole) - 1):
        with pytest.raises(InputError, match="cut off"):
            read_table(whole[:length], "data.mat")


def test_a_column_named_y_is_the_label_however_many_classes_it_has():
    rows = "".join(f"{n + n // 9},{n % 11},{n}.5,{int(n < 12)}\n" for n in range(1, 23))
    points = read(f"row.names,y,x.1,is_train\n{rows}", positive=3, negative=10)
    assert (points.X.tolist(), points.y.tolist()) == ([[3.5], [10.5], [14.5], [21.5]], [1, -1] * 2)
    assert "training and test rows: “is_train”" in points.notes[2]


@pytest.mark.parametrize(
    ("content", "note"),
    [
        (
            "hours,passed,town\n2.5,1,A\n1.5,0,B\n4,1,B\n",
            "“passed” and “town”. It is taken to be “town”",
        ),
        ("1,2.5,A\n0,1.5,B\n1,4,B\n", "column 1 and column 3. It is taken to be column 3"),
    ],
)
def test_where_the_last_column_is_taken_its_rival_is_named(content, note):
    assert note in read(content).notes[1]


def test_a_class_that_only_one_column_holds_settles_the_label():
    content = "passed,hours,town\n1,2.5,A\n0,1.5,B\n1,4,B\n"
    assert read(content, positive=1).y.tolist() == [1, -1, 1]
    assert read(content, positive="B").y.tolist() == [-1, 1, 1]


def test_a_truth_table_needs_no_question():
    assert read("x1,x2,out\n0,0,0\n0,1,1\n1,0,1\n1,1,0\n").y.tolist() == [-1, 1, 1, -1]


def test_r_gives_row_names_no_header_and_may_skip_some():
    points = read("a b class\n1 0.5 2 1\n2 1.5 3 0\n5 2.5 4 1\n4 3.5 6 0\n")
    assert points.feature_names == ("a", "b") and points.X[:, 0].tolist() == [0.5, 1.5, 2.5, 3.5]


@pytest.mark.parametrize("header", ["x1,x2,類別", "x1,x2,label", "編號,密度,好瓜"])
@pytest.mark.parametrize("classes", [("是", "否"), ("貓", "狗"), ("好", "壞")])
@pytest.mark.parametrize("count", [4, 30])
def test_a_few_big5_words_among_many_numbers(header, classes, count):
    rows = "".join(f"{n}.25,0.{n}7,{classes[n % 2]}\r\n" for n in range(count))
    found = table(f"{header}\r\n{rows}".encode("big5"))
    assert (",".join(found.names), found.columns[2].text()[:2]) == (header, list(classes))


def test_sparse_files_are_read_as_scikit_learn_reads_them():
    from sklearn.datasets import dump_svmlight_file, load_svmlight_file

    rng, file = np.random.default_rng(0), io.BytesIO()
    values = rng.normal(size=(200, 30)) * (rng.random((200, 30)) < 0.1)
    dump_svmlight_file(values, rng.integers(0, 10, 200), file, zero_based=False, comment="Digits")
    X, y = load_svmlight_file(io.BytesIO(file.getvalue()))
    points, kept = read(bz2.compress(file.getvalue()), positive=3, negative=7), np.isin(y, (3, 7))
    assert points.X.tolist() == X.toarray()[kept].tolist()
    assert points.y.tolist() == np.where(y[kept] == 3, 1, -1).tolist()


def test_a_test_matrix_never_borrows_the_training_labels():
    content = matlab(X=X, y=Y, Xtest=np.add(X, 0.25))
    with pytest.raises(InputError, match="No column looks like labels"):
        to_points(read_table(content, "data", "Xtest"))
