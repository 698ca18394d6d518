import numpy as np
import openpyxl
import pytest

from proofs import InputError
from surrogates.data import splits
from surrogates.data.multilabel import read_multilabel
from surrogates.data.ordinal import read_ordinal
from surrogates.data.table import Choices, DataError

CSV = "size,price,y\n0.5,1200.25,1\n-2,3,5\n0,40,2\n"
X, RANKS = [[0.5, 1200.25], [-2, 3], [0, 40]], [0, 2, 1]
HEAD = "@relation r\n@attribute size numeric\n@attribute price real\n@attribute y {1,2,5}\n@data\n"
SETS = "x,a,b\n0.5,1,0\n2,0,0\n3,1,1\n"


@pytest.fixture
def saved(tmp_path):
    def save(content, name="data.csv"):
        (tmp_path / name).write_bytes(content if isinstance(content, bytes) else content.encode())
        return tmp_path / name

    return save


@pytest.mark.parametrize(
    "content",
    [
        CSV,
        CSV.replace("\n", "\r\n").encode("utf-8-sig"),
        CSV.replace("\n", "\r"),
        CSV.replace(",", "\t").encode("utf-16"),
        CSV.replace("size", "größe").encode("cp1252"),
        CSV.replace(",", ";").replace(".", ",").replace("1200", "1.200"),
        CSV.replace("1200.25", '"$1,200.25"').replace("-", "−"),
        "sep=|\n" + CSV.replace(",", "|"),
        CSV.replace(",", "   "),
        CSV.replace("size", '"size, in m; net"').replace(",", ", "),
        CSV.partition("\n")[2],
        CSV.replace("size,price,y", "0,1,2"),
        "# " + CSV,
        "# " + CSV.replace(",", " "),
        "# made in 2020, by script, twice\n" + CSV.replace("-2", "# a remark\n-2"),
        "Prices,,\n,,\n" + CSV + "\nSource: a survey\n",
        "".join(f",{line},,\n" for line in CSV.splitlines()),
        ",size,price,y\n0,0.5,1200.25,1\n1,-2,3,5.0\n2,0,40,2\n",
        '"size" "price" "y"\n"1" 0.5 1200.25 1\n"2" -2 3 5\n"3" 0 40 2\n',
        "size,notes,price,y\n0.5,,1200.25,1\n-2,,3,5\n0,,40,2\n",
        HEAD + CSV.partition("\n")[2],
        HEAD + "{0 0.5, 1 1200.25}\n{0 -2,1 3,2 5}\n{ 1 40, 2 '2' }\n",
        HEAD + "0.5\t1200.25\t1\n-2 3 5\n0, 40, 2, % a remark\n",
        "% it's\r\n\r\n@RELATION 'a b'\r\n@Attribute 'it\\'s 5%, {ok}'\tREAL\r\n"
        "@attribute \"b c\" integer [0,9]\r\n@attribute y{ low , 'very high' }\r\n".replace(
            "low ,", "low , mid,"
        )
        + "@DATA\r\n0.5,1200.25,low\r\n%\r\n-2,3,'very high'\r\n0,40,\"mid\"",
    ],
)
def test_a_table_however_it_was_saved(saved, content):
    data = read_ordinal(saved(content), None, None, None)
    assert (data.X.tolist(), data.y.tolist()) == (X, RANKS)


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (CSV.replace("-2", ""), "line 3, column 'size': a value is missing"),
        (CSV.replace("40,2", "40,NA"), "line 4, column 'y': a value is missing"),
        (CSV.replace("40,2", "40"), "line 4, column 'y': a value is missing"),
        (CSV.replace("40", "4o"), "line 4, column 'price': '4o' is not a number"),
        (CSV.replace("40", "1e999"), "line 4, column 'price': '1e999' is too large"),
        (CSV.replace("40", "4,0"), "line 4 has 4 values, and there are 3 columns"),
        (CSV.replace("price", "size"), "more than one column named 'size'"),
        (CSV.replace("size,price,y", "y,price,size"), "may be in 'y' or in the last"),
        ('a,y\n"1,234",1\n5,2\n', "line 2, column 'a': '1,234' may hold a decimal mark"),
        ("a;y\n1.250;1\n950;2\n", "line 2, column 'a': '1.250' may hold a decimal mark"),
        ("a\ty\n1.250\t1\n950\t2\n", "Give --decimal-mark"),
        ("id,a,y\np,1,1\nq,2,2\nTotal,3,3\n", "line 4: this row looks like a total"),
        ("id,a,y\nAll,3,3\np,1,1\nq,2,2\n", "line 2: this row looks like a total"),
        (CSV + "-1.5,1243.25,8\n", "line 5: this row looks like a total"),
        ("0,1\n0.5,1\n0.7,2\n", "line 1: .* Give --header or --no-header"),
        ("4o,1,2\n5,1,1\n7,2,2\n", "Give --header"),
        ("a,y\n1,low\n2,mid\n3,high\n", "Give --order"),
        ("a,y\n1,1\n2,1\n", "one class"),
        ("a,y\n" + "".join(f"1,{i}.5\n" for i in range(200)), "200 values"),
        ("", "holds no table"),
        (b"\x89PNG\r\n\x1a\n\0\0", "not text"),
        (HEAD + "1,2,1\n1,?,2\n", "line 7, column 'price': a value is missing"),
        (HEAD + "1,2,1\n1,2,3\n", "line 7, column 'y': '3' is not among the declared"),
        (HEAD + "{3 1}\n", "line 6: '3' is no index from 0 to 2"),
        (HEAD + "1,2,1,{3}\n", "line 6: the row has a weight"),
        (HEAD, "no rows of data"),
        ("@relation r\n@attribute a b numeric\n", "line 2: the type of 'a'"),
    ],
)
def test_a_fault_is_named_with_its_place(saved, content, message):
    with pytest.raises(InputError, match=message):
        read_ordinal(saved(content), None, None, None)


@pytest.mark.parametrize(
    ("content", "choices", "column"),
    [
        ("a;y\n1.250;1\n950;2\n", Choices(decimal_mark="comma"), [1250, 950]),
        ("a;y\n1.250;1\n950;2\n", Choices(decimal_mark="point"), [1.25, 950]),
        ("a;y\n1.250;1\n0,5;2\n", Choices(), [1250, 0.5]),
        ("a;y\n1.250;1\n0.5;2\n", Choices(), [1.25, 0.5]),
        ("0,1\n0.5,1\n0.7,2\n", Choices(header=True), [0.5, 0.7]),
        ("0,1\n0.5,1\n0.7,2\n", Choices(header=False), [0, 0.5, 0.7]),
        (",0,1\n0,0.5,1\n1,0.7,2\n", Choices(), [0.5, 0.7]),
        ("damage,y\ntotal,1\nslight,2\ntotal,2\n", Choices(), [1, 0, 1]),
    ],
)
def test_a_doubt_is_settled(saved, content, choices, column):
    assert read_ordinal(saved(content), None, None, None, choices).X[:, 0].tolist() == column


def test_categories_that_are_spelt_nearly_alike_are_named(saved):
    data = read_ordinal(saved("c,y\nred,1\nRed.,2\nblue,1\nred,2\n"), None, None, None)
    assert "In 'c', 'Red.', 'red' are separate categories." in data.notes


def test_a_workbook_and_an_array(tmp_path):
    rows, book = [[*x, y] for x, y in zip(X, [1, 5, 2], strict=True)], openpyxl.Workbook()
    for row in [["size", "price", "y"], *rows]:
        book.active.append(row)
    book.save(tmp_path / "data.xlsx")
    np.save(tmp_path / "data.npy", rows)
    for name in ("data.xlsx", "data.npy"):
        data = read_ordinal(tmp_path / name, None, None, None)
        assert (data.X.tolist(), data.y.tolist()) == (X, RANKS)


def test_a_named_label_column_and_an_order(saved):
    path = saved("grade,a\nlow,1\nhigh,2\nmid,3\n")
    assert read_ordinal(path, None, "grade", "low, mid, high").y.tolist() == RANKS
    with pytest.raises(InputError, match=r"no label column 'Grade'. Its columns are 'grade', 'a'"):
        read_ordinal(path, None, "Grade", None)
    with pytest.raises(InputError, match="line 4, column 'grade': 'mid' is not in --order"):
        read_ordinal(path, None, "grade", "low,high")


def test_a_test_file_is_matched_by_name_and_adds_no_category(saved):
    train = saved("colour,n,y\nred,1,1\nblue,2,2\ngreen,3,2\n")
    data = read_ordinal(train, saved("y;n;colour\n1;4,5;pink\n2;5;red\n", "test.csv"), None, None)
    assert data.X[2:].tolist() == [[0, 1, 0, 3], [0, 0, 0, 4.5], [0, 0, 1, 5]]
    assert [rows.tolist() for rows in data.splits[0][:2]] == [[0, 1, 2], [3, 4]]
    with pytest.raises(InputError, match=r"test.csv, line 3, column 'n': 'x' is not"):
        read_ordinal(train, saved("colour,n,y\nred,1,1\nred,x,1\n", "test.csv"), None, None)
    with pytest.raises(InputError, match="has the columns 'colour'"):
        read_ordinal(train, saved("n,y\n1,1\n2,2\n", "test.csv"), None, None)


def test_every_way_to_name_the_labels(saved):
    xml = saved('<labels xmlns="urn:x"><label name="a"><label name="b"/></label></labels>', "d.xml")
    meka = "@relation 'd: -C 2'\n@attribute a {0,1}\n@attribute b {0,1}\n@attribute x real\n@data\n"
    for path, labels in [
        *((saved(SETS), labels) for labels in ("2", "a, b", str(xml))),
        (saved(SETS, "d-train.csv"), None),
        (saved("a,b,x\nTRUE,-1,0.5\nfalse,-1,2\nyes,1.0,3\n", "words.csv"), "-2"),
        (saved(meka + "{0 1,2 0.5}\n{2 2}\n1,1,3\n", "meka.arff"), None),
    ]:
        data = read_multilabel(path, None, labels)
        assert (data.X.tolist(), data.y.tolist()) == ([[0.5], [2], [3]], [[1, 0], [0, 0], [1, 1]])


@pytest.mark.parametrize(
    ("labels", "message"),
    [
        (None, "Give --labels"),
        ("3", "1 to 2 labels, not 3"),
        ("a,c", "no label column 'c'"),
        ("x", "line 2, column 'x': a label must be 0 or 1"),
        ("none.xml", "cannot read none.xml"),
    ],
)
def test_bad_labels(saved, labels, message):
    with pytest.raises(InputError, match=message):
        read_multilabel(saved(SETS), None, labels)


def test_a_file_of_splits(saved):
    found = splits.read_splits(saved("# two\n2 0\r\n\n1,3.0e0,\n"), 4)
    assert [(s.train.tolist(), s.test.tolist()) for s in found] == [
        ([0, 2], [1, 3]),
        ([1, 3], [0, 2]),
    ]
    for text, message in [
        ("0 1\n1 4", "line 2: '4' is not a row from 0 to 3"),
        ("0 -1", "'-1' is not a row"),
        ("1 1", "row 1 twice"),
        ("0 1 2 3", "no row for testing"),
        ("0\n1\n", "must list all training rows"),
        ("", "no split"),
    ]:
        with pytest.raises(InputError, match=message):
            splits.read_splits(saved(text), 4)


def test_drawn_splits_and_folds_keep_every_class_in_training():
    strata, random = np.repeat([2, 0, 1], [20, 1, 2]), np.random.default_rng(0)
    folds = splits.folds(strata, random)
    for split in [*folds, *(splits.random_split(strata, random) for _ in range(10))]:
        assert set(strata[split.train]) == {0, 1, 2}
        assert sorted([*split.train, *split.test]) == list(range(23))
    assert sorted(np.concatenate([fold.test for fold in folds])) == [*range(20), 21, 22]


ROWS = [(i, i * i % 7, 1 + i // 3) for i in range(6)]


@pytest.mark.parametrize("header", ["", "patient_id,x,y\n"])
def test_a_column_that_only_numbers_the_rows_is_no_feature(saved, header):
    text = header + "".join(f"{i},{x}.5,{y}\n" for i, x, y in ROWS)
    assert read_ordinal(saved(text), None, None, None).X.shape == (6, 1)


@pytest.mark.parametrize(
    ("more", "message"),
    [("max,4,2", "total"), ("mean,2.2,1.5", "total"), ("6,1,1.1\n7,1,1.10", "one number")],
)
def test_a_summary_is_no_row_and_two_classes_are_not_merged(saved, more, message):
    text = "id,x,y\n" + "".join(f"{i},{x},{y}\n" for i, x, y in ROWS) + more
    with pytest.raises(DataError, match=message):
        read_ordinal(saved(text), None, None, None)
