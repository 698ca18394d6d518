"""The one door to HiGHS. It runs the simplex method without presolve, so that a basis is kept."""

from collections.abc import Sequence
from typing import Any

Bounds = tuple[Sequence[float], Sequence[float]]  # the lower ones, and the upper ones


def highs(**options: int) -> Any:
    import highspy

    solver = highspy.Highs()
    usual = {"output_flag": False, "presolve": "off", "solver": "simplex"}
    for option, value in (usual | options).items():
        solver.setOptionValue(option, value)
    return solver


def load(solver: Any, matrix: Any, costs: Sequence[float], unknowns: Bounds, rows: Bounds) -> bool:
    """Give it the program: least costs . x, with bounds on x and on matrix x. False if refused."""
    import highspy
    import numpy as np

    program: Any = highspy.HighsLp()
    program.num_row_, program.num_col_ = matrix.shape
    program.col_cost_ = costs
    program.col_lower_, program.col_upper_ = unknowns
    program.row_lower_, program.row_upper_ = rows
    across, down = np.nonzero(matrix.T)
    program.a_matrix_.start_ = np.searchsorted(across, np.arange(len(costs) + 1))
    program.a_matrix_.index_, program.a_matrix_.value_ = down, matrix[down, across]
    return bool(solver.passModel(program).name != "kError")
