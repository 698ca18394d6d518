"""A row or column that sums up the others, and so is no data."""

import math
import re
from collections import Counter
from collections.abc import Callable, Iterable, Sequence

_TOTAL = re.compile(r"(grand |sub-?)?totals?|sum|summe|gesamt|somme|suma|totale|totaal|合計|итого")
_PERHAPS = re.compile(rf"({_TOTAL.pattern}|all|overall|margins?|mean|average|avg|σ|∑)\b")
ADVICE = (
    "this {} looks like a total of the others: delete it. "
    "If it is none, see that it is neither last nor named like one"
)


def find_total(
    labels: Sequence[str], across: Callable[[], Iterable[Sequence[float]]], least: int = 3
) -> int | None:
    """The line that is called a total, or that is called All or the like and adds up, or that
    comes last and is the sum of `least` or more lines.

    `across` gives the numbers, each list with one for every line.
    """
    counts = Counter(labels)  # a name that recurs is a category
    names = {i: x.lower().strip(":* ") for i, x in enumerate(labels) if counts[x] == 1}
    named = [i for i, name in names.items() if _PERHAPS.match(name)]
    for index in named[-10:]:
        if _TOTAL.fullmatch(names[index]):
            return index
        others = len(labels) - len(named)
        for divisor in (1, others) if others > 1 else ():
            if _adds_up(across(), index, named, divisor, 0.01):  # it may be shown rounded
                return index
    last = len(labels) - 1
    return last if last >= least and _adds_up(across(), last, [last], 1, 1e-9) else None


def _adds_up(
    lists: Iterable[Sequence[float]], index: int, apart: list[int], divisor: int, tolerance: float
) -> bool:
    telling = 0
    for values in lists:
        rest = math.fsum(values) - math.fsum(values[i] for i in apart)
        if not math.isclose(values[index], rest / divisor, rel_tol=tolerance, abs_tol=1e-12):
            return False
        telling += bool(values[index])
    return telling > 1
