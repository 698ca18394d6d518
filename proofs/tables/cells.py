"""What a cell holds: a number as people write it, a sign for a missing one, or a word."""

import re
import unicodedata
from collections.abc import Callable, Iterable, Sequence
from itertools import pairwise

from proofs.language.errors import InputError

LONGEST = 400  # characters of a number
MONTHS = ["jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec"]
_MONTH = f"(?P<month>{'|'.join(MONTHS)})[a-z]*\\.?"
DATES = [
    re.compile(r"(?P<year>[0-9]{4})-(?P<month>[0-9]{2})-(?P<day>[0-9]{2})(?:[ t]00:00:00)?"),
    re.compile(rf"(?P<day>[0-9]{{1,2}})[-. ]+{_MONTH}(?:[- ](?P<year>[0-9]{{2,4}}))?"),
    re.compile(rf"{_MONTH}[- ](?P<year>[0-9]{{4}})"),
    re.compile(rf"{_MONTH}[- ](?P<either>[0-9]{{1,2}})"),
]
LOCAL_DATE = re.compile(r"[0-9]{1,2}([-/.])[0-9]{1,2}\1(?:[0-9]{2}|[0-9]{4})")
FRACTION = re.compile(r"([-+]?) ?(?:([0-9]+) +)?([0-9]+) ?/ ?([0-9]+)")
_DECIMAL = re.compile(r"([-+]?) ?[$€£]? ?([.,]?[0-9][0-9.,' ]*?)(?:e([-+]?[0-9]+))? ?(%|[$€£]?)")
_DIGITS = {
    mark: re.compile(rf"([0-9]*|[1-9][0-9]{{0,2}}(?:[{other}' ][0-9]{{3}})+)(?:[{mark}]([0-9]*))?")
    for mark, other in (".,", ",.")
}
_SIMPLE = re.compile(r"-?[0-9]+(\.[0-9]+)?")
_MISSING = re.compile(r"[-+]?(nan|inf|infinity|∞)|n/?a|<na>|null|none|#[a-z/0]+[!?]?|[-?]|")
_SIGNS = str.maketrans({**dict.fromkeys("−–—‐‑‒", "-"), "⁄": "/", "∕": "/", "’": "'"})
_VULGAR = re.compile("([¼-¾⅐-⅞])")
_MARKS = {"point": ".", "comma": ","}


class Stored(str):
    """A number that the file holds in binary. Its point says nothing of how text was typed."""


def plain(text: str) -> str:
    if len(text) > LONGEST:
        return text[:LONGEST]
    if not text.isascii():
        # NFKC would turn 1½ into 11/2, and 10² into 102.
        text = "".join(
            c
            if unicodedata.decomposition(c)[:4] in ("<sup", "<sub")
            else unicodedata.normalize("NFKC", c).translate(_SIGNS)
            for c in _VULGAR.sub(r" \1", text)
        )
    text = text.strip().lower().removeprefix("'")
    return text[2:-1] if text.startswith('="') and text.endswith('"') else text


def is_number(text: str) -> bool:
    """A date counts, because spreadsheets make dates of fractions."""
    cell = plain(text)
    return any(pattern.fullmatch(cell) for pattern in (_DECIMAL, FRACTION, LOCAL_DATE, *DATES))


def is_word(text: str) -> bool:
    """An empty cell, or one such as NaN or none, is neither a number nor a word."""
    return not is_number(text) and not _MISSING.fullmatch(plain(text))


def literal(text: str, mark: str) -> str | None:
    """A decimal as Python writes it, with as many places as the cell has."""
    mark = "." if type(text) is Stored else mark
    if len(text) > LONGEST:
        return None
    if mark == "." and _SIMPLE.fullmatch(text):
        return text
    found = _DECIMAL.fullmatch(plain(text))
    if not found or not (digits := _DIGITS[mark].fullmatch(found[2])):
        return None
    power = int(found[3] or 0) - 2 * (found[4] == "%")
    return f"{found[1]}{re.sub('[^0-9]', '', digits[1])}.{digits[2] or ''}e{power}"


def rough(text: str, mark: str = ".") -> float | None:
    return float(found) if (found := literal(text, mark)) else None


def steps(cells: Sequence[str]) -> list[float]:
    """From each cell to the next, or nothing unless all are decimals."""
    values = [rough(cell.replace(",", ".")) for cell in cells]
    numbers = [value for value in values if value is not None]
    return [b - a for a, b in pairwise(numbers)] if len(numbers) == len(cells) else []


def rises(cells: Sequence[str]) -> bool:
    return min(steps(cells), default=0) > 0


def decimal_mark(
    texts: Iterable[str], given: str | None, delimiter: str, place: Callable[[str], str]
) -> str:
    """That of the cells with one reading. 1,250 has two, and so may 1.250."""
    if given is not None:
        if given not in _MARKS:
            raise InputError(f"--decimal-mark must be point or comma, not {given!r}")
        return _MARKS[given]
    shown: set[str] = set()
    doubt = ""
    # Where the decimal mark is a comma, spreadsheets part cells by semicolons or tabs.
    doubtful = {".", ","} if delimiter in (";", "\t") else {","}
    typed = [text for text in texts if type(text) is not Stored]
    present = {".", ","} & set(unicodedata.normalize("NFKC", "".join(set("".join(typed)))))
    for text in typed if present & doubtful else ():
        if marks := {".", ","} & set(plain(text)):
            fitting = [mark for mark in ".," if literal(text, mark)]
            if len(fitting) == 1:
                shown.add(fitting[0])
            elif fitting and marks & doubtful:
                doubt = doubt or text
        if len(present) == 1 and present == shown:
            break
    if doubt and len(shown) != 1:
        raise InputError(
            f"{place(doubt)}: {doubt!r} may hold a decimal mark or a thousands separator. "
            "Give --decimal-mark point or --decimal-mark comma"
        )
    return "," if shown == {","} else "."
