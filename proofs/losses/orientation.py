"""Whether the rows of a table are its outcomes, as its own words tell."""

import re
from collections.abc import Sequence

from proofs.language.errors import InputError
from proofs.tables.grid import Grid

_ROLES = {
    "outcomes": re.compile(r"true|truth|actual|outcomes?|observed|gold|states?"),
    "reports": re.compile(r"pred(ict\w*)?|report\w*|actions?|decisions?|forecasts?|y?hat|ŷ"),
}
_LETTERS = {"y": "outcomes", "r": "reports"}
_AXES = dict.fromkeys(("row", "rows", "↓"), "rows")
_AXES |= dict.fromkeys(("column", "columns", "col", "cols", "→"), "columns")
_OTHER = {"outcomes": "reports", "reports": "outcomes"}


def _words(text: str) -> list[str]:
    """`yPred`, `ypred` and `\\hat{y}` each hold a word that has a role."""
    text = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", _unhatted(text)).lower()
    return re.findall(r"[^\W\d_]+|[→↓]", re.sub(r"\by(?=pred|true)", "", text))


def _unhatted(text: str) -> str:
    return re.sub(r"\\(?:wide)?hat\s*(?:\{y\}|y\b)", "ŷ", text.replace("$", ""))


def _role_of(word: str) -> str | None:
    return next((name for name, known in _ROLES.items() if known.fullmatch(word)), None)


def role(text: str) -> str | None:
    """What the first word that has a role says."""
    found = filter(None, map(_role_of, _words(text)))
    return next(found, _LETTERS.get(text.lower().strip(" →↓")))


def _stated(text: str) -> str | None:
    """What the rows are, if the text pairs its roles with words such as `rows` and `columns`."""
    words = _words(text)
    roles = list(filter(None, map(_role_of, words)))
    axes = [_AXES[word] for word in words if word in _AXES]
    if len(roles) != len(axes) or len({*roles}) < len(roles) or len({*axes}) < len(axes):
        return None
    return (roles[0] if axes[0] == "rows" else _OTHER[roles[0]]) if roles else None


def _shared(labels: Sequence[str]) -> str | None:
    roles = set(map(role, labels))
    return roles.pop() if len(roles) == 1 and len(labels) > 1 else None


def rows_are_reports(grid: Grid, corner: str, rows: Sequence[str], columns: Sequence[str]) -> bool:
    """Two words that agree turn a table. One word against the usual way is a doubt."""
    if stated := _stated(corner):
        return stated == "reports"
    place, caption, corner = grid.place(grid.rows[0][0]), grid.caption, _unhatted(corner)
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
    around = [*grid.remarks, " ".join(columns)]  # a comment may have passed for the header
    if said[0] == "reports" or said[1] == "outcomes" or "reports" in map(_stated, around):
        raise InputError(
            f"{place}: the labels suggest that each row is a report and each column an outcome. "
            "Give --rows reports if so, or else --rows outcomes"
        )
    return False
