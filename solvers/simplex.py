"""Bounds on linear forms, decided in rationals by the simplex method of Dutertre and de Moura.

It serves a search that asks about many small, closely related systems: the tableau is kept from
one to the next. A value (a, b) stands for a + b·δ with a small δ > 0, so a bound can be strict.
"""

import random
from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Mapping, Set
from typing import Any, NamedTuple

from flint import fmpq

Value = tuple[fmpq, fmpq]
Form = tuple[tuple[int, fmpq], ...]
_ZERO, _ONE = fmpq(0), fmpq(1)
_STRIDE = 200


class Bound(NamedTuple):
    """scale · (the polynomial that it came from) is the form minus a lower bound, or conversely."""

    variable: int
    is_lower: bool
    value: Value
    scale: fmpq
    label: Any


class Simplex:
    def __init__(self, spend: Callable[[float], None]) -> None:
        self.unknowns: dict[Hashable, int] = {}
        self._spend = spend
        self._forms: dict[Hashable, int] = {}
        self._meanings: dict[int, Form] = {}
        self._asleep: set[int] = set()  # forms with no bound, whose rows are not kept up
        self._values: list[Value] = []
        self._rows: dict[int, dict[int, fmpq]] = {}  # each basic variable, in terms of the others
        self._bounds: list[Bound] = []

    def bounds(
        self, terms: Mapping[Any, Any], constant: Any, relation: str, label: Any
    ) -> list[Bound]:
        """What `sum(c * x for x, c in terms.items()) + constant` says, if it is >=, > or == 0."""
        form = sorted((self.unknown(name), c) for name, c in terms.items())
        lead = fmpq(form[0][1])
        variable = self._variable(tuple((x, c / lead) for x, c in form))
        sides = (True, False) if relation == "==" else (lead > 0,)
        gap = _ZERO if relation != ">" else _ONE if lead > 0 else -_ONE
        value = -constant / lead, gap
        return [Bound(variable, s, value, (1 if s else -1) / lead, label) for s in sides]

    def unknown(self, name: Hashable) -> int:
        if name not in self.unknowns:
            # Unknowns start apart, so that two are seldom equal by accident.
            self.unknowns[name] = len(self._values)
            self._values.append((fmpq(len(self.unknowns) ** 2 + 10), _ZERO))
        return self.unknowns[name]

    def _variable(self, form: Form) -> int:
        if len(form) == 1:
            return form[0][0]
        key = tuple((x, c.p, c.q) for x, c in form)  # an fmpq is slow to hash
        if key not in self._forms:
            self._forms[key] = variable = len(self._values)
            self._meanings[variable] = form
            self._asleep.add(variable)
            self._values.append((_ZERO, _ZERO))
        return self._forms[key]

    def _keep_rows_of(self, bounded: Set[int]) -> None:
        for variable in [x for x in self._rows if x in self._meanings and x not in bounded]:
            del self._rows[variable]
            self._asleep.add(variable)
        for variable in sorted(self._asleep & bounded):
            row, form = dict[int, fmpq](), self._meanings[variable]
            for x, c in form:
                _add(row, self._rows.get(x, {x: _ONE}), c)
            self._spend(5 + len(row))
            a, b = (sum((c * self._values[x][i] for x, c in form), _ZERO) for i in (0, 1))
            self._rows[variable], self._values[variable] = row, (a, b)
        self._asleep -= bounded

    def conflict(self, bounds: Iterable[Bound]) -> list[tuple[Any, fmpq]] | None:
        """Labels with multipliers that show the bounds to be impossible, if they are."""
        lower, upper = dict[int, Bound](), dict[int, Bound]()
        self._bounds = list(bounds)
        self._spend(len(self._bounds))
        for bound in self._bounds:
            own = lower if bound.is_lower else upper
            old = own.setdefault(bound.variable, bound)
            if bound.value > old.value if bound.is_lower else bound.value < old.value:
                own[bound.variable] = bound
        for x, bound in lower.items():
            if x in upper and bound.value > upper[x].value:
                return [(each.label, each.scale) for each in (bound, upper[x])]
        self._keep_rows_of(lower.keys() | upper.keys())
        tightest = sorted([*lower.values(), *upper.values()], key=lambda bound: bound.variable)
        for bound in tightest:
            if bound.variable not in self._rows and self._fails(bound):
                self._move(bound.variable, bound.value)
        # Taking the first variable each time is Bland's rule, so this ends.
        while broken := next(filter(self._fails, tightest), None):
            used = [(broken.label, broken.scale)]
            for x, c in sorted(self._rows[broken.variable].items()):
                stop = (upper if (c > 0) == broken.is_lower else lower).get(x)
                if stop is None or stop.value != self._values[x]:
                    self._pivot(broken.variable, x)
                    self._move(broken.variable, broken.value)
                    break
                used.append((stop.label, stop.scale * abs(c)))
            else:
                return used
        return None

    def _fails(self, bound: Bound) -> bool:
        value = self._values[bound.variable]
        return value < bound.value if bound.is_lower else value > bound.value

    def _move(self, x: int, value: Value) -> None:
        values = self._values
        a, b = value[0] - values[x][0], value[1] - values[x][1]
        values[x] = value
        for y, row in self._rows.items():
            if (c := row.get(x)) is not None:
                values[y] = values[y][0] + c * a, values[y][1] + c * b

    def _pivot(self, leaving: int, entering: int) -> None:
        row = self._rows.pop(leaving)
        pivot = row.pop(entering)
        solved = {x: -c / pivot for x, c in row.items()} | {leaving: 1 / pivot}
        for other in self._rows.values():
            if (c := other.pop(entering, None)) is not None:
                self._spend(len(solved))
                _add(other, solved, c)
        self._rows[entering] = solved

    def scatter(self, lot: random.Random) -> None:
        """Move by whole steps within the last bounds, so that few values are equal by accident."""
        limits: dict[int, list[Bound]] = defaultdict(list)
        columns: dict[int, list[tuple[int, fmpq]]] = defaultdict(list)
        for bound in self._bounds:
            limits[bound.variable].append(bound)
        for y, row in self._rows.items():
            for x, c in row.items():
                columns[x].append((y, c))
        values = self._values
        for x in [*sorted((columns.keys() | limits.keys()) - self._rows.keys())] * 2:
            room, column = {True: _STRIDE, False: _STRIDE}, [(x, _ONE), *columns[x]]
            self._spend(2 * len(column))
            for y, c in column:
                for bound in limits.get(y, ()):
                    gap = abs((bound.value[0] - values[y][0]) / c)
                    steps = int(gap.floor()) - (gap.q == 1 and bound.value[1] != values[y][1])
                    is_up = (c > 0) != bound.is_lower
                    room[is_up] = min(room[is_up], max(steps, 0))
            if all(c.q == 1 for _, c in column) and (step := lot.randint(-room[False], room[True])):
                for y, c in column:
                    values[y] = values[y][0] + c * step, values[y][1]

    def tight(self) -> list[Any]:
        """The labels of those of the last bounds that are met exactly."""
        return [b.label for b in self._bounds if self._values[b.variable] == b.value]

    def point(self) -> dict[Any, fmpq]:
        """Values that meet the last bounds, which had no conflict."""
        delta = _ONE
        for bound in self._bounds:
            (a, b), (c, d) = self._values[bound.variable], bound.value
            if (a - c) * (b - d) < 0:
                delta = min(delta, (a - c) / (d - b) / 2)
        values = self._values
        return {name: values[x][0] + delta * values[x][1] for name, x in self.unknowns.items()}


def _add(row: dict[int, fmpq], other: Mapping[int, fmpq], factor: fmpq) -> None:
    for x, c in other.items():
        if total := row.get(x, _ZERO) + factor * c:
            row[x] = total
        else:
            del row[x]
