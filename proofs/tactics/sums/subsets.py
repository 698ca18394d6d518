"""Rewriting sums over the subsets of a set."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from proofs.kernel import rules
from proofs.kernel.rules import Theorem
from proofs.language.sorts import INT, SET
from proofs.language.terms import Term, abstract, instantiate, make
from proofs.tactics.core import automatic
from proofs.tactics.core.goal import Goal, Stuck, Tactic, tactic
from proofs.tactics.core.logic import after_rewriting, introduce, replaced
from proofs.tactics.sums.comparison import compare, sums_in

# An equation for a sum over the subsets of a set, or None to leave that sum alone.
Rewrite = Callable[[Goal, Term, Term], Theorem | None]


def _tactic(
    method: str, needs: str, rewrite: Rewrite, facts: tuple[Any, ...], then: Tactic | None
) -> Tactic:
    def prove(goal: Goal) -> Theorem:
        sums = [total.args for total in sums_in(goal.formula) if total.args[0].op == "subsets"]
        found = [rewrite(goal, domain.args[0], summand) for domain, summand in sums]
        equations = [equation for equation in found if equation]
        if not equations:
            raise Stuck(goal, f"it has no sum over subsets to {method}: that needs one {needs}")

        def rest(inner: Goal, done: int = 0) -> Theorem:
            if done == len(equations):
                return (then or compare)(inner)
            return after_rewriting(inner, equations[done], lambda g: rest(g, done + 1))

        return rest(goal)

    return Tactic(method, lambda goal: introduce(goal, prove), facts, then)


def _if_provable(goal: Goal, axiom: Theorem) -> Theorem | None:
    condition = automatic.attempt(goal.to(axiom.conclusion.args[0]))
    return condition and rules.modus_ponens(axiom, condition)


@tactic
def split_subsets(part: str, *facts: Any, then: Tactic | None = None) -> Tactic:
    """Write each subset of a larger set as `I | J`, with I inside `part` and J outside it.

    >>> split_subsets("C").try_on(
    ...     "all(sum(len(R & C) for R in subsets(T)) >= 0 for T in subsets(9) for C in subsets(T))"
    ... )
    closed
    """

    def rewrite(goal: Goal, whole: Term, summand: Term) -> Theorem | None:
        inside = goal.read(part, SET)
        if whole == inside or (whole.op == "minus" and whole.args[1] == inside):
            return None
        return _if_provable(goal, rules.axiom("subsets_split", whole, inside, summand))

    return _tactic(
        "split", f"over a larger set that is shown to contain {part}", rewrite, facts, then
    )


@tactic
def remove_element(element: str, *facts: Any, then: Tactic | None = None) -> Tactic:
    """Pair each subset that lacks `element` with the one that has it.

    >>> remove_element("1").try_on(
    ...     "all(sum((-1)**len(R) for R in subsets(n)) == 0 for n in naturals if n >= 1)"
    ... )
    closed
    """

    def rewrite(goal: Goal, whole: Term, summand: Term) -> Theorem | None:
        point = goal.read(element, INT)
        return _if_provable(goal, rules.axiom("subsets_remove", whole, point, summand))

    return _tactic("pair off", f"over a set that is shown to hold {element}", rewrite, facts, then)


@tactic
def count_by_size(*facts: Any, then: Tactic | None = None) -> Tactic:
    """Group the subsets by size, in each sum whose terms depend on nothing else.

    >>> count_by_size().try_on(
    ...     "all(sum(len(R) for R in subsets(n)) "
    ...     "== sum(binomial(n, i) * i for i in range(n + 1)) for n in naturals)"
    ... )
    closed
    """

    def rewrite(goal: Goal, whole: Term, summand: Term) -> Theorem | None:
        subset, size = goal.fresh("R", SET), goal.fresh("i", INT)
        body = replaced(instantiate(summand, subset), make("len", subset), size)
        if subset.data in body.free:
            return None
        return rules.axiom("subsets_by_size", whole, abstract(size, body))

    return _tactic("count by size", "whose terms depend only on the size", rewrite, facts, then)
