"""A row or column that sums up the others, and so is no data."""

import math
import re
import statistics
from collections import Counter
from collections.abc import Callable, Collection, Iterable, Sequence

_TOTAL = re.compile(r"(grand |sub-?)?totals?|sum|summe|gesamt|somme|suma|totale|totaal|合計|итого")
_PERHAPS = re.compile(rf"\b({_TOTAL.pattern}|all|overall|margins?|mean|average|avg|σ|∑)\b")
_OTHERS = re.compile(r"(min|max)(imum)?|median|std|count")
_Summary = Callable[[list[float]], float]
_SUMMARIES: tuple[_Summary, ...] = (math.fsum, statistics.fmean, min, max, statistics.median)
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
    named = [i for i, name in names.items() if _PERHAPS.search(name) or _OTHERS.fullmatch(name)]
    for index in named[-10:]:
        if _TOTAL.fullmatch(names[index]):
            return index
        for summary in _SUMMARIES if len(labels) > len(named) + 1 else ():
            if _sums_up(across(), index, named, summary, rounded=True):
                return index
    last = len(labels) - 1
    return last if last >= least and _sums_up(across(), last, [last], math.fsum) else None


def _sums_up(
    lists: Iterable[Sequence[float]],
    index: int,
    apart: Collection[int],
    summary: _Summary,
    rounded: bool = False,
) -> bool:
    telling, apart = 0, set(apart)
    for values in lists:
        shown, exact = values[index], summary([x for i, x in enumerate(values) if i not in apart])
        places = len(repr(shown).partition(".")[2].rstrip("0"))
        close = math.isclose(shown, exact, rel_tol=0.01 if rounded else 1e-9, abs_tol=1e-12)
        if not (close or (rounded and places and abs(shown - exact) <= 0.5001 / 10**places)):
            return False
        telling += bool(shown)
    return telling > 1
