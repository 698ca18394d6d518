"""Linear programs whose answers are exact multipliers.

A floating-point solver only picks which constraints to combine. Their multipliers are then solved
for in rationals, so no tolerance decides anything, and an answer that does not check is dropped.
"""

import itertools
import math
from collections.abc import Collection, Hashable, Mapping, Sequence
from typing import Any, Literal, NamedTuple

from flint import fmpq, fmpq_mat

from solvers.highs import highs, load

Vector = Mapping[Any, int | fmpq]
Multipliers = dict[int, fmpq]  # by the index of the constraint
_CONSTANT, _STRICT = object(), object()  # the rows that belong to no variable


class Constraint(NamedTuple):
    """`sum(c * x[name] for name, c in terms.items()) + constant`, in relation to zero."""

    terms: Vector
    constant: int | fmpq
    relation: Literal[">=", ">", "=="]


class Optimum(NamedTuple):
    """Floating-point estimates. The value is +inf if unbounded, and -inf if there is no point."""

    value: float
    point: dict[Hashable, float]
    weights: Sequence[float]


def _float(value: int | fmpq) -> float:
    try:
        return float(value)
    except OverflowError:
        return 1e300 if value > 0 else -1e300


def _exact(
    columns: Sequence[Vector], free: Sequence[bool], target: Vector, guess: Sequence[float]
) -> Multipliers | None:
    """The combination of columns that gives the target, on the support of a basic solution."""
    support = [j for j, weight in enumerate(guess) if weight]
    # A column with one entry only absorbs what is left in its row, which keeps the system small.
    slack = {next(iter(columns[j])): j for j in support if len(columns[j]) == 1}
    dense = [j for j in support if len(columns[j]) > 1]
    rows = {row: None for j in dense for row in columns[j] if row not in slack}
    weights: Multipliers = {}
    if rows:
        system = [[*(columns[j].get(row, 0) for j in dense), target.get(row, 0)] for row in rows]
        echelon, rank = fmpq_mat(system).rref()
        for entries in echelon.tolist()[:rank]:
            pivot = next(i for i, entry in enumerate(entries) if entry)
            if pivot == len(dense):
                return None
            weights[dense[pivot]] = entries[-1]
    left = dict(target)
    for j, weight in weights.items():
        for row, entry in columns[j].items():
            left[row] = left.get(row, 0) - weight * entry
    for row, j in slack.items():
        weights[j] = fmpq(left.pop(row, 0)) / columns[j][row]
    if any(left.values()) or any(w < 0 and not free[j] for j, w in weights.items()):
        return None
    return {j: weight for j, weight in weights.items() if weight}


def _dense(columns: Sequence[Vector], rows: Sequence[Hashable]) -> Any:
    import numpy as np

    position = {row: i for i, row in enumerate(rows)}
    matrix = np.zeros((len(rows), len(columns)))
    down = [position[row] for column in columns for row in column]
    across = np.repeat(np.arange(len(columns)), list(map(len, columns)))
    matrix[down, across] = [_float(entry) for column in columns for entry in column.values()]
    return matrix


def _balance(matrix: Any) -> tuple[Any, Any]:
    """Row and column scales. HiGHS takes any entry below 1e-9 for zero."""
    import numpy as np

    present = matrix != 0
    logs = np.log2(np.abs(matrix), where=present, out=np.zeros_like(matrix))
    rows, columns = np.zeros((len(matrix), 1)), np.zeros((1, matrix.shape[1]))
    for _ in range(20 if np.abs(logs).max() > 10 else 0):
        rows = -((logs + columns) * present).sum(1, keepdims=True)
        rows /= np.maximum(present.sum(1, keepdims=True), 1)
        columns = -((logs + rows) * present).sum(0, keepdims=True)
        columns /= np.maximum(present.sum(0, keepdims=True), 1)
    return np.exp2(np.clip(rows, -500, 500)), np.exp2(np.clip(columns, -500, 500))


def _highs(matrix: Any, free: Sequence[bool], costs: Sequence[float], target: Any) -> Any:
    """The program: least costs . y, where matrix y = target and y >= 0 unless it is free."""
    lower, solver = [-math.inf if is_free else 0.0 for is_free in free], highs()
    load(solver, matrix, costs, (lower, [math.inf] * len(free)), (target, target))
    return solver


def _by_highspy(matrix: Any, free: Sequence[bool], target: Any) -> Sequence[float] | None:
    solver = _highs(matrix, free, [float(not is_free) for is_free in free], target)
    solver.run()
    return solver.getSolution().col_value if solver.getModelStatus().name == "kOptimal" else None


def _by_cvxpy(matrix: Any, free: Sequence[bool], target: Any) -> Sequence[float] | None:
    import cvxpy

    weights = cvxpy.Variable(len(free))
    signed = weights[[j for j, is_free in enumerate(free) if not is_free]]
    constraints = [matrix @ weights == target, signed >= 0]
    problem = cvxpy.Problem(cvxpy.Minimize(cvxpy.sum(signed)), constraints)
    try:
        problem.solve(solver=cvxpy.HIGHS)  # the simplex method, because a vertex is needed
    except (cvxpy.SolverError, ValueError):
        return None
    return None if weights.value is None else list(weights.value)


def _column(constraint: Constraint) -> Vector:
    column = dict(constraint.terms)
    if not all(column.values()):
        column = {name: c for name, c in column.items() if c}
    if constraint.constant:
        column[_CONSTANT] = constraint.constant
    if constraint.relation == ">":
        column[_STRICT] = 1
    return column


def contradiction(constraints: Sequence[Constraint], sweep: bool = False) -> Multipliers | None:
    """Multipliers that combine the constraints into 0 > 0 or worse, if any are found.

    By Motzkin's theorem they exist exactly when no point meets the constraints. `sweep` says that
    many such calls follow, so that cvxpy's time to build a model would dominate.
    """
    columns = [_column(each) for each in (*constraints, Constraint({}, 1, ">"))]
    free = [*(c.relation == "==" for c in constraints), False]
    rows = list(dict.fromkeys(itertools.chain(*columns)))
    matrix = _dense(columns, rows)
    row_scales, column_scales = _balance(matrix)
    target = [float(row is _STRICT) for row in rows]  # its scale is of no consequence
    guess = (_by_highspy if sweep else _by_cvxpy)(row_scales * matrix * column_scales, free, target)
    found = None if guess is None else _exact(columns, free, {_STRICT: 1}, guess)
    return None if found is None else {j: w for j, w in found.items() if j < len(constraints)}


class Sweep:
    """Maximises many objectives over closely related polyhedra, each from the last basis.

    The constraints whose indices are in `optional` hold only in the calls that name them.
    Strict constraints are read as weak ones. What HiGHS solves is the dual program.
    """

    def __init__(self, constraints: Sequence[Constraint], optional: Collection[int] = ()) -> None:
        self._constraints = constraints
        self._columns = [c.terms for c in constraints]
        self._free = [c.relation == "==" for c in constraints]
        self._names = list(dict.fromkeys(name for c in constraints for name in c.terms))
        self._solver = _highs(
            _dense(self._columns, self._names),
            self._free,
            [_float(c.constant) for c in constraints],
            [0.0] * len(self._names),
        )
        self._enabled = set(optional)
        self._objective: Vector = {}

    def maximise(self, objective: Vector, enabled: Collection[int] = ()) -> Optimum:
        if objective is not self._objective:
            if not objective.keys() <= set(self._names):
                return Optimum(math.inf, {}, [])
            for row, name in enumerate(self._names):
                value = -_float(objective.get(name, 0))
                self._solver.changeRowBounds(row, value, value)
            self._objective = objective
        for j in sorted(self._enabled.symmetric_difference(enabled)):
            reach = math.inf if j in enabled else 0.0
            self._solver.changeColBounds(j, -reach if self._free[j] else 0.0, reach)
        self._enabled = set(enabled)
        self._solver.run()
        status = self._solver.getModelStatus().name
        if status != "kOptimal":
            return Optimum(-math.inf if status == "kUnbounded" else math.inf, {}, [])
        solution = self._solver.getSolution()
        point = {name: -dual for name, dual in zip(self._names, solution.row_dual, strict=True)}
        return Optimum(self._solver.getObjectiveValue(), point, solution.col_value)

    def bound(self, objective: Vector, optimum: Optimum) -> tuple[fmpq, Multipliers] | None:
        """An exact b, and multipliers that combine the constraints into b - objective >= 0."""
        if not math.isfinite(optimum.value):
            return None
        target = {name: -c for name, c in objective.items()}
        found = _exact(self._columns, self._free, target, optimum.weights)
        if found is None:
            return None
        return sum((w * self._constraints[j].constant for j, w in found.items()), fmpq(0)), found
