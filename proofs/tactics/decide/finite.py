"""Goals whose variables range over small sets: evaluate them there, or take each value in turn."""

from functools import partial

from proofs.kernel import rules
from proofs.kernel.rules import Theorem
from proofs.language.clauses import Binding, Clause
from proofs.language.terms import TRUE, Term, make
from proofs.tactics.core import automatic
from proofs.tactics.core.goal import Goal, Stuck
from proofs.tactics.core.logic import after_rewriting, conjuncts, ground_terms, in_context
from proofs.tactics.decide.samples import assumptions
from proofs.tactics.decide.solver import Solver, cases

_MAX_ENTRIES = 32


def finite_context(goal: Goal) -> list[Binding | Term] | None:
    """The finite domains of its variables, and the hypotheses on them, if it has no others."""
    context, bound = list[Binding | Term](), TRUE.free
    for formula in assumptions(goal):
        var, domain = formula.args if formula.op == "in" else (formula, formula)
        if formula.free <= bound:
            context += [formula] * bool(formula.free)
        elif var.op == "var" and domain.sort.kind == "set" and domain.free <= bound:
            context.append(Binding(var, domain))
            bound |= var.free
    return context if goal.formula.free and goal.formula.free <= bound else None


def by_evaluation(goal: Goal, _: Solver) -> Theorem:
    context = tuple(finite_context(goal) or ())
    return in_context(rules.compute(Clause(context, goal.formula).closed()), context, rules.assume)


def first_entry(goal: Goal) -> Term | None:
    """Of a list, as in `[3, 5][y]`."""
    entries = (term for term in ground_terms(goal.formula) if term.op == "item")
    return next((term for term in entries if len(term.args) <= _MAX_ENTRIES + 1), None)


def by_entry(goal: Goal, solver: Solver) -> Theorem:
    """A case for each index."""
    if (entry := first_entry(goal)) is None:
        raise Stuck(goal, "it has no entry of a list")
    laws = {law.conclusion.args[0]: law for law in conjuncts(rules.characterise(entry))}

    def branch(case: Term, inner: Goal) -> Theorem:
        return after_rewriting(inner, rules.modus_ponens(laws[case], rules.assume(case)), solver)

    first, *others = laws
    some = automatic.prove(goal.to(make("or", first, *others) if others else first))
    return cases(goal, [(case, partial(branch, case)) for case in laws], some)
