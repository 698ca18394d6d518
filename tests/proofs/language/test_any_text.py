"""Whatever the text, the parser gives a term or an InputError."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from proofs.language.errors import InputError
from proofs.language.parser import BUILT_IN, YIELDING, parse
from proofs.language.source import source

SEEDED = settings(derandomize=True, database=None, deadline=None, max_examples=400)
LEAVES = ["x", "0", "2", "0.5", "1e3", "1j", "True", "None", "...", "reals", "set()", "{1}", "()"]
FORMS = [
    *(f"({{}} {op} {{}})" for op in ("+", "-", "/", "^", "&", "<", "==", "in", "is", "or", "@")),
    *("-{}", "(not {})", "{}[{}]", "{}({})", "[{}, {}][{}]", "{{{}, {}}}", "{}[{}:{}]"),
    *("({} if {} else {})", "(lambda x: {})", "{{x for x in {} if {}}}"),
]
CALLS = ["({})", "({}, {})", "({}, {}, {})", "({} for x in {})", "({} for x in {} for y in {})"]


def grown(parts):
    calls = st.builds(
        str.__add__, st.sampled_from(sorted(BUILT_IN | YIELDING)), st.sampled_from(CALLS)
    )
    return st.builds(str.format, st.sampled_from(FORMS) | calls, parts, parts, parts)


def read_or_refused(text):
    try:
        term = parse(text)
    except InputError as error:
        assert str(error).replace("\n", "").isprintable()
    else:
        assert parse(source(term)) == term


@SEEDED
@given(st.recursive(st.sampled_from(LEAVES), grown, max_leaves=9))
def test_any_expression(text):
    read_or_refused(text)


@SEEDED
@given(st.text(max_size=6) | st.text("x1.e_()[]{},:*^≤−<= \n\r\0\\'", max_size=12))
def test_any_characters(text):
    read_or_refused(text)


def test_the_signs_of_a_paper_are_read():
    assert parse("2 × 3\u00a0− 1 ≤ 2·4 ≠ 7 ≥ 1") == parse("2 * 3 - 1 <= 2*4 != 7 >= 1")
    with pytest.raises(InputError, match=r"unknown name x.*\(column 9\)"):
        parse("1 ≤ 2 − x")
