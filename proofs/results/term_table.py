"""Terms as JSON, as they are shown: with the names of bound variables and decimals as written.

The kernel's own table keeps neither. A row is an operator, its data, its hint and earlier rows.
"""

import re
from collections.abc import Iterable, Mapping
from fractions import Fraction
from typing import Any

from proofs.language.errors import InputError
from proofs.language.sorts import parse_sort
from proofs.language.terms import Definition, Term, make
from proofs.language.words import WORDS

_DECIMAL = re.compile(r"[0-9_]*\.[0-9_]*([eE][+-]?[0-9]{1,4})?")


class TermTable:
    def __init__(self) -> None:
        self.rows: list[list[Any]] = []
        self._places: dict[tuple[Any, ...], int] = {}

    def add(self, term: Term) -> int:
        data = term.data
        if term.op in ("var", "bound"):
            data = f"{data[0]}:{data[1]}"
        elif data is not None:
            data = data.name if term.op == "call" else str(data)
        row = (term.op, data, term.hint, *map(self.add, term.args))
        if row not in self._places:
            self._places[row] = len(self.rows)
            self.rows.append(list(row))
        return self._places[row]


def read_table(rows: Iterable[Any], scope: Mapping[str, Definition]) -> list[Term]:
    """Names and hints are printed, so none may read as anything but itself."""
    terms: list[Term] = []
    for op, data, hint, *places in rows:
        # The printers test a word against the term that it stands on.
        word, _, parameters = hint.partition(":")
        fits = hint.isidentifier() if op == "lambda" else parameters in WORDS.get(word, ())
        if op in ("var", "bound"):
            name, _, sort = data.partition(":")
            if op == "var" and not name.partition("#")[0].isidentifier():
                raise InputError(f"{name!r} cannot name a variable")
            data = (name if op == "var" else int(name), parse_sort(sort))
        elif op == "number":
            data = Fraction(*map(int, data.split("/")))
            fits = _DECIMAL.fullmatch(hint) and Fraction(hint) == data
        elif data is not None:
            data = scope[data] if op == "call" else parse_sort(data)
        args = (terms[place] for place in places)
        terms.append(make(op, *args, data=data, hint=hint if fits else ""))
    return terms
