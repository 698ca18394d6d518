"""The derived axioms in order, and their derivations as the kernel stores them."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any, NamedTuple

from proofs.authoring.attempt import Run
from proofs.authoring.outline import Proof
from proofs.certifying.writer import Writer
from proofs.kernel import axioms
from proofs.language.terms import beta, name_of
from proofs.tactics.core.automatic import by_linearity
from proofs.tactics.core.goal import Tactic

FORMAT = 1
Outline = Callable[[Proof], None]


class Derived(NamedTuple):
    """It goes by the name of its outline."""

    variables: str
    statement: str
    outline: Outline

    @property
    def name(self) -> str:
        return self.outline.__name__


def derived(variables: str, statement: str) -> Callable[[Outline], Derived]:
    return lambda outline: Derived(variables, " ".join(statement.split()), outline)


def directly(*facts: object) -> Tactic:
    """From the facts as they stand. Unlike `auto`, it picks no axiom."""
    return Tactic("directly", lambda goal: by_linearity(goal, goal.formula, *goal.facts), facts)


def statements(theorems: list[Derived]) -> dict[str, Any]:
    return {each.name: [each.variables, each.statement] for each in theorems}


@contextmanager
def _only(theorems: list[Derived]) -> Iterator[None]:
    """Tactics pick axioms by themselves, and must find none that is yet to be proved."""
    before = dict(axioms.AXIOMS)
    axioms.AXIOMS.clear()
    axioms.AXIOMS.update(statements(theorems) | axioms.BASE)
    axioms.schema.cache_clear()
    try:
        yield
    finally:
        axioms.AXIOMS.clear()
        axioms.AXIOMS.update(before)
        axioms.schema.cache_clear()


def derivation(theorem: Derived, earlier: list[Derived]) -> dict[str, Any]:
    """Its variables stay free, and X and Y unknown sorts. Raises Stuck if a step fails."""
    with _only([theorem]):
        free, formula = axioms.schema(theorem.name, "X", "Y")
    with _only(earlier):
        outline = Proof.of(formula, {name_of(var): var for var in free}, theorem.outline)
        writer = Writer()
        writer.theorem(Run({}, gaps=False).block(outline, beta(formula), ()), theorem.name)
    return {"format": FORMAT, "terms": writer.terms, "inferences": writer.inferences}
