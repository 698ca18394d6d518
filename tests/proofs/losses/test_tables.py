"""Tables as people type them are read as meant, or refused with what settles them."""

import datetime
import io
import re
import zipfile
from fractions import Fraction as F
from pathlib import Path

import openpyxl
import pytest

from proofs import InputError, Loss, Reading, analyze, read_loss

TABLES = Path(__file__).parent / "tables"
SIGNS = ((0, F(3, 10), 1), (1, F(3, 10), 0))
STEPS = ((0, 1, 2), (1, 0, 1), (2, 1, 0))


@pytest.fixture
def read(tmp_path):
    def read(content, **options):
        data = content if isinstance(content, bytes) else content.replace("|", "\n").encode()
        (tmp_path / "loss.csv").write_bytes(data)
        return read_loss(tmp_path / "loss.csv", reading=Reading(**options))

    return read


@pytest.mark.parametrize(
    ("name", "reports", "entries"),
    [
        ("corner_y_r", "-1 0 1", SIGNS),
        ("pandas_signs", "-1 0 1", SIGNS),
        ("true_pred", "1 2 3", STEPS),
        ("numeric_header", "10 20 50", ((0, 10, 40), (20, 0, 30), (80, 60, 0))),
        ("report_named_none", "none drug surgery", ((0, 2, 9), (4, 1, 8), (20, 10, 3))),
        ("pandas_abstain", "1 2 3 abstain", ((0, 1, 1, 0.5), (1, 0, 1, 0.5), (1, 1, 0, 0.5))),
    ],
)
def test_the_cells_settle_it(name, reports, entries):
    loss = read_loss(TABLES / f"{name}.csv")
    assert (loss.reports, loss.entries) == (tuple(reports.split()), entries)
    assert "Windows" not in "".join(loss.notes)


@pytest.mark.parametrize(
    ("name", "outcomes"),
    [("newsvendor", "10 20 30 50"), ("reject_option", "-1 1"), ("stars_downward", "3 2 1")],
)
def test_a_first_column_in_doubt(name, outcomes):
    with pytest.raises(InputError, match=r"line 2, column 1: .* Give --row-labels"):
        read_loss(TABLES / f"{name}.csv")
    loss = read_loss(TABLES / f"{name}.csv", reading=Reading(row_labels=True))
    assert (loss.outcomes, len(loss.reports)) == (tuple(outcomes.split()), 3)


def test_the_newsvendor_has_dimension_one():
    found = analyze(TABLES / "newsvendor.csv", reading=Reading(row_labels=True))
    assert (found.lower, found.upper) == (1, 1)


@pytest.mark.parametrize(
    ("text", "outcomes", "reports"),
    [
        ("a,b,c|0,1,1|1,0,1|1,1,0", "1 2 3", "a b c"),
        ("low,mid,high|0,1,2|1,0,1|2,1,0", "1 2 3", "low mid high"),
        ("low,0,1,2|mid,1,0,1|high,2,1,0", "low mid high", "1 2 3"),
        ("none,0,1|mild,1,0", "none mild", "1 2"),
        ("0,1,0.5|1,0,0.5", "1 2", "1 2 3"),
        ("a,0,1,0.5|b,1,0,0.5", "a b", "1 2 3"),
        ("a,b,c,pass|0,1,2,1|1,0,1,1|2,1,0,1", "1 2 3", "a b c pass"),
        ("a,b,c|0,1,2|9,0,1|4,3,0", "1 2 3", "a b c"),
        ("b,a,state|5,0,x|0,1,y", "x y", "b a"),
        ("3,7,4|5,0,9", "1 2", "1 2 3"),
        ("true,1,2,abstain|1,0,1,.5|2,1,0,.5", "1 2", "1 2 abstain"),
        ("Unnamed: 0,0,1|0,0,1|1,5,0", "0 1", "0 1"),
        ('"1","2"|"1",0,1|"2",1,0', "1 2", "1 2"),
        ("# a b c|0 1 1|1 0 1|1 1 0", "1 2 3", "a b c"),
        ("Made,today|By,Ann||,a,b|x,0,1|y,1,0", "x y", "a b"),
        (",a,b,all|a,0,1,.3|b,1,0,.3|all,1,1,0", "a b all", "a b all"),
        (",true,false|true,0,1|false,5,0", "true false", "true false"),
        ("b,a,|1/2,0,x|1/2,1,y", "x y", "b a"),
    ],
)
def test_labels(read, text, outcomes, reports):
    loss = read(text)
    assert (list(loss.outcomes), list(loss.reports)) == (outcomes.split(), reports.split())


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("demand,order 10,order 20|0,10,20|10,0,10|20,20,0", "--row-labels"),
        ("demand,few,many|0,10,20|10,0,10|20,30,0", "--row-labels"),
        ("y,one,two|0,1,2|1,0,1|2,1,0", "--row-labels"),
        ("state,treat,wait|0,1,0|1,0,5", "--row-labels"),
        ("abstain,a,b|0.4,0,1|0.5,1,0", "--row-labels"),
        ("p,a,b|1/4,0,1|1/2,2,3", "--row-labels"),
        ("10,0,10,40|20,20,0,30|30,40,20,20", "--row-labels"),
        ("demand,10,20,50|low,5,10,40|high,80,60,7", "--header"),
        ("state,1,2,abstain|x,0,1,.5|y,1,0,.5", "--header"),
        ("about 0,1,4|1,0,1|4,1,0", "'about 0' is not a number"),
        (",a,b,c|a,0,1,alpha|b,1,0,alpha", "'alpha' is not a number"),
        ((TABLES / "crosstab_margins.csv").read_text(), "line 5, column 1: this row .* total"),
        (",a,b,All|x,0,1,1|y,2,0,2", "line 1, column 4: this column .* total"),
        (",a,b|x,0,1|y,3,0|Mean,1.5,0.5", "line 4, .* total"),
        (",a,b,Yhteensä|a,0,1,1|b,2,0,2|Yhteensä,2,1,3", "total"),
        ("0,1,1|1,0,1|1,1,0|2,2,2", "line 4, .* total"),
    ],
)
def test_refusals(read, text, message):
    with pytest.raises(InputError, match=message):
        read(text)


@pytest.mark.parametrize(
    "corner", [r"predicted \ true", r"y_pred\y_true", "r\\y", "true → / pred ↓"]
)
def test_a_corner_turns_the_table(read, corner):
    loss = read(f"{corner},a,b|a,0,1|b,5,0|c,2,3")
    assert (loss.outcomes, loss.entries) == (("a", "b"), ((0, 5, 2), (1, 0, 3)))
    assert "Each row was read as a report" in loss.notes[0]


@pytest.mark.parametrize(
    "top", ["predicted/true,a,b", "action,a,b", ",Actual|,a,b", ",state 1,state 2"]
)
def test_one_word_against_the_usual_way_is_a_doubt(read, top):
    text = f"{top}|a,0,1|b,5,0"
    with pytest.raises(InputError, match="--rows reports"):
        read(text)
    assert read(text, rows="reports").entries == ((0, 5), (1, 0))
    assert read(text, rows="outcomes").entries == ((0, 1), (5, 0))


@pytest.mark.parametrize("places", [2, 3])
@pytest.mark.parametrize("steps", [3, 6, 7, 8, 9, 11, 13, 21, 30])
def test_rounded_multiples_of_one_fraction(steps, places):
    exact = [[F(abs(y - r), steps) for r in range(steps + 1)] for y in range(steps + 1)]
    rounded = [[round(float(x), places) for x in row] for row in exact]
    if (steps, places) != (8, 3):
        with pytest.raises(InputError, match="--decimals fractions"):
            Loss.of(rounded)
    assert Loss.of(rounded, decimals="fractions").entries == Loss.of(exact).entries


def test_sevenths_to_two_places_have_dimension_one(read):
    text = "|".join(",".join(f"{abs(y - r) / 7:.2f}" for r in range(8)) for y in range(8))
    with pytest.raises(InputError, match=r"'0.14' may be 1/7 rounded"):
        read(text)
    found = analyze(read(text, decimals="fractions"))
    assert (found.lower, found.upper) == (1, 1)
    beside = read(text.replace("|", ",0.3|") + ",0.3", decimals="fractions")
    assert beside.entries[0][-3:] == (F(6, 7), 1, F(3, 10))


@pytest.mark.parametrize(
    "row", ["0.05,0.1,0.15,0.25", "9.99,4.99,1.49,2.95", "0.12,0.24,0.36,0.01"]
)
def test_ordinary_decimals_stay(read, row):
    assert read(row).entries == (tuple(map(F, row.split(","))),)


def workbook(first, number_format=None, stored=None, stale=True):
    book, file, edited = openpyxl.Workbook(), io.BytesIO(), io.BytesIO()
    book.active.append([7, 0, first])
    book.active.append([5, 0.5, first])
    if number_format:
        book.active["C1"].number_format = book.active["C2"].number_format = number_format
    book.calculation.fullCalcOnLoad = stale
    book.save(file)
    with zipfile.ZipFile(file) as old, zipfile.ZipFile(edited, "w") as new:
        for part in old.namelist():
            value = f"</f><v>{stored}</v>".encode()
            data = old.read(part)
            new.writestr(part, re.sub(rb"</f><v ?(/>|></v>)", value, data) if stored else data)
    return edited.getvalue()


@pytest.mark.parametrize(
    ("stored", "stale"), [(None, True), (None, False), ("0", True), ("0", False)]
)
def test_a_formula_that_was_never_computed(read, stored, stale):
    with pytest.raises(InputError, match="row 1, column 3: the formula has no stored value"):
        read(workbook("=1/4", stored=stored, stale=stale))


def test_a_computed_formula(read):
    assert read(workbook("=1/4", stored="0.25", stale=False)).entries[0] == (7, 0, F(1, 4))


def test_a_stored_number_does_not_show_how_text_was_typed(read):
    with pytest.raises(InputError, match="--decimal-mark"):
        read(workbook("1,250"))
    assert read(workbook("1,250"), decimal_mark="comma").entries[1] == (5, F(1, 2), F(5, 4))


@pytest.mark.parametrize("order", ["month/day", "day/month"])
@pytest.mark.parametrize(
    ("content", "meant"),
    [
        ("7,0,Jan-50", F(1, 50)),
        ("7,0,1950-01-01", F(1, 50)),
        (workbook(datetime.date(1950, 1, 1)), F(1, 50)),
        (workbook(datetime.date(1950, 1, 1), "mmm-yy"), F(1, 50)),
        (workbook(datetime.date(2025, 3, 1), "mmm-yy"), F(3, 25)),
    ],
    ids=range(5),
)
def test_a_fraction_that_became_a_month_and_a_year(read, content, meant, order):
    with pytest.raises(InputError, match=f"--dates {order} if {meant} was typed"):
        read(content)
    assert read(content, dates=order).entries[0][2] == meant


def test_a_date_that_two_fractions_give(read):
    with pytest.raises(InputError, match="type it again"):
        read("7,0,2025-02-01", dates="day/month")  # 1/2 or 2/25
    shown = workbook(datetime.date(2025, 2, 1), "d-mmm")
    assert read(shown, dates="day/month").entries[0][2] == F(1, 2)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "cp1252"])
@pytest.mark.parametrize("label", ["é", "größe", "très élevé", "Ørsted", "não", "“a” – µg"])
def test_the_labels_of_a_short_file(read, label, encoding):
    loss = read(f",{label},b\n{label},0,1\nb,1,0\n".encode(encoding))
    assert loss.outcomes == loss.reports == (label, "b")
    assert ("Windows-1252" in "".join(loss.notes)) == (encoding == "cp1252")


@pytest.mark.parametrize(
    ("corner", "turned"),
    [
        (r"\hat{y} \ y", True),
        (r"ypred\ytrue", True),
        ("predicted ↓ true →", True),
        ("true (columns) / predicted (rows)", True),
        ('"columns: true, rows: predicted"', True),
        (r"predicted (columns) \ true (rows)", False),
    ],
)
def test_a_corner_that_says_which_way_is_followed(read, corner, turned):
    entries = ((0, 5), (1, 0)) if turned else ((0, 1), (5, 0))
    assert read(f"{corner},a,b|a,0,1|b,5,0").entries == entries


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("yPred,a,b|a,0,1|b,5,0", "--rows"),
        ("Rows are predictions and columns are true labels|,a,b|a,0,1|b,5,0", "--rows"),
        ("# rows: predicted, columns: true|0,1|5,0", "--rows"),
        ("y,r,loss|1,1,0|1,2,1|2,1,1|2,2,0", "each line holds one entry"),
        ("0,1,2|1,0,1|2,1,0||0,1,4|1,0,1|4,1,0", "a second table"),
        (",a,b,Row total|a,0,1,1|b,5,0,5|c,2,3,5", "total"),
        (",a,b,c|a,0,1,1|b,1,0,1|c,1,1,0|Mean,0.7,0.7,0.7", "total"),
    ],
)
def test_other_doubts_are_named(read, content, message):
    with pytest.raises(InputError, match=message):
        read(content)


def test_labels_in_camel_case_say_which_way(read):
    assert read(",TrueA,TrueB|PredA,0,1|PredB,5,0").outcomes == ("TrueA", "TrueB")


def test_decimals_that_were_cut_off(read):
    rows = [[abs(y - r) * 100 // 7 / 100 for r in range(8)] for y in range(8)]
    content = "|".join(",".join(map(str, row)) for row in rows)
    with pytest.raises(InputError, match="--decimals"):
        read(content)
    assert read(content, decimals="fractions").entries[0] == tuple(F(r, 7) for r in range(8))


@pytest.mark.parametrize("name", ["0-1", "0/1", "01", "zero_one"])
def test_the_usual_names_of_the_zero_one_loss(name):
    assert read_loss(name, 2).entries == ((0, 1), (1, 0))


def test_what_is_no_loss_is_refused():
    with pytest.raises(InputError, match="is no loss"):
        read_loss("2 - 1", 2)
    for rows in ([{1: 0, 2: 1}, {1: 1, 2: 0}], {"10": [0, 1], "20": [1, 0]}, {10: [0], 20: [1]}):
        with pytest.raises(InputError, match="each row as a list"):
            Loss.of(rows)
    assert "not used" in read_loss("absolute", 2, Reading(rows="reports")).notes[0]
