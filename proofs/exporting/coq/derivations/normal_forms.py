"""The rule `normalise`. It follows the recursion of kernel/algebra.py, and proves each step."""

from collections.abc import Callable
from fractions import Fraction
from functools import reduce

from proofs.exporting.coq.derivations.code import Piece
from proofs.exporting.coq.derivations.equalities import Equal, Equalities
from proofs.exporting.coq.derivations.reflection import (
    Read,
    Shape,
    built,
    constant,
    raised,
    rational,
)
from proofs.exporting.coq.derivations.translation import Translation, positive
from proofs.kernel.algebra import (
    exponent,
    expression,
    fingerprint,
    is_arithmetic,
    multiplied_out,
    normal_form,
    polynomial,
)
from proofs.language.terms import ONE, ZERO, Term, make, number, rebuild, shift


class NormalForms(Equalities):
    """Proves that a term equals its `normal_form`, or itself `multiplied_out`."""

    def __init__(self, script: Translation) -> None:
        super().__init__(script)
        self._proved: dict[tuple[Term, Term, int], Equal] = {}
        self._sums: dict[tuple[Term, int], Equal] = {}

    def normal(self, term: Term, depth: int = 0) -> Equal:
        return self._once(self._normal, term, normal_form(term), depth)

    def multiplied(self, term: Term, depth: int) -> Equal:
        return self._once(self._multiplied, term, multiplied_out(term), depth)

    def _once(
        self, prove: Callable[[Term, Term, int], Piece | None], term: Term, goal: Term, depth: int
    ) -> Equal:
        if goal == term:
            return Equal(term)
        key = term, goal, depth if term.reach else 0
        if key not in self._proved:
            self._proved[key] = Equal(goal, prove(*key))
        return self._proved[key]

    def _multiplied(self, term: Term, goal: Term, depth: int) -> Piece | None:
        if not is_arithmetic(term) and term.op not in ("ite", "sum"):
            atom = self.arguments(term, depth)
            if atom.term == goal:
                return atom.proof
        shape = _Unknowns(self, depth)
        return shape.identity(shape.read(term), shape.literal(goal))

    def _normal(self, term: Term, goal: Term, depth: int) -> Piece | None:
        script, args = self.script, term.args
        if term.op == "sum" or (exponent(term) or 0) < 0 or (term.op == "div" and args[0] == ONE):
            return self._multiplied(term, goal, depth)
        if term.op == "div":
            shape, (above, reciprocal) = _Unknowns(self, depth), goal.args
            inverse = shape.identity(shape.inverse(args[1]), shape.literal(reciprocal))
            sides = map(shape.code, (args[0], above))
            return script.apply(
                "@f_equal2 R R R Rmult",
                *(*sides, shape.inverse_code(args[1]), shape.code(reciprocal)),
                *(self.proof(args[0], self.normal(args[0], depth), depth), inverse),
            )
        inner = depth + (term.op == "lambda")
        parts = [
            self.normal(arg, inner) if new == normal_form(arg) else self.multiplied(arg, inner)
            for arg, new in zip(args, goal.args or map(normal_form, args), strict=True)
        ]
        return self.congruence(term, parts, goal, depth).proof

    def arguments(self, term: Term, depth: int) -> Equal:
        parts = [
            (self.multiplied if a.sort.is_number else self.normal)(a, depth) for a in term.args
        ]
        if all(part.term == arg for part, arg in zip(parts, term.args, strict=True)):
            return Equal(term)
        return self.congruence(term, parts, rebuild(term, [part.term for part in parts]), depth)

    def linearity(self, term: Term, depth: int) -> Equal:
        """A sum as a combination of sums of monomials."""
        if (key := (term, depth := depth if term.reach else 0)) in self._sums:
            return self._sums[key]
        script, (domain, summand) = self.script, term.args
        over, body = self.normal(domain, depth), summand.args[0]
        type = script.type(summand.data)
        inner, outer, parts = ZERO, ZERO, script.apply("Zero", type)
        for monomial, coefficient in polynomial(body).items():
            inside = frozenset(p for p in monomial if any(i == 0 for i, _ in p[0].loose))
            outside = frozenset((shift(atom, -1), n) for atom, n in monomial - inside)
            factor, rest = expression({outside: coefficient}), expression({inside: Fraction(1)})
            function = make("lambda", rest, data=summand.data, hint=summand.hint)
            total = make("sum", over.term, function) if inside else make("len", over.term)
            inner = make("add", make("mul", shift(factor, 1), rest), inner)
            outer = make("add", make("mul", factor, total), outer)
            codes = script.value(factor, depth), script.value(function, depth)
            parts = script.apply("Part", type, *codes, parts)
        shape = _Unknowns(self, depth + 1)
        at_each = shape.identity(shape.read(body), shape.literal(inner))
        proof = script.apply(
            "linearity",
            *(type, *(script.value(each, depth) for each in (domain, over.term, summand)), parts),
            self.proof(domain, over, depth),
            script.function(script.bound(depth, summand.data), at_each),
        )
        return self._sums.setdefault(key, Equal(outer, proof))


class _Unknowns(Shape):
    """Reads a term as `polynomial` does. Each leaf comes with an equation for its normal form."""

    def __init__(self, forms: NormalForms, depth: int) -> None:
        super().__init__(forms.script, depth)
        self.forms = forms

    def literal(self, term: Term) -> Read:
        """A term whose atoms are normal. To normalise these again might change them."""
        args = term.args
        match term.op:
            case "number":
                return constant(term.data)
            case "add":
                return built("Add", "Rplus", *map(self.literal, args))
            case "mul":
                return built("Mul", "Rmult", *map(self.literal, args))
            case "div":
                return built("Mul", "Rmult", constant(1), self.atom(self.inverse_code(args[1])))
            case "ite":
                return built("Ite", "@ite R", self.test(args[0]), *map(self.literal, args[1:]))
        return self.atom(self.code(term))

    def leaf(self, term: Term) -> Read:
        forms, code, args = self.forms, self.code(term), term.args
        if term.op == "ite":
            condition = forms.normal(args[0], self.depth)
            found = built("Ite", "@ite R", self.test(condition.term), *map(self.read, args[1:]))
            parts = [condition, *map(Equal, args[1:])]
            equal = forms.congruence(
                term, parts, rebuild(term, [p.term for p in parts]), self.depth
            )
            return found if equal.proof is None else self.atom(code, found, equal.proof)
        if term.op == "sum":
            if multiplied_out(term) == term:
                return self.atom(code)
            equal = forms.linearity(term, self.depth)
        else:
            equal = forms.arguments(term, self.depth)
        again = term.op != "sum" and is_arithmetic(equal.term)
        found = (self.read if again else self.literal)(equal.term)
        return found if equal.proof is None else self.atom(code, found, equal.proof)

    def inverse(self, term: Term) -> Read:
        if term.op in ("number", "mul") and (found := self._factored(term, self.inverse)):
            return found
        script, code, args = self.script, self.inverse_code(term), term.args
        if term.op == "div":
            proof = script.apply("inverse_quotient", *map(self.code, args))
            product = built("Mul", "Rmult", self.inverse(args[0]), self.read(args[1]))
            return self.atom(code, product, proof)
        if (power := exponent(term) or 0) > 0:
            proof = script.apply("inverse_power", self.code(args[0]), positive(power))
            return self.atom(code, raised(self.inverse(args[0]), power), proof)
        value, goal = polynomial(term), multiplied_out(term)
        if len(value) == 1:
            ((monomial, coefficient),) = value.items()
            factors = [number(coefficient)] * (coefficient != 1 or not monomial)
            factors += sorted((a for a, n in monomial for _ in range(n)), key=fingerprint)
            goal = reduce(lambda left, right: make("mul", left, right), factors)
        found = (
            self._literal_inverse(goal) if len(value) == 1 else self.atom(self.inverse_code(goal))
        )
        if goal == term:
            return found
        shape = _Unknowns(self.forms, self.depth)
        same = shape.identity(shape.read(term), shape.literal(goal))
        proof = script.apply("@f_equal R R Rinv", self.code(term), self.code(goal), same)
        return self.atom(code, found, proof)

    def _literal_inverse(self, term: Term) -> Read:
        return self._factored(term, self._literal_inverse) or self.atom(self.inverse_code(term))

    def _factored(self, term: Term, inverse: Callable[[Term], Read]) -> Read | None:
        code = self.inverse_code(term)
        if term.op == "mul":
            proof = self.script.apply("inverse_product", *map(self.code, term.args))
            return self.atom(code, built("Mul", "Rmult", *map(inverse, term.args)), proof)
        if term.op == "number" and term.data:
            quotient = built("Over", "Rdiv", constant(1), rational(term.data))
            return self.atom(code, quotient, self.script.apply("inverse_number", self.code(term)))
        return None
