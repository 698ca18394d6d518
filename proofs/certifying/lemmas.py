"""The theorems that join a propositional refutation, each from the kernel's own rules."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from proofs.certifying.shapes import shape, with_parameters
from proofs.kernel import rules
from proofs.kernel.algebra import fingerprint
from proofs.kernel.meanings import has_meaning
from proofs.kernel.propositions import Clauses
from proofs.kernel.rules import Theorem
from proofs.language.domains import spelled_out
from proofs.language.sorts import REAL
from proofs.language.terms import Term, abstract, beta, fresh, instantiate, make, variable
from proofs.language.work import METER
from solvers.sat import Learned, Search


def refutation_of(goal: Term, formulas: Sequence[Term]) -> list[list[int]]:
    """The clauses that `rules.tautology` needs, if the goal follows propositionally."""
    encoded, search = Clauses(), Search(METER.spend)
    units = [[encoded.literal(formula)] for formula in (*formulas, make("not", goal))]
    for clause in encoded.clauses + units:
        search.add(clause)
    return [label.literals for label in search.refutation() or () if isinstance(label, Learned)]


def by_logic(goal: Term, *premises: Theorem) -> Theorem:
    refutation = refutation_of(goal, [premise.conclusion for premise in premises])
    return rules.tautology(goal, refutation, *premises)


@lru_cache(maxsize=1 << 12)
def definition(term: Term) -> Theorem | None:
    if term.op == "in":
        return None if spelled_out(term) is None else rules.spell_out(term)
    return rules.characterise(term) if has_meaning(term) else None


def trichotomy(equation: Term) -> Theorem:
    """(l - r)**2 > 0, against the product of l - r >= 0 and l - r <= 0."""
    given = make("not", equation), make("ge", *equation.args), make("le", *equation.args)
    return rules.arithmetic([[[1, 0, 0], [-1, 1, 2]]], *given)


def _hole(left: Term, right: Term) -> Term:
    return fresh("x", REAL if REAL in (left.sort, right.sort) else left.sort)


def congruence(left: Term, right: Term) -> Theorem:
    """Two terms of one shape are equal if their parameters are."""
    pairs = list(zip(shape(left).parameters, shape(right).parameters, strict=True))
    result, done = rules.unfold(left), list[tuple[Term, Term]]()
    for pair in dict.fromkeys(pair for pair in pairs if pair[0] != pair[1]):
        hole = _hole(*pair)
        supply = (hole if each == pair else each[each in done] for each in pairs)
        context = make("eq", left, with_parameters(left, lambda _: next(supply)))  # noqa: B023
        result = rules.rewrite(rules.assume(make("eq", *pair)), abstract(hole, context), result)
        done.append(pair)
    for pair in done:
        result = rules.discharge(make("eq", *pair), result)
    return result


def chain(wanted: Term, links: Sequence[Term]) -> Theorem:
    """An equation follows from those that lead from its left side to its right."""
    start = wanted.args[0]
    result, hole = rules.unfold(start), _hole(start, start)
    for link in links:
        result = rules.rewrite(rules.assume(link), abstract(hole, make("eq", start, hole)), result)
    for link in links:
        result = rules.discharge(link, result)
    return result


def instance(quantified: Term, value: Term) -> Theorem:
    if quantified.op == "any":
        return rules.exhibit(quantified, value)
    return rules.discharge(quantified, rules.specialise(rules.assume(quantified), value))


class Witness(NamedTuple):
    """A new variable that shows an `any` to be true, or an `all` to be false, if anything does."""

    quantified: Term
    var: Term

    @property
    def formula(self) -> Term:
        inside, holds = self._parts()
        if self.quantified.op == "any":
            return make("implies", self.quantified, make("and", inside, holds))
        return make("or", self.quantified, make("and", inside, make("not", holds)))

    def _parts(self) -> tuple[Term, Term]:
        domain, body = self.quantified.args
        return make("in", self.var, domain), beta(instantiate(body, self.var))

    def forgotten(self, result: Theorem) -> Theorem:
        """The same conclusion, without the hypothesis `formula`."""
        goal, (inside, holds) = result.conclusion, self._parts()
        given, domain = rules.discharge(self.formula, result), self.quantified.args[0]
        if self.quantified.op == "any":
            each = by_logic(make("implies", holds, goal), given, rules.assume(inside))
            enough = rules.choose(rules.assume(case := self.quantified), goal)
            shown = rules.modus_ponens(enough, rules.generalise(self.var, domain, each))
        else:
            denied = rules.assume(case := make("not", goal))
            each = by_logic(holds, given, denied, rules.assume(inside))
            shown = rules.generalise(self.var, domain, each)
        return by_logic(goal, given, rules.discharge(case, shown))


def witness_of(quantified: Term) -> Witness:
    """Its variable is named after the formula, so it cannot occur there or serve another."""
    return Witness(
        quantified, variable(f"w#s{fingerprint(quantified)[:10]}", quantified.args[1].data)
    )
