"""The values that a search gives to variables, and how they are written in an instance."""

from __future__ import annotations

import statistics
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from flint import fmpq

from proofs.language.source import show
from proofs.language.symbolic import Poly
from proofs.language.values import Table, Tuple, Value, key

Point = Mapping[str, Value]  # in the order in which the statement binds its variables


class Row(Table):
    """A table that equals any other with the same entries, so that results can be remembered."""

    @cached_property
    def _hash(self) -> int:
        return hash(tuple(self.entries.items()))

    def __hash__(self) -> int:
        return self._hash

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Row) and self.entries == other.entries


@dataclass(frozen=True)
class Formula:
    """A function on an infinite domain, with the text from which it was read."""

    text: str
    domain: Value
    function: Callable[[Value], Value] = field(compare=False)
    inside: bool = field(compare=False)  # it lies in the domain by its construction

    def __call__(self, x: Value) -> Value:
        return self.function(x)


def plain(value: Value) -> Value:
    """A whole number as an `int`."""
    return key(value) if isinstance(value, fmpq) else value


def row(indices: Iterable[Value], entries: Iterable[Value]) -> Row:
    return Row(dict(zip(indices, map(plain, entries), strict=True)))


def mapped(value: Value, change: Callable[[Value], Value]) -> Value:
    """The value with each number in it changed."""
    if isinstance(value, Table):
        return row(value.entries, (mapped(entry, change) for entry in value.entries.values()))
    return plain(change(value)) if isinstance(value, int | fmpq | Poly) else value


def trimmed(value: Value, domain: Value) -> Value:
    """A table without the entries for which its domain has no place."""
    if isinstance(domain, frozenset):
        return _as_tuple(value)
    if not (isinstance(value, Table) and isinstance(domain.parts[0], frozenset)):
        return value
    kept = [index for index in value.entries if index in domain.parts[0]]
    return row(kept, (trimmed(value.entries[index], domain.parts[-1]) for index in kept))


def _as_tuple(value: Value) -> Value:
    """A table in the form in which a finite set holds it."""
    if not isinstance(value, Table):
        return value
    return Tuple({index: _as_tuple(entry) for index, entry in value.entries.items()})


def leaves(value: Value) -> Iterator[Value]:
    if isinstance(value, Table):
        for entry in value.entries.values():
            yield from leaves(entry)
    else:
        yield value


def written(value: Value) -> Any:
    if isinstance(value, Table) and any(isinstance(index, Tuple) for index in value.entries):
        return _as_lambda(value)  # a tuple has no text, so it cannot be the key of a table
    if isinstance(value, Table):
        return {show(index): written(entry) for index, entry in value.entries.items()}
    return value.text if isinstance(value, Formula) else show(value)


def _as_lambda(table: Table) -> str:
    """A table as a function that tells its indices apart by their entries."""
    names = [f"x{k}" for k in range(_arity(table))]
    return f"lambda {', '.join(names)}: {_lookup(table, names)}"


def _arity(value: Value) -> int:
    return 1 + _arity(next(iter(value.entries.values()), 0)) if isinstance(value, Table) else 0


def _lookup(value: Value, names: Sequence[str]) -> str:
    if not isinstance(value, Table):
        return value.text if isinstance(value, Formula) else show(value)
    cases = [(_lookup(entry, names[1:]), index) for index, entry in value.entries.items()]
    usual = statistics.mode(text for text, _ in cases) if cases else "0"
    others = (f"({text}) if {_is(names[0], i)} else " for text, i in cases if text != usual)
    return "".join(others) + usual


def _is(name: str, value: Value) -> str:
    if not isinstance(value, Tuple):
        return f"{name} == {show(value)}"
    return " and ".join(_is(f"{name}[{show(i)}]", entry) for i, entry in value.entries.items())


def complexity(value: Value) -> int:
    """Shrinking lowers this. It grows with numerators, denominators and the size of sets."""
    if isinstance(value, Table):
        return sum(map(complexity, value.entries.values()))
    if isinstance(value, frozenset):
        return sum(4 + complexity(item) for item in value)
    if isinstance(value, Formula):
        return len(value.text)
    if isinstance(value, Poly):
        return 10**12 * len(value.terms)
    return int(2 * abs(value.numerator) + 3 * (value.denominator - 1) + (value < 0))


def degeneracy(point: Point) -> int:
    """How many variables are zero, empty, constant, or of a size that shows nothing."""
    count = 0
    for value in point.values():
        if isinstance(value, Table):
            entries = list(leaves(value))
            count += 2 * (len(entries) < 2) + (len(set(entries)) < 2)
            count += 2 * entries.count(0) >= len(entries)
        elif isinstance(value, frozenset):
            count += not value
        elif isinstance(value, Formula):
            count += not any(letter.isalpha() for letter in value.text.rpartition(":")[2])
        else:
            count += 2 * (value == 0) + (value in (1, -1))
    return count
