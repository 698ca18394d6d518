"""Chooses the instances of a general fact that speak of the terms in a goal."""

from __future__ import annotations

import itertools
from collections.abc import Iterator, Mapping, Sequence

from proofs.kernel import algebra
from proofs.language.parser import Scope
from proofs.language.sorts import Sort
from proofs.language.terms import Term, beta, fresh, instantiate, make, name_of, substitute
from proofs.tactics.core.logic import ground_terms

MAX_INSTANCES = 16
_TRIGGERS = {"apply", "call", "sum", "max", "min", "sup", "inf", "len", "factorial", "binomial"}
_TRIGGERS |= {"exp", "log", "sqrt", "erf", "floor", "ceil", "rank", "prod", "gcd", "sin", "cos"}

Values = Mapping[Term, Term]


def simplified(term: Term) -> Term:
    return algebra.multiplied_out(term)


def difference(left: Term, right: Term) -> int | None:
    """`left - right`, if that is an integer constant."""
    gap = simplified(make("sub", left, right))
    return int(gap.data) if gap.op == "number" and gap.data.denominator == 1 else None


def namesake(scope: Scope, name: str, sort: Sort) -> Term | None:
    """The variable or abbreviation of this name, if there is one and it has the sort."""
    found = scope.get(name)
    return found if isinstance(found, Term) and found.sort.fits(sort) else None


class Pattern:
    """The leading variables of a fact, and the subterms by which to recognise an instance."""

    def __init__(self, formula: Term) -> None:
        self.variables: list[Term] = []
        self._guards: list[Term] = []
        parts = []
        while formula.op in ("all", "implies"):
            if formula.op == "implies":
                parts.append(formula.args[0])
                formula = formula.args[1]
            else:
                var = fresh(formula.args[1].hint, formula.args[1].data)
                self.variables.append(var)
                self._guards.append(make("in", var, formula.args[0]))
                formula = instantiate(formula.args[1], var)
        self.conclusion = formula
        self._triggers = [
            term
            for term in ground_terms(formula, *parts)
            if (term.op in _TRIGGERS or (term.op == "pow" and not algebra.is_arithmetic(term)))
            and term.sort.kind not in ("function", "domain")
            and self._open(term, {})
        ]

    def _open(self, term: Term, values: Values) -> list[Term]:
        return [var for var in self.variables if var.data in term.free and var not in values]

    def concluding(self, wanted: Term) -> list[Term | None] | None:
        """The terms at which the conclusion is `wanted`. None stands for a variable it lacks."""
        values = self._match(self.conclusion, wanted, {})
        if values is None or beta(substitute(self.conclusion, values)) != wanted:
            return None
        return [values.get(var) for var in self.variables]

    def instances(self, terms: Sequence[Term], scope: Scope) -> list[tuple[Term, ...]]:
        by_op: dict[str, list[Term]] = {}
        for term in terms:
            by_op.setdefault(term.op, []).append(term)
        found = (tuple(v[var] for var in self.variables) for v in self._extend({}, by_op, scope))
        return list(dict.fromkeys(itertools.islice(found, 8 * MAX_INSTANCES)))[:MAX_INSTANCES]

    def _extend(
        self, values: Values, terms: Mapping[str, list[Term]], scope: Scope
    ) -> Iterator[Values]:
        missing = [var for var in self.variables if var not in values]
        if not missing:
            yield values
            return
        # The triggers that settle the most variables go first; a domain is the last resort.
        counts = sorted({len(self._open(t, values)) for t in self._triggers} - {0}, reverse=True)
        tiers = [[t for t in self._triggers if len(self._open(t, values)) == n] for n in counts]
        settled = [g for g in self._guards if g.args[0] in values and self._open(g, values)]
        for tier in [*tiers, settled, None, [g for g in self._guards if g.args[0] not in values]]:
            if tier is None:
                named = namesake(scope, name_of(missing[0]), missing[0].sort)
                matches = [{**values, missing[0]: named}] if named else []
            else:
                pairs = ((trigger, term) for trigger in tier for term in terms.get(trigger.op, []))
                matches = [m for pair in pairs if (m := self._match(*pair, dict(values)))]
            if matches:
                for match in {tuple(m.items()): m for m in matches}.values():
                    yield from self._extend(match, terms, scope)
                return

    def _match(
        self, pattern: Term, term: Term, values: dict[Term, Term]
    ) -> dict[Term, Term] | None:
        unknown = self._open(pattern, values)
        closed = not (pattern.loose or term.loose)
        if not unknown:
            known = beta(substitute(pattern, values))
            numbers = closed and known.sort.is_number and term.sort.is_number
            return values if known == term or (numbers and difference(known, term) == 0) else None
        if pattern.op == "var":
            return {**values, pattern: term} if closed and term.sort.fits(pattern.sort) else None
        if (pattern.op, pattern.data, len(pattern.args)) == (term.op, term.data, len(term.args)):
            result: dict[Term, Term] | None = values
            for pair in zip(pattern.args, term.args, strict=True):
                result = None if result is None else self._match(*pair, result)
            if result is not None:
                return result
        if closed and len(unknown) == 1 and algebra.is_arithmetic(pattern) and term.sort.is_number:
            return self._solve(substitute(pattern, values), term, unknown[0], values)
        return None

    def _solve(
        self, pattern: Term, term: Term, var: Term, values: Values
    ) -> dict[Term, Term] | None:
        """Match `i + 1` or `-x` by solving for the variable."""
        for sign in ("sub", "add") if var.sort.is_number else ():
            rest = simplified(beta(make(sign, pattern, var)))
            if var.data not in rest.free:
                value = simplified(make("sub", *((term, rest) if sign == "sub" else (rest, term))))
                return {**values, var: value} if value.sort.fits(var.sort) else None
        return None
