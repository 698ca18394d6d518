"""What the parser reads, and what it refuses."""

import pytest

from proofs.language.definedness import definedness
from proofs.language.errors import InputError
from proofs.language.evaluate import evaluate
from proofs.language.nesting import MAX_DEPTH
from proofs.language.parser import parse, parse_statement
from proofs.language.syntax import MAX_DIGITS, MAX_LENGTH


@pytest.mark.parametrize(
    "text",
    [
        "{1, 2} != {x for x in naturals if 0 < x < 3}",
        "naturals == {1}",
        "0 in ({1} if True else naturals)",
        "0 in (naturals if True else {1})",
    ],
)
def test_infinite_domains_are_neither_compared_nor_chosen(text):
    with pytest.raises(InputError, match="cannot take"):
        parse(text)


@pytest.mark.parametrize(
    "text",
    [
        "root(" + "1, " * 3000 + "1)",
        "all(True " + "for x in {1} " * 1000 + ")",
        "all(True for x in {1} " + "if True " * 2000 + ")",
    ],
    ids=["arguments", "clauses", "hypotheses"],
)
def test_flat_text_that_makes_a_deep_term_is_refused(text):
    with pytest.raises(InputError, match="nests more than 150 levels"):
        parse(text)


@pytest.mark.parametrize(
    ("text", "meaning"),
    [
        ("1 + 2^3", "1 + (2**3)"),
        ("2 * 3^2 < 4", "(2 * (3**2)) < 4"),
        ("-2^2", "-(2**2)"),
        ("2^3^2", "2**(3**2)"),
        ("2^-1", "2**(-1)"),
        ("0.1", "1/10"),
        ("1_000.5e-3", "2001/2000"),
        ("0.1000000000000000000001", "1000000000000000000001/10000000000000000000000"),
        ("1 < 2 <= 3", "1 < 2 and 2 <= 3"),
        ("1 not in {2}", "not (1 in {2})"),
        ("{1} >= {2}", "{2} <= {1}"),
        ("subsets(3)", "subsets(range(1, 3 + 1))"),
        ("simplex(3)", "simplex(range(0, 3))"),
        ("all(x > 0 for x in reals if x > 1)", "all(implies(y > 1, y > 0) for y in reals)"),
        ("any(x > 0 for x in reals if x > 1)", "any(y > 1 and y > 0 for y in reals)"),
        ("all(x > 0 for x in {1} for x in {x})", "all(y > 0 for x in {1} for y in {x})"),
        ("\n    1 +\r\n\t2\n", "1 + 2"),
    ],
)
def test_spellings_of_one_term(text, meaning):
    assert parse(text) == parse(meaning)


@pytest.mark.parametrize(
    ("text", "cause", "place"),
    [
        ("1 < x", "unknown name x", "column 5"),
        ("2^2^2 < x", "unknown name x", "column 9"),
        ("all(α < β for α in reals)", "unknown name β", "column 9"),
        ("all(True\n    for x in real)", "did you mean reals", "line 2, column 14"),
        ("1 < (2", "never closed", "column 5"),
        ("1) < (2", "closes nothing", "column 2"),
        ("1 < * 2", "invalid syntax", "column 5"),
        ("1 < 2 # and False", "unexpected character", "column 7"),
        ("1 + {1} > 0", "cannot take (int, set)", "column 1"),
        ("True and 1", "must be true or false", "column 10"),
        ("1 + 1", "must be true or false", "column 1"),
        ("True + 1 == 2", "cannot take (bool, int)", "column 1"),
        ("0 < 7 << 2", "not part of the statement language", "column 5"),
        ("0 < 7 @ 2", "not part of the statement language", "column 5"),
        ("0 < 1j", "not part of the statement language", "column 5"),
        ("1 is 1", "use == or !=", "column 1"),
        ("0 < 0x10", "not a decimal number", "column 5"),
        ("0 < exp(8, 2)", "cannot take (int, int)", "column 5"),
        ("0 in range(0, 9, 2)", "cannot take (int, int, int)", "column 6"),
        ("0 < sum(x for x in reals)", "needs a finite domain", "column 5"),
        ("0 < max({1})", "needs a generator", "column 5"),
        ("0 in {2 * k for k in range(3)}", "a set is built as", "column 6"),
        ("all(True for a, b in reals)", "binds one name", "column 14"),
        ("all(True for a in 3)", "not a domain", "column 19"),
        ("all(p == p for p in simplex(2))", "cannot take", "column 5"),
    ],
)
def test_an_error_names_its_cause_and_place(text, cause, place):
    with pytest.raises(InputError) as caught:
        parse_statement(text)
    assert cause in str(caught.value)
    assert f"({place})" in str(caught.value)


def test_the_pointer_stands_under_the_fault():
    with pytest.raises(InputError) as caught:
        parse("2^2 + oops")
    _, line, pointer = str(caught.value).split("\n")
    assert line[pointer.index("^") :] == "oops"


def test_an_error_cannot_drive_the_terminal():
    with pytest.raises(InputError, match="unexpected character") as caught:
        parse("1 < \x1b[2J\u202e")
    assert str(caught.value).replace("\n", "").isprintable()


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (" \n", "empty"),
        ("1" + " " * MAX_LENGTH, f"the limit is {MAX_LENGTH}"),
        ("-" * (MAX_DEPTH + 1) + "1", "levels deep"),
        ("-" * 15_000 + "1", "levels deep"),
        ("1" + "+1" * 9_000, "levels deep"),
        ("(" * 5_000 + "1" + ")" * 5_000, "nested"),
        ("9" * (MAX_DIGITS + 1), f"at most {MAX_DIGITS} digits"),
        ("9" * 10_000, "digits"),
        ("1e999999999", f"at most {MAX_DIGITS} digits"),
        ("1e-999999999", f"at most {MAX_DIGITS} digits"),
    ],
    ids=lambda text: text[:12],
)
def test_limits(text, message):
    with pytest.raises(InputError, match=message):
        parse(text)


def test_a_statement_near_the_limits_can_be_used():
    depth = MAX_DEPTH - 10
    statement = parse("abs(" * depth + "9" * MAX_DIGITS + ")" * depth + " > 0")
    assert evaluate(statement) is evaluate(definedness(statement)) is True


@pytest.mark.parametrize(
    "text",
    [
        "print(1)",
        "exit()",
        "(1).real",
        "[k for k in range(3)]",
        "(k := 1)",
        "(lambda k: k)(1)",
        "max(*{1, 2})",
        "sum(k for k in {1}, start=1)",
        "f'{1}'",
    ],
)
def test_other_python_is_refused_and_not_run(text, capsys):
    with pytest.raises(InputError):
        parse(text)
    assert capsys.readouterr().out == ""
