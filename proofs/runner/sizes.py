"""The sizes at which a claim is checked, and whether they are all that it speaks of."""

import itertools
from collections.abc import Iterator, Mapping, Sequence
from functools import partial

from proofs.language.clauses import Binding, Clause, clauses
from proofs.language.errors import Undefined, Unknown
from proofs.language.evaluate import Evaluator
from proofs.language.sorts import INT
from proofs.language.terms import FALSE, Term, conjunction, make, number
from proofs.oracle.decide import decide

Point = Mapping[str, int]


def confined_to(statement: Term, points: Sequence[Point]) -> bool:
    """Whether the hypotheses on the sizes allow no others than these. A doubt counts as no."""
    names = {name for point in points for name in point}
    evaluator = Evaluator(
        5000, partial(decide, effort=50_000)
    )  # it must not hold up the first search
    for clause in clauses(statement):
        sizes = {item.name: item.var for item in clause.bindings if item.name in names}
        prefix = [item for item in clause.prefix if _variables(item) <= names]
        if sum(isinstance(item, Binding) for item in prefix) < len(names):
            return False
        elsewhere = conjunction(
            make("not", conjunction(make("eq", sizes[n], number(v)) for n, v in point.items()))
            for point in points
        )
        try:
            if not evaluator.value(Clause((*prefix, elsewhere), FALSE).closed()):
                return False
        except (Undefined, Unknown):
            return False
    return True


def _variables(item: Binding | Term) -> set[str]:
    free = item.var.free | item.domain.free if isinstance(item, Binding) else item.free
    return {name for name, _ in free}


def candidate_sizes(
    statement: Term, certified: list[dict[str, list[int]]]
) -> Iterator[dict[str, int]]:
    """The sizes of the used claims, for the variables of the same name or else the first one."""
    leading = []
    while statement.op in ("all", "implies"):
        binder = statement.args[1]
        if statement.op == "all" and binder.data == INT:
            leading.append(binder.hint)
        statement = binder.args[0] if statement.op == "all" else binder
    values: dict[str, set[int]] = {}
    for sizes in certified:
        for name, listed in sizes.items():
            values.setdefault(name, set()).update(listed)
    shared = {name: values[name] for name in leading if name in values}
    if not shared and values and leading:
        shared = {leading[0]: set().union(*values.values())}
    for row in itertools.product(*map(sorted, shared.values())) if shared else ():
        yield dict(zip(shared, row, strict=True))
