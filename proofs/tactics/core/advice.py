"""What to tell an author when `auto` fails."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from proofs.kernel.rules import Theorem
from proofs.tactics.core.goal import Goal
from proofs.tactics.core.logic import called_in, ground_terms

_TACTICS = {
    "sum": "termwise() compares sums term by term",
    "max": "extremum() uses that a finite max is attained",
    "min": "extremum() uses that a finite min is attained",
    "inf": 'p.axiom("infimum", ...) bounds an inf',
    "sup": 'p.axiom("supremum", ...) bounds a sup',
    "exp": "tangent_lines() and derivative() know more of exp and log",
    "log": "tangent_lines() and derivative() know more of exp and log",
    "factorial": "identity() cancels factorials and binomial coefficients",
    "binomial": "identity() cancels factorials and binomial coefficients",
    "len": "venn() counts by Venn regions",
}


def advice(goal: Goal, facts: Sequence[Theorem], nonlinear: bool) -> str:
    general = sum(fact.conclusion.op == "all" for fact in facts)
    tried = "z3 does not derive it from the facts"
    tried += f", with the instances that match of {general} general ones" if general else ""
    hints = dict.fromkeys(_hints(goal, bool(general), nonlinear))
    return f"{tried}. If it is true: {'; '.join(hints)}"


def _hints(goal: Goal, general: bool, nonlinear: bool) -> Iterator[str]:
    if folded := sorted(definition.name for definition in called_in(goal.formula)):
        yield f"pass {' or '.join(folded)} to unfold it"
    if goal.formula.op == "any":
        yield 'example("TERM") names the element'
    for term in ground_terms(goal.formula):
        yield from [_TACTICS[term.op]] if term.op in _TACTICS else ()
    if nonlinear:
        yield "sum_of_squares() proves polynomial inequalities"
    yield "pick an instance with .at(...)" if general else "pass the fact that it rests on"
