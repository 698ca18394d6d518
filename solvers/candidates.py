"""Floating-point searches for a point that satisfies a formula. Their answers are only guesses."""

from __future__ import annotations

import math
import random
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import TypeAlias

from solvers.highs import highs

Condition: TypeAlias = "Inequality | AllOf | AnyOf"

_TOLERANCE = 1e-7
_BOXES = (1.0, 4.0, 32.0, 10_000.0)


@dataclass(frozen=True, eq=False)
class Inequality:
    """The sum of `coefficients[j] * x[j]` is at most `limit`, or if `strict`, below it."""

    coefficients: Mapping[int, float]
    limit: float
    strict: bool = False


@dataclass(frozen=True, eq=False)
class AllOf:
    parts: Sequence[Condition]


@dataclass(frozen=True, eq=False)
class AnyOf:
    parts: Sequence[Condition]


def shortfall(condition: Condition, x: Sequence[float]) -> float:
    """How far a point is from satisfying a condition. Zero if it does, within the tolerance."""
    if isinstance(condition, Inequality):
        excess = sum(c * x[j] for j, c in condition.coefficients.items()) - condition.limit
        return max(0.0, excess + (2 if condition.strict else -2) * _TOLERANCE)
    parts = (shortfall(part, x) for part in condition.parts)
    return sum(parts) if isinstance(condition, AllOf) else min(parts, default=math.inf)


def _size(condition: Condition) -> int:
    if isinstance(condition, Inequality):
        return 2 + len(condition.coefficients)
    return sum(map(_size, condition.parts))


class Branching:
    """Linear programs that take one part of an `AnyOf` only when their solution violates it.

    Each maximises the least slack of the strict inequalities, so that its solution survives
    rounding. `spend` is told of the work done, in about microseconds, and says whether to go on.
    """

    def __init__(self, columns: int, spend: Callable[[int], bool]) -> None:
        self._spend, self._slack, self._going = spend, columns, True
        self._lp = highs(threads=1, simplex_iteration_limit=5000)
        self._lp.addVars(columns + 1, [-math.inf] * (columns + 1), [math.inf] * columns + [1.0])
        self._lp.changeColCost(self._slack, -1.0)
        self._box(_BOXES[-1])
        spend(600)

    def solutions(self, condition: Condition) -> Iterator[list[float]]:
        return self._branch(condition, [], frozenset())

    def _box(self, radius: float) -> None:
        count = self._slack
        self._lp.changeColsBounds(count, range(count), [-radius] * count, [radius] * count)

    def _solve(self) -> list[float] | None:
        if self._lp.run().name == "kError":
            # HiGHS has one pool of threads a process, and refuses to run with another number.
            self._lp.setOptionValue("threads", 0)
            self._lp.run()
        steps = self._lp.getInfo().simplex_iteration_count
        self._going = self._spend(150 + self._lp.getNumNz() * (8 + max(steps, 0)) // 100)
        if self._lp.getModelStatus().name != "kOptimal":
            return None
        x = list(self._lp.getSolution().col_value)
        return x if x[self._slack] > 10 * _TOLERANCE else None

    def _add(self, inequality: Inequality) -> None:
        row = {**inequality.coefficients, **({self._slack: 1.0} if inequality.strict else {})}
        self._lp.addRow(-math.inf, inequality.limit, len(row), list(row), list(row.values()))
        self._spend(20 + len(row))

    def _branch(
        self, condition: Condition, choices: list[AnyOf], imposed: frozenset[Condition]
    ) -> Iterator[list[float]]:
        start, stack, choices, met = self._lp.getNumRow(), [condition], list(choices), set(imposed)
        while stack:
            if (part := stack.pop()) not in met:
                met.add(part)
                if isinstance(part, Inequality):
                    self._add(part)
                elif isinstance(part, AnyOf) and len(part.parts) != 1:
                    choices.append(part)
                else:
                    stack.extend(part.parts)
        if all(choice.parts for choice in choices) and (x := self._solve()):
            self._spend(sum(map(_size, choices)) // 4)
            violated = [choice for choice in choices if shortfall(choice, x)]
            if violated:
                choice = min(violated, key=lambda choice: len(choice.parts))
                choices.remove(choice)
                for part in sorted(choice.parts, key=lambda part: shortfall(part, x)):
                    if self._going:
                        yield from self._branch(part, choices, frozenset(met))
            else:
                yield self._smallest(x, choices)[: self._slack]
        rows = range(start, self._lp.getNumRow())
        self._lp.deleteRows(len(rows), rows)

    def _smallest(self, x: list[float], choices: list[AnyOf]) -> list[float]:
        """A solution in as small a box as has one."""
        for radius in _BOXES[:-1]:
            if max(map(abs, x)) <= radius:
                break
            self._box(radius)
            if (small := self._solve()) and not any(shortfall(c, small) for c in choices):
                x = small
        self._box(_BOXES[-1])
        return x


def descend(
    penalty: Callable[[list[float]], float], start: list[float], rng: random.Random, steps: int
) -> list[float] | None:
    """A point with no penalty, by random steps whose length follows their success."""
    x, best, length = start, penalty(start), 0.5
    for _ in range(steps):
        if best == 0 or length < 1e-10:
            break
        moving = rng.randrange(len(x)) if rng.random() < 0.3 else None
        trial = [v + length * rng.gauss(0, 1) * (moving in (None, j)) for j, v in enumerate(x)]
        if (value := penalty(trial)) < best:
            x, best, length = trial, value, length * 2
        else:
            length *= 0.84
    return x if best == 0 else None
