"""The values of sets, functions and infinite domains, and the limits on their size."""

from __future__ import annotations

import itertools
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import Any

from flint import fmpq

from proofs.language.errors import Unknown
from proofs.language.symbolic import Poly

MAX_ELEMENTS = 1 << 17
MAX_BITS = 1 << 18
MAX_DEGREE = 256

# A rational, a polynomial, a truth value, a frozenset, a Table, a callable or a Region.
Value = Any


@dataclass(frozen=True, eq=False)
class Table:
    """A function on a finite set. It is undefined everywhere else."""

    entries: Mapping[Value, Value]


class Tuple(Table):
    """An element of `tuples(D, E)`. Unlike other functions, these can be told apart."""

    def __init__(self, entries: Mapping[Value, Value]) -> None:
        super().__init__(entries)
        self._hash = hash(tuple(entries.values()))

    @cached_property
    def position(self) -> list[Any]:
        return [*map(_position, self.entries.values())]

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Tuple) and self.entries == other.entries

    def __hash__(self) -> int:
        return self._hash


@dataclass(frozen=True, eq=False)
class Region:
    """An infinite domain: its operator, its evaluated arguments, and the filters on it."""

    op: str
    parts: tuple[Value, ...]
    filters: tuple[Callable[[Value], Value], ...] = ()


def is_indexed_as(value: Value, space: Value) -> bool:
    """False if the value is a table on another domain than the functions of this space."""
    if not (isinstance(value, Table) and getattr(space, "op", "") in ("simplex", "functions")):
        return True
    rows = (is_indexed_as(row, space.parts[-1]) for row in value.entries.values())
    return value.entries.keys() == space.parts[0] and all(rows)


def key(value: Value) -> Value:
    """A value in the form in which sets and tables hold it."""
    if type(value) is int:
        return value
    if isinstance(value, Poly):
        raise Unknown("a set or an index depends on an irrational or unknown number")
    if type(value) is Table or callable(value):
        raise Unknown("a function is looked up in a finite set")
    return int(value.p) if isinstance(value, fmpq) and value.q == 1 else value


def _position(value: Value) -> Any:
    if isinstance(value, Tuple):
        return value.position
    return (len(value), sorted(map(_position, value))) if isinstance(value, frozenset) else value


@lru_cache(maxsize=4096)
def ordered(elements: frozenset[Value]) -> tuple[Value, ...]:
    """A fixed order, smaller sets first, so that evaluation is the same in every process."""
    return tuple(sorted(elements, key=_position))


def limited(count: int) -> None:
    if count > MAX_ELEMENTS:
        raise Unknown(f"a set has more than {MAX_ELEMENTS} elements")


def integer_range(start: Value, stop: Value) -> frozenset[int]:
    start, stop = key(start), key(stop)
    limited(stop - start)
    return _short_range(start, stop) if stop - start < 100 else frozenset(range(start, stop))


@lru_cache(maxsize=1024)
def _short_range(start: int, stop: int) -> frozenset[int]:
    return frozenset(range(start, stop))


@lru_cache(maxsize=1024)
def powerset(elements: frozenset[Value]) -> frozenset[frozenset[Value]]:
    limited(1 << min(len(elements), 64))
    sizes = range(len(elements) + 1)
    return frozenset(frozenset(c) for size in sizes for c in itertools.combinations(elements, size))


@lru_cache(maxsize=16)
def tuples(indices: frozenset[Value], entries: frozenset[Value]) -> frozenset[Tuple]:
    limited(len(entries) ** min(len(indices), 64))
    rows = itertools.product(entries, repeat=len(indices))
    return frozenset(Tuple(dict(zip(ordered(indices), row, strict=True))) for row in rows)


def literal(value: Value) -> str:
    """A rational, a finite set or a tuple. Unknowns are named by it, so no two read the same."""
    if isinstance(value, frozenset):
        return "{" + ", ".join(map(literal, ordered(value))) + "}" if value else "set()"
    if isinstance(value, Tuple):
        return f"({', '.join(map(literal, value.entries.values()))})"
    return str(fmpq(value) if type(value) is int else value)
