"""A loss matrix in exact numbers, with its labels."""

from __future__ import annotations

import itertools
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from numbers import Rational
from typing import Any

from flint import fmpq, fmpq_mat, fmpz_mat

from proofs.language.errors import InputError
from proofs.losses.numbers import Numbers
from proofs.losses.options import Reading

MAX_SIDE = 1024
MAX_LABEL = 200
_SAMPLE = 10_000  # cells, from which to tell whether many are equal


@dataclass(frozen=True)
class Formula:
    """The text that a loss was computed from: in the sets A and B, or in the integers y and r."""

    text: str
    size: int
    on_sets: bool


@dataclass(frozen=True)
class Loss:
    """`entries[y][r]` is the loss of report r on outcome y. `notes` say how a file was read."""

    name: str
    outcomes: tuple[str, ...]
    reports: tuple[str, ...]
    entries: tuple[tuple[Fraction, ...], ...]
    notes: tuple[str, ...] = ()
    formula: Formula | None = None

    def __post_init__(self) -> None:
        check_shape(self.name, len(self.outcomes), len(self.reports))
        if [len(row) for row in self.entries] != [len(self.reports)] * len(self.outcomes):
            raise InputError(f"{self.name}: give one row an outcome, and in it one entry a report")
        for kind, labels in (("outcome", self.outcomes), ("report", self.reports)):
            seen = set()
            for label in labels:
                if len(label) > MAX_LABEL:
                    raise InputError(
                        f"{self.name}: the label {label[:30]!r}... has over {MAX_LABEL} characters"
                    )
                if label in seen:
                    raise InputError(f"{self.name}: two {kind}s have the label {label!r}")
                seen.add(label)

    @classmethod
    def of(
        cls,
        rows: Iterable[Iterable[Any]],
        outcomes: Sequence[str] | None = None,
        reports: Sequence[str] | None = None,
        name: str = "the loss",
        decimals: str | None = None,
    ) -> Loss:
        """From rows of integers, fractions or strings such as "1/3". Labels default to 1, 2, ...

        `decimals` is the option of that name, for decimals that may have been rounded.
        """
        rows = list(rows)
        # These would give their keys, or their characters: a DataFrame gives its column names.
        if any(isinstance(row, str | Mapping) or not isinstance(row, Iterable) for row in rows):
            raise InputError(f"{name}: give each row as a list, or a DataFrame's to_numpy()")
        table = [[x if isinstance(x, Rational) else str(x) for x in row] for row in rows]

        def place(text: str) -> str:
            i, row = next((i, row) for i, row in enumerate(table, 1) if text in row)
            return f"{name}, row {i}, column {row.index(text) + 1}"

        texts = dict.fromkeys(x for row in table for x in row if isinstance(x, str))
        numbers = Numbers(Reading(decimals=decimals, decimal_mark="point"), texts, place)
        entries = tuple(
            tuple(numbers.values[x] if isinstance(x, str) else fraction(x) for x in row)
            for row in table
        )
        width = len(entries[0]) if entries else 0
        return cls(
            name,
            numbered(len(entries)) if outcomes is None else tuple(map(str, outcomes)),
            numbered(width) if reports is None else tuple(map(str, reports)),
            entries,
            tuple(numbers.notes()),
        )

    @property
    def shape(self) -> tuple[int, int]:
        return len(self.outcomes), len(self.reports)

    @cached_property
    def matrix(self) -> fmpq_mat:
        cells = list(itertools.chain(*self.entries))
        # Readers make one object for equal cells, and an object's identity is quick to hash.
        if len(set(map(id, cells[:_SAMPLE]))) < _SAMPLE // 4:
            distinct = dict(zip(ids := list(map(id, cells)), cells, strict=True))
            exact = {key: fmpq(*cell.as_integer_ratio()) for key, cell in distinct.items()}
            return fmpq_mat(*self.shape, list(map(exact.__getitem__, ids)))
        # FLINT takes integers faster than rationals, and decimals have a common denominator.
        unit = max(cell.denominator for cell in cells[:_SAMPLE])
        if unit == 1:
            scaled = [cell.numerator for cell in cells if cell.denominator == 1]
        else:
            scaled = [
                top * (unit // bottom)
                for cell in cells
                for top, bottom in [cell.as_integer_ratio()]
                if not unit % bottom
            ]
        if len(scaled) == len(cells):
            whole = fmpq_mat(fmpz_mat(*self.shape, scaled))
            return whole if unit == 1 else whole / unit
        return fmpq_mat(*self.shape, [fmpq(*cell.as_integer_ratio()) for cell in cells])

    def record(self) -> dict[str, Any]:
        """What was read, as JSON."""
        return {
            "name": self.name,
            "outcomes": list(self.outcomes),
            "reports": list(self.reports),
            "notes": list(self.notes),
        }


def fraction(value: int | fmpq | Rational) -> Fraction:
    return Fraction(int(value.numerator), int(value.denominator))


def numbered(count: int) -> tuple[str, ...]:
    return tuple(str(i + 1) for i in range(count))


def check_shape(name: str, outcomes: int, reports: int) -> None:
    if not outcomes or not reports:
        raise InputError(f"{name} holds no table of numbers")
    if max(outcomes, reports) > MAX_SIDE:
        raise too_large(name)


def too_large(name: str) -> InputError:
    return InputError(f"{name} is too large: the limit is {MAX_SIDE} outcomes and as many reports")
