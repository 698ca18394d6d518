"""The text of a cell to an exact number. Text that may mean two numbers is refused."""

from collections.abc import Callable, Collection
from decimal import Decimal
from fractions import Fraction

from proofs.language.errors import InputError
from proofs.losses.options import Reading
from proofs.losses.rounding import Written, common_denominator, rounded_from
from proofs.tables import cells
from proofs.tables.grid import DOUBLE_PLACES
from reports.wording import some

MAX_DIGITS = 100
_DATE = "is a date, which a spreadsheet may have made of a fraction"
_RETYPE = f"{_DATE}: format the cells as text and type it again"


class Numbers:
    """The values of the distinct cells of one table. `place` says where a text first occurs."""

    def __init__(
        self,
        reading: Reading,
        texts: Collection[str],
        place: Callable[[str], str],
        delimiter: str = "",
        places: int = DOUBLE_PLACES,
    ) -> None:
        self.reading, self.place = reading, place
        self._changed: dict[str, Fraction] = {}
        self._decimals: dict[str, Written] = {}
        mark = cells.decimal_mark(texts, reading.decimal_mark, delimiter, place)
        self._marks = mark if reading.decimal_mark else f"{mark}.,"
        self.values = {text: self._value(text) for text in texts}
        if reading.decimals != "exact":
            self._undo_rounding(places)

    def notes(self) -> list[str]:
        listed = [f"{text} as {value}" for text, value in self._changed.items()]
        return [f"Read {some(listed)}."] if listed else []

    def _error(self, text: str, cause: str) -> InputError:
        shown = text if len(text) <= 40 else text[:40] + "..."
        return InputError(f"{self.place(text)}: {shown!r} {cause}")

    def _value(self, text: str) -> Fraction:
        if not text:
            raise InputError(f"{self.place(text)}: the cell is empty")
        plain = cells.plain(text)
        if sum(map(str.isdigit, plain)) > MAX_DIGITS or len(text) > cells.LONGEST:
            raise self._error(text, f"is too long: a number may have {MAX_DIGITS} digits")
        if found := cells.FRACTION.fullmatch(plain):
            if not int(found[4]):
                raise self._error(text, "divides by zero")
            value = int(found[2] or 0) + Fraction(int(found[3]), int(found[4]))
            return -value if found[1] == "-" else value
        if plain.isascii() and plain.isdigit():
            return Fraction(int(plain))
        for mark in self._marks:
            if written := cells.literal(text, mark):
                if abs(int(written.partition("e")[2] or 0)) > MAX_DIGITS:
                    raise self._error(text, f"is out of range: an exponent may reach {MAX_DIGITS}")
                value = Fraction(decimal := Decimal(written))
                self._decimals[text] = abs(value), -int(decimal.as_tuple().exponent)
                return value
        for pattern in cells.DATES:
            if found := pattern.fullmatch(plain):
                self._changed[text] = self._date(text, found.groupdict())
                return self._changed[text]
        if cells.LOCAL_DATE.fullmatch(plain):
            raise self._error(text, _RETYPE)
        if self.reading.decimal_mark and cells.is_number(text):
            raise self._error(text, f"is not a number with a decimal {self.reading.decimal_mark}")
        raise self._error(text, "is not a number: write an integer, a decimal or a fraction")

    def _date(self, text: str, parts: dict[str, str | None]) -> Fraction:
        orders = [self.reading.dates] if self.reading.dates else ["month/day", "day/month"]
        typed = {order: _typed(parts, order) for order in orders}
        settled = {order: found.pop() for order, found in typed.items() if len(found) == 1}
        if not settled:
            raise self._error(text, _RETYPE)
        if self.reading.dates is None:
            ways = (f"--dates {order} if {a}/{b} was typed" for order, (a, b) in settled.items())
            raise self._error(text, f"{_DATE}. Give {', or '.join(ways)}")
        return Fraction(*settled[self.reading.dates])

    def _undo_rounding(self, trusted: int) -> None:
        common = common_denominator(self._decimals.values())
        for text, decimal in self._decimals.items():
            if (meant := rounded_from(decimal, trusted, common)) is None:
                continue
            meant = -meant if self.values[text] < 0 else meant
            if self.reading.decimals is None:
                raise self._error(
                    text,
                    f"may be {meant} rounded, and the difference can change the answer. Give "
                    "--decimals fractions to read such numbers as fractions, "
                    "or --decimals exact to read them as written",
                )
            self.values[text] = self._changed[text] = meant


def _typed(parts: dict[str, str | None], order: str) -> set[tuple[int, int]]:
    """The fractions of which a spreadsheet makes this date. It takes 1/50 for January 1950."""
    name = parts["month"] or ""
    month = int(name) if name.isdigit() else cells.MONTHS.index(name) + 1
    day, year = (int(parts.get(key) or parts.get("either") or 0) for key in ("day", "year"))
    found = set()
    if year % 100 > 12 and (not parts.get("day") or day == 1):
        found.add((month, year % 100))
    # A day and a month are put in the current year, and 1932 to 1999 are long past.
    if 0 < day <= 31 and not (found and year % 100 > 31):
        found.add((month, day) if order == "month/day" else (day, month))
    return found if 0 < month <= 12 else set()
