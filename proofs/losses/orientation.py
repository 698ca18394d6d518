"""Whether the rows of a table are its outcomes, as its own words tell."""

import re
from collections.abc import Sequence

from proofs.language.errors import InputError

_ROLES = {
    "outcomes": re.compile(r"true|truth|actual|outcomes?|observed|gold|states?"),
    "reports": re.compile(r"pred(ict\w*)?|report\w*|actions?|decisions?|forecasts?|y?hat|ŷ"),
}
_LETTERS = {"y": "outcomes", "r": "reports"}


def role(text: str) -> str | None:
    """What the first word that has a role says."""
    words = re.findall(r"[^\W\d_]+", text.lower())
    found = (name for word in words for name, known in _ROLES.items() if known.fullmatch(word))
    return next(found, _LETTERS.get(text.lower().strip(" →↓")))


def _shared(labels: Sequence[str]) -> str | None:
    roles = set(map(role, labels))
    return roles.pop() if len(roles) == 1 and len(labels) > 1 else None


def rows_are_reports(
    place: str, corner: str, caption: str, rows: Sequence[str], columns: Sequence[str]
) -> bool:
    """Two words that agree turn a table. One word against the usual way is a doubt."""
    down, _, across = re.sub(r"\\+|/|\||\bvs\b|\bby\b|\n", "\0", corner).partition("\0")
    if "→" in down:
        down, across = across, down
    of_rows, of_columns = _shared(rows), _shared(columns)
    if of_rows == of_columns:
        of_rows = of_columns = None
    said = role(down) or of_rows, role(across) or of_columns or role(caption)
    # `a \ b` draws the rows on the left and the columns on top. `a / b` may mean either.
    if said == ("reports", "outcomes") and (not across or "\\" in corner or "→" in corner):
        return True
    if said[0] == "reports" or said[1] == "outcomes":
        raise InputError(
            f"{place}: the labels suggest that each row is a report and each column an outcome. "
            "Give --rows reports if so, or else --rows outcomes"
        )
    return False
