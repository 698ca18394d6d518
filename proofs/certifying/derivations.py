"""A derivation by the kernel's own rules, in place of an inference that took z3's word."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import lru_cache
from typing import NamedTuple

from proofs.certifying import cores
from proofs.certifying.branches import Needed, refuted
from proofs.certifying.lemmas import refutation_of
from proofs.kernel import rules
from proofs.kernel.comparisons import polynomial
from proofs.kernel.errors import Rejected
from proofs.kernel.rules import Theorem
from proofs.language.errors import SortError
from proofs.language.symbolic import terms_of
from proofs.language.terms import Term, beta, make, subterms
from proofs.language.work import METER, Exhausted
from proofs.oracle import solver, translation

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


solver.memories.append(_plan)


def _core(formulas: Sequence[Term], engine: str, effort: int) -> list[int]:
    """The positions of those that z3 needs, besides the last."""
    every = list(range(len(formulas) - 1))
    if len(every) <= _DIRECT:
        return every
    lines = translation.script(formulas, arithmetic_only=engine == "nlsat").split("\n")
    given, asserted = [*lines[: -len(formulas)], lines[-1]], lines[-len(formulas) : -1]

    def attempts() -> Iterator[tuple[str, list[int]]]:
        yield engine, every
        # Keeping track of the premises can cost an engine the answer that it had found.
        yield "smt", [i for i in every if _is_linear(formulas[i])]
        yield from [("smt", every)] * (engine != "smt")

    for each, chosen in attempts():
        texts = [asserted[i].removeprefix("(assert ")[:-1] for i in chosen]
        if (core := cores.asked(given, texts, each, min(effort, _EFFORT)).core) is not None:
            return [chosen[i] for i in core]
    return every


def _is_linear(formula: Term) -> bool:
    numbers = (part for part in subterms(formula) if part.sort.is_number and not part.loose)
    return all(len(monomial) <= 1 for part in numbers for monomial in terms_of(polynomial(part)))
