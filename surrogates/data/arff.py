"""Weka's ARFF, dense and sparse. scipy's reader knows neither sparse rows nor strings."""

import re

from surrogates.data.table import DataError, Table, quoted

_TOKEN = re.compile(r"""'(?:[^'\\]|\\.)*'|"(?:[^"\\]|\\.)*"|%.*|[{},]|[^\s{},%]+""")
_NUMERIC = ("numeric", "real", "integer")


def is_arff(text: str) -> bool:
    lines = (line.strip() for line in text.split("\n", 2000)[:2000])
    first = next((line for line in lines if line and line[0] != "%"), "")
    return first.lower().startswith(("@relation", "@attribute"))


def _unquoted(token: str) -> str:
    if len(token) > 1 and token[0] == token[-1] and token[0] in "'\"":
        return re.sub(r"\\(.)", r"\1", token[1:-1])
    return token


def _values(tokens: list[str]) -> list[str | None]:
    """Commas set the values apart, or else white space does."""
    if "," in tokens:
        groups: list[list[str]] = [[]]
        for token in tokens:
            if token == ",":
                groups.append([])
            else:
                groups[-1].append(token)
        tokens = [" ".join(group) for group in groups[: None if groups[-1] else -1]]
    return [None if token in ("?", "") else _unquoted(token) for token in tokens]


def _declare(table: Table, place: str, tokens: list[str]) -> None:
    if len(tokens) < 2:
        raise DataError(f"{place}: an attribute needs a name and a type")
    name, kind = _unquoted(tokens[0]), tokens[1].lower()
    table.names.append(name)
    if kind == "{" and tokens[-1] == "}" and len(tokens) > 3:
        table.levels[name] = [value for value in _values(tokens[2:-1]) if value is not None]
    elif kind in _NUMERIC:
        table.numeric.add(name)
    elif kind not in ("string", "date"):
        raise DataError(
            f"{place}: the type of {quoted(name)} must be numeric, string, date, or a list of "
            "values in braces. A name with a space needs quotes"
        )


def _sparse(place: str, tokens: list[str], zeros: list[str | None]) -> list[str | None]:
    cells, words = list(zeros), [token for token in tokens if token != ","]
    if len(words) % 2:
        raise DataError(f"{place}: a sparse row must be pairs of an index and a value")
    for index, value in zip(words[::2], _values(words[1::2]), strict=True):
        if not re.fullmatch(r"[0-9]{1,9}", index) or int(index) >= len(cells):
            raise DataError(f"{place}: {quoted(index)} is no index from 0 to {len(cells) - 1}")
        cells[int(index)] = value
    return cells


def read_arff(file: str, text: str) -> Table:
    table = Table(file)
    zeros: list[str | None] | None = None  # what a sparse row leaves out; set at @data
    for line, content in enumerate(text.split("\n"), 1):
        tokens = [token for token in _TOKEN.findall(content) if token[0] != "%"]
        if not tokens:
            continue
        place, keyword = f"{file}, line {line}", tokens[0].lower()
        if zeros is not None:
            if "{" in tokens[1:]:
                raise DataError(f"{place}: the row has a weight, which experiments do not use")
            sparse = tokens[0] == "{" and tokens[-1] == "}"
            table.add(line, _sparse(place, tokens[1:-1], zeros) if sparse else _values(tokens))
        elif keyword == "@relation":
            table.relation = " ".join(map(_unquoted, tokens[1:]))
        elif keyword == "@attribute":
            _declare(table, place, tokens[1:])
        elif keyword == "@data":
            zeros = [(table.levels.get(name) or ["0"])[0] for name in table.names]
        else:
            raise DataError(f"{place}: expected @attribute or @data, not {quoted(tokens[0])}")
    return table
