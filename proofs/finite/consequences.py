"""Steps that never branch: instances at the ends of an interval, cancelling, elimination."""

from collections.abc import Iterator
from functools import lru_cache

from flint import fmpq

from proofs.certifying.draft import Draft, written
from proofs.language import symbolic as sym
from proofs.language.symbolic import EQ, Compare, Junction, Number, Quantified


def _ends(fact: Quantified) -> Iterator[Number]:
    """The values of the one bound unknown at which a guard such as t <= epsilon is tight."""
    (atom,) = fact.bound
    guards = fact.body.parts if isinstance(fact.body, Junction) and not fact.body.is_and else ()
    for guard in guards:
        if isinstance(guard, Compare) and (c := guard.poly.terms.get((atom,))):
            end = sym.lift(atom) - guard.poly * (1 / fmpq(c))
            if atom not in sym.unknowns_of(end):
                yield end


def instantiate_at_ends(draft: Draft) -> None:
    """Use each hypothesis on all t in an interval at its ends, and between them if one is open."""
    for index, fact in draft.facts(Quantified).items():
        if len(fact.bound) == 1:
            ends = list(dict.fromkeys(_ends(fact)))
            steps = [["instantiate", index, [written(end)]] for end in ends]
            results = [draft.derive(step) for step in steps]
            if len(ends) > 1 and results[1] is True:
                middle = (ends[0] + ends[1]) * fmpq(1, 2)
                steps.append(["instantiate", index, [written(middle)]])
                results.append(draft.derive(steps[-1]))
            for step, result in zip(steps, results, strict=True):
                if result is not None and result is not True:
                    draft.record(step, result, [index])


def cancel_factors(draft: Draft) -> None:
    """Divide each comparison by a positive unknown that all its terms share."""
    for index, fact in draft.facts(Compare).items():
        terms = fact.poly.terms
        if () not in terms and any(len(monomial) > 1 for monomial in terms):
            for atom in next(iter(terms)):
                shared = all(atom in monomial for monomial in terms)
                if shared and draft.apply(["cancel", index, written(sym.lift(atom))], [index]):
                    break


def is_linear(value: Number) -> bool:
    """Whether it is affine in unknowns, and in maxima and choices between such values."""
    return all(len(m) <= 1 and all(map(is_piecewise_linear, m)) for m in sym.terms_of(value))


@lru_cache(maxsize=4096)
def is_piecewise_linear(atom: sym.Atom) -> bool:
    if atom.kind == "ite":
        return _linear_formula(atom.args[0]) and all(map(is_linear, atom.args[1:]))
    return not atom.args or (atom.kind == "max" and all(map(is_linear, atom.args)))


def _linear_formula(formula: sym.Truth) -> bool:
    if isinstance(formula, Junction):
        return all(map(_linear_formula, formula.parts))
    return isinstance(formula, Compare) and is_linear(formula.poly)


def eliminate_equations(draft: Draft) -> bool:
    """Solve the linear equations and substitute into the other facts. False if there are none."""
    known = {
        index: fact
        for index, fact in draft.facts(Compare).items()
        if all(len(m) <= 1 for m in fact.poly.terms) and draft.branch.signs(fact.poly) == EQ
    }
    atoms = sym.unknowns_of(*known.values())
    facts = draft.facts(object).items()
    others = [i for i, fact in facts if i not in known and atoms & sym.unknowns_of(fact)]
    equations = list({fact.poly: index for index, fact in known.items()}.values())
    return bool(known) and draft.apply(["eliminate", equations, others], [*known, *others])
