"""A derivation by the kernel's own rules, in place of an inference that took z3's word."""

from collections.abc import Sequence
from contextlib import suppress
from functools import lru_cache
from typing import NamedTuple

from proofs.certifying import cores
from proofs.certifying.branches import Needed, refuted
from proofs.certifying.lemmas import refutation_of
from proofs.kernel import rules
from proofs.kernel.errors import Rejected
from proofs.kernel.rules import Theorem
from proofs.language.errors import SortError
from proofs.language.terms import Term, beta, make
from proofs.language.work import METER, Exhausted
from proofs.oracle import translation

WORK = 10_000_000  # for one formula
_DIRECT = 6  # so few premises are not worth z3's time to thin out
_EFFORT = 400_000


class _Plan(NamedTuple):
    needed: Needed
    refutation: list[list[int]]


def derived(
    goal: Term, premises: Sequence[Theorem], engine: str = "smt", effort: int = _EFFORT
) -> Theorem | None:
    """None if no derivation is found within a budget of its own. z3 only guides the search."""
    plan = _plan(beta(goal), tuple(premise.conclusion for premise in premises), engine, effort)
    if plan is None:
        return None
    (used, lemmas, witnesses), refutation = plan
    assumed = [rules.assume(witness.formula) for witness in witnesses]
    result = rules.tautology(goal, refutation, *(premises[i] for i in used), *lemmas, *assumed)
    for witness in reversed(witnesses):
        result = witness.forgotten(result)
    return result


@lru_cache(maxsize=1 << 10)
def _plan(goal: Term, premises: tuple[Term, ...], engine: str, effort: int) -> _Plan | None:
    outer = METER.spent, METER.limit
    METER.spent, METER.limit = 0, WORK
    try:
        with suppress(Exhausted, Rejected, SortError, ValueError):
            denied = make("not", goal)
            kept = _core([*premises, denied], engine, effort)
            if needed := refuted([denied, *(premises[i] for i in kept)]):
                used = [kept[i - 1] for i in needed.formulas if i]
                formulas = [premises[i] for i in used]
                formulas += [lemma.conclusion for lemma in needed.lemmas]
                formulas += [witness.formula for witness in needed.witnesses]
                return _Plan(needed._replace(formulas=used), refutation_of(goal, formulas))
        return None
    finally:
        METER.spent, METER.limit = outer


def _core(formulas: Sequence[Term], engine: str, effort: int) -> list[int]:
    """The positions of those that z3 needs, besides the last."""
    count = len(formulas) - 1
    if count > _DIRECT:
        lines = translation.script(formulas, arithmetic_only=engine == "nlsat").split("\n")
        asserted = [line.removeprefix("(assert ")[:-1] for line in lines[-count - 1 : -1]]
        given = [*lines[: -count - 1], lines[-1]]
        if (core := cores.asked(given, asserted, engine, effort).core) is not None:
            return core
    return list(range(count))
