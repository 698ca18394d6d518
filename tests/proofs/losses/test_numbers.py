from fractions import Fraction

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from proofs.language.errors import InputError
from proofs.losses.numbers import Numbers
from proofs.losses.options import Reading
from proofs.losses.reading import read_loss
from proofs.tables.cells import is_number

PIECES = [*"0139.,/-+e% '−½²٣", "000", "333333", "jan", "2024-00-", "9" * 120, "nan", '="']
READINGS = st.builds(
    Reading,
    decimals=st.sampled_from([None, "exact", "fractions"]),
    decimal_mark=st.sampled_from([None, "point", "comma"]),
    dates=st.sampled_from([None, "month/day", "day/month"]),
)


@settings(derandomize=True, database=None, deadline=None, max_examples=600)
@given(st.lists(st.sampled_from(PIECES), max_size=6).map("".join), READINGS)
def test_any_cell_gives_a_number_or_a_message(text, reading):
    try:
        value = Numbers(reading, [text], lambda _: "here").values[text]
    except InputError as error:
        assert str(error).startswith("here: ")
    else:
        assert isinstance(value, Fraction) and is_number(text)


def test_a_column_of_remarks_is_skipped_with_a_note(tmp_path):
    (path := tmp_path / "loss.csv").write_text(",a,b,note\nx,0,1,ok\ny,1,0,ok\nz,2,2,new\n")
    loss = read_loss(path)
    assert (loss.reports, loss.entries[2]) == (("a", "b"), (2, 2))
    assert "Skipped column 4" in loss.notes[0]


def test_a_word_is_reported_before_a_doubt_on_the_header(tmp_path):
    (path := tmp_path / "loss.csv").write_text("0,1\n1,abc\n")
    with pytest.raises(InputError, match="line 2, column 2: 'abc' is not a number"):
        read_loss(path)
