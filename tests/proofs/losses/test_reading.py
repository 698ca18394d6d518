import datetime
import io
import random
from fractions import Fraction as F

import numpy as np
import openpyxl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from proofs import InputError, Loss, Reading, read_loss

SEEDED = settings(derandomize=True, database=None, deadline=None, max_examples=150)
ENTRIES = ((0, F(-3, 2), F(1, 3)), (2, 0, F(1, 4)))


@pytest.fixture(scope="module")
def read(tmp_path_factory):
    path = tmp_path_factory.mktemp("losses") / "loss.csv"

    def read(content, **options):
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return read_loss(path, reading=Reading(**options))

    return read


def workbook(*sheets):
    book, file = openpyxl.Workbook(), io.BytesIO()
    for index, rows in enumerate(sheets):
        sheet = book.create_sheet(f"s{index}")
        for row in rows:
            sheet.append(row)
    book.save(file)
    return file.getvalue()


def array(values, **options):
    file = io.BytesIO()
    np.save(file, np.array(values, **options))
    return file.getvalue()


@pytest.mark.parametrize(
    "content",
    [
        ",a,b,c\nx,0,-1.5,1/3\ny,2,0,0.25\n",
        "\ufeffMy loss;;;\r\n\r\n;a;b;c\r\nx;0;−1,5;1/3\r\n;;;\r\ny;2;0;0,25\r\n",
        "a\tb\tc\nx\t0\t-1 1/2\t⅓\ny\t2\t0\t25%\n\nSource: me\n",
        'sep=,\n"", "a" ,b,c,\nx,0,"-1,5",1/3,\ny,2,0,"0,25",\n',
        "# note\n   a    b    c\nx  0 -1.5  1/3\ny  2    0 2.5e-1\n",
        "y,a,b,c\rx,0,-1.5,1/3\ry,2,0,.25".encode("utf-16"),
        workbook(
            [
                ["Title"],
                [],
                [None, None, "a", "b", "c"],
                [None, "x", 0, -1.5, "1/3"],
                [None, "y", 2, 0, 0.25],
            ]
        ),
    ],
    ids=range(7),
)
def test_every_way_of_saving_gives_the_same_loss(read, content):
    loss = read(content)
    assert (loss.outcomes, loss.reports, loss.entries) == (("x", "y"), ("a", "b", "c"), ENTRIES)


@pytest.mark.parametrize(
    ("content", "option", "readings"),
    [
        ("0,1\n5,6\n7,8\n", "header", {True: 5, False: 0}),
        ("y,a,b\n1,0,5\n2,5,0\n", "row_labels", {True: 0, False: 1}),
        ("0.333333,1\n1,0\n", "decimals", {"fractions": F(1, 3), "exact": F(333333, 10**6)}),
        ("0.30000000000000004,1\n1,0\n", "decimals", {"fractions": F(3, 10)}),
        ("1,250;7\n5;0\n", "decimal_mark", {"comma": F(5, 4), "point": 1250}),
        ("1.250;7\n5;0\n", "decimal_mark", {"comma": 1250, "point": F(5, 4)}),
        ("2-Jan,7\n5,0\n", "dates", {"month/day": F(1, 2), "day/month": 2}),
        (workbook([[datetime.date(2024, 2, 3), 7], [5, 0]]), "dates", {"month/day": F(2, 3)}),
        (workbook([[3, 7], [5, 0]], [[4, 7], [5, 0]]), "sheet", {"s0": 3, "s1": 4}),
        (array([[1 / 3, 1], [1, 0]], dtype="float32"), "decimals", {"fractions": F(1, 3)}),
        (array([[1 - 2 / 3, 1], [1, 0]]), "decimals", {"fractions": F(1, 3)}),
    ],
    ids=range(11),
)
def test_an_ambiguous_file_names_the_option_that_settles_it(read, content, option, readings):
    with pytest.raises(InputError, match="--" + option.replace("_", "-")):
        read(content)
    for value, first in readings.items():
        assert read(content, **{option: value}).entries[0][0] == first


def test_labels_in_the_last_column_of_a_pasted_table(read):
    loss = read("```csv\na,b,\n0,5,x\n6,0,y\n7,8,z\n```\n", row_labels=False)
    assert (loss.outcomes, loss.reports) == (("x", "y", "z"), ("a", "b"))
    assert loss.entries == ((0, 5), (6, 0), (7, 8))
    with pytest.raises(InputError, match="line 3, column 2"):
        read("a,b,\n0,5,x\n6,nan,y\n7,8,z\n", row_labels=False)


def test_accents_are_composed_in_every_format(read):
    for content in (",e\u0301,b\nx,0,1\n", workbook([[None, "e\u0301", "b"], ["x", 0, 1]])):
        assert read(content).reports == ("é", "b")


def test_a_likely_reading_comes_with_a_note(read):
    pandas, square = read(",0,1\n0,5,6\n1,7,8\n"), read("0,1,2\n1,0,1\n2,1,0\n")
    assert pandas.entries == ((5, 6), (7, 8)) and "--no-header" in pandas.notes[0]
    assert len(square.entries) == 3 and "--header" in square.notes[0]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (",a,b\nx,0,1\ny,1\n", "line 3: this row ends at column 2"),
        (",a,b,c\nx,0,1,1\ny,1,0,1\nz\n", "line 4: this row ends"),
        (",a,b\nx,0,one\ny,1,0\n", "line 2, column 3: 'one' is not a number"),
        ("0,one,1\n1,0,1\n", "line 1, column 2"),
        ("NaN,NaN\n1,0\n", "line 1, column 1"),
        ("0,1,1\n5,,1\n", "line 2, column 2: the cell is empty"),
        ("0,5\n1/0,0\n", "divides by zero"),
        ("0,5\n10²,0\n", "not a number"),
        ("0,5\n1e999999999,0\n", "out of range"),
        ("0,5\n" + "9" * 5000 + ",0\n", "too long"),
        (",a,a\nx,0,1\n", "occurs twice"),
        (",a,b\nx,0,1\nTotal,0,1\n", "looks like a total"),
        ("7," * 3000, "too large"),
        ("", "no table"),
        (b"PK\x03\x04 cut short", "xlsx"),
        (array([1, 2]), "two dimensions"),
        (array([[None]], dtype=object), "holds object"),
        (array([[np.nan, 1]]), "row 1, column 1"),
    ],
    ids=range(18),
)
def test_bad_input_names_its_place(read, content, message):
    with pytest.raises(InputError, match=message):
        read(content)


@pytest.mark.parametrize(
    ("text", "size", "message"),
    [
        ("jacard", 3, "did you mean jaccard"),
        ("jaccard", None, "--size"),
        ("jaccard", 40, "too large"),
        ("missing.csv", None, "cannot read"),
        ("abs(y - z)", 3, "unknown name z"),
        ("A + 1", 2, "column 1"),
        ("1 / (y - r)", 2, "undefined .* y = 1, r = 1"),
        ("sqrt(y + r)", 2, "not a rational"),
        ("y + 9**9**9**9", 2, "cannot be computed"),
    ],
)
def test_bad_names_and_formulas(text, size, message):
    with pytest.raises(InputError, match=message):
        read_loss(text, size)


def test_names_formulas_and_python_matrices():
    assert read_loss("len(A - B)", 1).entries == ((0, 0), (1, 0))
    assert read_loss("max(y - r, 0) / 2", 2).entries == ((0, 0), (F(1, 2), 0))
    assert read_loss("abstain:1/3", 2).entries == ((0, 1, F(1, 3)), (1, 0, F(1, 3)))
    assert read_loss("top-k", 3).entries == ((0, 0, 1), (0, 1, 0), (1, 0, 0))
    assert Loss.of([[0, "1/3"], [0.5, F(2)]]).entries == ((0, F(1, 3)), (F(1, 2), 2))


@SEEDED
@given(st.integers(0, 2**32), st.sampled_from(",;\t"), st.sampled_from(["\n", "\r\n", "\n\n"]))
def test_a_written_table_reads_back(read, seed, delimiter, newline):
    chance = random.Random(seed)
    height, width = chance.randint(1, 5), chance.randint(2, 5)
    rows = [
        [F(chance.randint(-99, 99), chance.choice([1, 2, 3, 4])) for _ in range(width)]
        for _ in range(height)
    ]
    mark = "." if delimiter == "," else chance.choice(".,")

    def cell(x):
        return str(float(x)).replace(".", mark) if x.denominator in (2, 4) else str(x)

    lines = [["", *(f"r{j}" for j in range(width))]]
    lines += [[f"y{i}", *map(cell, row)] for i, row in enumerate(rows)]
    text = chance.choice(["", "\ufeff", "Table one\n"]) + newline.join(map(delimiter.join, lines))
    assert read(text).entries == tuple(map(tuple, rows))


PIECES = [*',,,;;\t\n\n\n\r" 0011-./e%#a½\0', "1,234", "nan", "2-Jan", "sep=;\n", "0.333"]


@settings(SEEDED, max_examples=1000)
@given(
    st.lists(st.sampled_from(PIECES), max_size=25),
    st.sampled_from([None, True, False]),
    st.sampled_from([None, True, False]),
)
def test_any_text_gives_a_loss_or_a_message(read, pieces, header, row_labels):
    try:
        loss = read("".join(pieces), header=header, row_labels=row_labels)
    except InputError as error:
        assert "loss.csv" in str(error)
    else:
        assert loss.matrix.nrows() == len(loss.outcomes) > 0


@SEEDED
@given(
    st.sampled_from([array([[0, 1], [1, 0]]), workbook([[0, 3], [1, 0]])]),
    st.integers(0, 10**6),
    st.integers(0, 255),
)
def test_a_damaged_binary_file_gives_a_loss_or_a_message(read, content, position, byte):
    damaged = bytearray(content)
    damaged[position % len(content)] = byte
    try:
        assert read(bytes(damaged)).entries
    except InputError as error:
        assert "loss.csv" in str(error)


@pytest.mark.parametrize("bottom", [1, 1000])
@pytest.mark.parametrize("last", [F(5), F(-1, 8), F(1, 7)])
@pytest.mark.parametrize("side", [3, 101])  # the larger has cells beyond those that are sampled
def test_the_matrix_has_the_entries_whichever_way_it_is_converted(side, bottom, last):
    rows = [[F(side * y - r, bottom) for r in range(side)] for y in range(side)]
    rows[-1][-1] = last
    converted = Loss.of(rows).matrix.tolist()
    assert [[F(int(x.p), int(x.q)) for x in row] for row in converted] == rows
