"""Piecewise-linear statements, by cases and linear programs, with a small nonlinear remainder."""

from proofs.certifying.draft import Draft
from proofs.certifying.errors import NotCertified
from proofs.certifying.tableau import close_apart
from proofs.finite.consequences import (
    cancel_factors,
    instantiate_at_ends,
    is_linear,
    is_piecewise_linear,
)
from proofs.finite.multipliers import Contradictions, orientation
from proofs.finite.projection import Plans, close_by_projection, raised_maxima, refutes
from proofs.kernel.refutation_facts import atoms_in
from proofs.language import symbolic as sym
from proofs.language.symbolic import LT, NE, Compare, Junction

MAX_REMAINDER = 4  # a case is taken whole if it has no more unknowns than this


def by_linear_programs(draft: Draft) -> None:
    Cases(Contradictions())(draft)


def _characterise(draft: Draft) -> None:
    for atom in atoms_in(*draft.plain_facts().values()):
        if not atom.args or atom in draft.spent or not is_piecewise_linear(atom):
            continue
        if draft.apply(["characterise", str(atom)], [atom]) and atom.kind == "max":
            last = len(draft.branch.facts) - 1
            if isinstance(draft.branch.facts[last], Junction):
                draft.maxima[atom] = last


class Cases:
    def __init__(self, contradictions: Contradictions) -> None:
        self._contradictions = contradictions
        self._plans: Plans = {}

    def __call__(self, draft: Draft) -> None:
        instantiate_at_ends(draft)
        cancel_factors(draft)
        _characterise(draft)
        self._contradictions.close(draft)
        if draft.closed:
            return
        comparisons = draft.facts(Compare)
        # That a maximum is attained is seldom needed, so those cases come last.
        cases = [i for i in draft.facts(Junction) if i not in draft.maxima.values()]
        unequal = [i for i, fact in comparisons.items() if fact.signs == NE]
        if cases:
            draft.split(cases[0], self)
        elif unequal:
            poly = comparisons[unequal[0]].poly
            draft.spent.add(unequal[0])
            draft.exclude(poly, LT, self)
            draft.exclude(poly, sym.GT, self)
        elif nonlinear := [i for i, fact in comparisons.items() if not is_linear(fact.poly)]:
            if not (close_by_projection(draft, nonlinear, self._plans) or _close_whole(draft)):
                raise NotCertified("no bounds from linear programs settle the nonlinear part")
        else:
            self._attain(draft)

    def _attain(self, draft: Draft) -> None:
        waiting = {atom: i for atom, i in draft.maxima.items() if i not in draft.spent}
        if not waiting:
            raise NotCertified("a linear program has a solution where the conclusion fails")
        # The first fact to need a maximum to be large is the likeliest to be refuted by its value.
        sides = (fact.poly * orientation(fact) for fact in draft.facts(Compare).values())
        wanted = (atom for side in sides for atom in raised_maxima(side) if atom in waiting)
        draft.split(waiting[next(wanted, next(iter(waiting)))], self)


def _close_whole(draft: Draft) -> bool:
    facts = draft.facts(Compare)
    if len(sym.unknowns_of(*facts.values())) > MAX_REMAINDER:
        return False
    return refutes(sym.both(*facts.values())) and close_apart(draft, list(facts))
