"""Checks that a statement of fixed size is defined and true, by refuting the opposite.

The evaluator expands the statement into a formula about polynomials. A certificate is
`{"format": 1, "steps": [[rule, argument, ...], ...]}`. Each step adds a fact that follows from the
earlier ones, and the last must leave a contradiction. docs/finite-checks.md lists the rules.
"""

import itertools
from collections.abc import Callable
from functools import lru_cache
from typing import Any

from flint import fmpq, fmpq_mat

from proofs.kernel import signs
from proofs.kernel.errors import Rejected
from proofs.kernel.polyhedra import refute_bilinear
from proofs.kernel.refutation_facts import Branch, mirrored
from proofs.kernel.signs import rational
from proofs.kernel.symmetry import check_by_symmetry
from proofs.language import symbolic as sym
from proofs.language.errors import Undefined, Unknown
from proofs.language.evaluate import Evaluator
from proofs.language.sorts import BOOL
from proofs.language.symbolic import EQ, GE, GT, LE, LT, Atom, Compare, Number, Poly, Truth
from proofs.language.terms import Term
from proofs.language.trust import oracle

FORMAT = 1
SIGNS = {"<": LT, "<=": LE, "==": EQ, "!=": sym.NE, ">=": GE, ">": GT}
# What reading JSON of the wrong shape raises. A failed side condition is a ValueError.
_FAULTS = (ValueError, TypeError, LookupError, ArithmeticError, RecursionError, Unknown)


def check_refutation(statement: Term, certificate: Any) -> list[str]:
    """Raises Rejected unless the statement is defined and true. Returns by-products, in words."""
    if not (isinstance(certificate, dict) and certificate.keys() == {"format", "steps"}):
        raise Rejected("a refutation must have exactly the keys format and steps")
    if type(certificate["format"]) is not int or certificate["format"] != FORMAT:
        raise Rejected(f"expected a refutation of format {FORMAT}")
    match certificate["steps"]:
        case [["symmetry", labels]] if type(labels) is int:  # in place of the expansion
            return [check_by_symmetry(statement, labels)]
    notes: list[str] = []
    refute(Branch.of(opposite(statement)), certificate["steps"], notes, "")
    return list(dict.fromkeys(notes))


@lru_cache(maxsize=32)  # whoever found the certificate has often just expanded the statement
def opposite(statement: Term) -> Truth:
    """The formula that says that the statement is undefined or false."""
    if statement.sort != BOOL:
        raise Rejected("expected a statement, not a number or a set")
    try:
        holds, defined = Evaluator(decide=None).symbolic(statement)
    except Undefined as error:
        raise Rejected(f"the statement is undefined: {error}") from None
    except Unknown as error:
        raise Rejected(f"the statement cannot be expanded: {error}") from None
    except KeyError as error:
        raise Rejected(f"the statement has a free variable {error}") from None
    if sym.unknowns_of(holds, defined):
        raise Rejected("the expanded statement has a free unknown")
    return sym.negate(sym.both(defined, holds))


def refute(branch: Branch, steps: Any, notes: list[str], path: str) -> None:
    if not isinstance(steps, list):
        raise Rejected(f"refutation step {path}1: expected a list of steps")
    for count, step in enumerate(steps, 1):
        try:
            need(not branch.closed, "the facts contradict each other already")
            name, *args = listed(step)
            if name in _NESTED:
                branch.add(_NESTED[name](branch, notes, f"{path}{count}.", *args))
            else:
                need(name in RULES, "there is no such rule")
                branch.add(RULES[name](branch, notes, *args))
        except _FAULTS as error:
            raise Rejected(f"refutation step {path}{count}: {error}") from None
    if not branch.closed:
        raise Rejected(f"refutation step {path}{len(steps) + 1}: no contradiction was reached")


# Reading a certificate


def need(condition: object, message: str) -> None:
    if not condition:
        raise ValueError(message)


def listed(written: Any) -> list[Any]:
    need(isinstance(written, list), "expected a list")
    return list(written)


def number(branch: Branch, written: Any) -> Number:
    """A polynomial is a list of terms, each a coefficient followed by the names of atoms."""
    terms = [(rational(c), sorted(map(branch.atom, m))) for c, *m in map(listed, listed(written))]
    return sym.total(sym.polynomial({tuple(atoms): c}) for c, atoms in terms)


def _fact(branch: Branch, index: Any, kind: type = object) -> Any:
    need(type(index) is int and 0 <= index < len(branch.facts), "there is no such fact")
    need(isinstance(branch.facts[index], kind), f"fact {index} has the wrong form for this rule")
    return branch.facts[index]


# The rules. Each returns a formula that is true wherever all the facts are.


def _cases(b: Branch, notes: list[str], path: str, poly: Any, sign: Any, steps: Any) -> Truth:
    """If a comparison is refuted, its negation holds."""
    need(sign in SIGNS, "there is no such comparison")
    case = sym.compare(number(b, poly), SIGNS[sign])
    refute(b.assuming(case), steps, notes, path)
    return sym.negate(case)


def _split(b: Branch, notes: list[str], path: str, index: Any, refutations: Any) -> Truth:
    """A fact `A or B or ...` is refuted part by part."""
    parts = _fact(b, index, sym.Junction).parts
    need(len(listed(refutations)) == len(parts), f"expected {len(parts)} refutations")
    for count, (part, steps) in enumerate(zip(parts, refutations, strict=True), 1):
        refute(b.assuming(part), steps, notes, f"{path}{count}.")
    return False


def instantiate(b: Branch, notes: list[str], index: Any, written: Any) -> Truth:
    fact = _fact(b, index, sym.Quantified)
    need(len(listed(written)) == len(fact.bound), f"expected {len(fact.bound)} values")
    values = {atom: number(b, value) for atom, value in zip(fact.bound, written, strict=True)}
    for atom, value in values.items():
        need(atom.kind != "integer" or is_whole(value), f"{atom} needs an integer value")
    return b.rewritten(fact.body, values)


def is_whole(value: Number) -> bool:
    return all(
        c.denominator == 1 and all(atom.kind in ("integer", "floor") for atom in monomial)
        for monomial, c in sym.terms_of(value).items()
    )


def whole(b: Branch, notes: list[str], written: Any) -> Truth:
    """No integer lies between 0 and 1."""
    need(is_whole(value := number(b, written)), "the polynomial may not be an integer")
    return sym.either(sym.compare(value, LE), sym.compare(value - 1, GE))


def characterise(b: Branch, notes: list[str], name: Any) -> Truth:
    return sym.characterisation(b.atom(name))


def introduce(b: Branch, notes: list[str], kind: Any, written: Any) -> Truth:
    """The same for the reciprocal or the floor of a polynomial, which no fact may hold yet."""
    need(kind in ("inv", "floor"), "expected inv or floor")
    (atom,) = sym.operation(kind, number(b, written)).atoms
    return sym.characterisation(atom)


def simplify(b: Branch, notes: list[str], index: Any) -> Truth:
    return b.rewritten(_fact(b, index), {})


def divided(value: Number, factor: Number) -> Number:
    """A guess at the quotient. It is right if that shares no atom with the factor."""
    lead, c = max(sym.terms_of(factor).items())
    terms = [(m, a) for m, a in sym.terms_of(value).items() if set(lead) <= set(m)]
    return sym.polynomial({tuple(x for x in m if x not in lead): a / fmpq(c) for m, a in terms})


def cancel(b: Branch, notes: list[str], index: Any, written: Any) -> Truth:
    """If f > 0, then q has the sign of f * q."""
    fact, factor = _fact(b, index, Compare), number(b, written)
    need(b.signs(factor) == GT, "the factor is not known to be positive")
    quotient = divided(fact.poly, factor)
    need(factor * quotient == fact.poly, "the factor does not divide the fact")
    return sym.compare(quotient, fact.signs)


def eliminate(b: Branch, notes: list[str], equations: Any, indices: Any) -> Truth:
    """Solve linear equations, and put the solution into other facts."""
    polys = [_fact(b, index, Compare).poly for index in listed(equations)]
    need(polys and all(b.signs(p) == EQ for p in polys), "expected facts known to be equations")
    need(all(len(m) <= 1 for p in polys for m in p.terms), "expected linear equations")
    columns = [*sorted({m for p in polys for m in p.terms if m}, reverse=True), ()]
    echelon, rank = fmpq_mat([[p.terms.get(m, 0) for m in columns] for p in polys]).rref()
    values: dict[Atom, Number] = {}
    for row in echelon.tolist()[:rank]:  # each is a combination of the equations
        (pivot, lead), *rest = [(m, c) for m, c in zip(columns, row, strict=True) if c]
        if not pivot:  # it says that 1 = 0
            return False
        values[pivot[0]] = sym.polynomial({m: -c / lead for m, c in rest})
    if rank > 1 and any(len(p.terms) > 1 for p in polys):
        notes.append(f"the linear equations in {len(columns) - 1} unknowns have rank {rank}")
    return b.rewritten(sym.both(*(_fact(b, index) for index in listed(indices))), values)


def _signed(b: Branch, written: Any) -> signs.Signed:
    """A fact by its index, or a polynomial with the signs that are left open for it."""
    if not isinstance(written, list):
        return Compare(*_fact(b, written, Compare))
    value = number(b, written)
    return value, sum(sign for sign in (LT, EQ, GT) if b.test(value, sign) is not False)


def farkas(b: Branch, notes: list[str], multipliers: Any) -> Truth:
    """A sum of facts has other signs than it has once it is multiplied out, term by term."""
    pairs = [*map(listed, listed(multipliers))]
    facts = [_fact(b, index, Compare) for index, _ in pairs]
    value, said = signs.line(facts, [[c, i] for i, (_, c) in enumerate(pairs)])
    found = EQ
    for monomial, a in sym.terms_of(value).items():
        own = b.signs(_alone(monomial))
        found = signs.of_sum(found, own if a > 0 else mirrored(own))
    need(not said & found, "the combination is no contradiction")
    return False


def products(b: Branch, notes: list[str], given: Any, lines: Any) -> Truth:
    signs.refute([_signed(b, each) for each in listed(given)], lines)
    return False


@lru_cache(maxsize=4096)
def _alone(monomial: sym.Monomial) -> Number:
    return sym.polynomial({monomial: 1})


def gram(poly: Poly) -> tuple[list[sym.Monomial], fmpq_mat]:
    """Monomials x and a symmetric matrix G for which the polynomial is x' G x."""
    halves = {m: (m[: len(m) // 2], m[len(m) // 2 :]) for m in poly.terms}
    basis = sorted(set(itertools.chain(*halves.values())))
    position = {monomial: i for i, monomial in enumerate(basis)}
    matrix = fmpq_mat(len(basis), len(basis))
    for monomial, (left, right) in halves.items():
        matrix[position[left], position[right]] = poly.terms[monomial]
    return basis, (matrix + matrix.transpose()) / 2


def definite(b: Branch, notes: list[str], index: Any, least: Any, squares: Any) -> Truth:
    """The Gram matrix is least * I, plus weighted squares, plus a diagonally dominant matrix."""
    fact, bound = _fact(b, index, Compare), rational(least)
    sign = -1 if fact.signs & GT else 1  # the form that the fact says is not positive
    basis, matrix = gram(fact.poly)
    size = len(basis)
    rows = [[*map(rational, listed(square))] for square in listed(squares)]
    need(all(len(row) == size + 1 for row in rows), f"a square needs {size} coefficients")
    need(all(row[0] >= 0 for row in rows), "a square has a negative weight")
    plain = fmpq_mat(len(rows), size, [c for row in rows for c in row[1:]])
    weighted = fmpq_mat(len(rows), size, [row[0] * c for row in rows for c in row[1:]])
    for i, row in enumerate((matrix * sign - plain.transpose() * weighted).tolist()):
        others = sum(map(abs, row)) - abs(row[i])
        need(row[i] - bound >= others, "the remainder is not diagonally dominant")
    need(bound >= 0, "the bound on the least eigenvalue is negative")
    notes.append(f"the {size} × {size} Gram matrix has least eigenvalue ≥ {bound}")
    if not bound:
        return Compare(fact.poly, GE if sign > 0 else LE)
    zero = sym.both(*(sym.compare(sym.polynomial({m: 1}), EQ) for m in basis))
    return sym.either(b.test(fact.poly, GT if sign > 0 else LT), zero)


def bilinear(b: Branch, notes: list[str], index: Any, left: Any, right: Any) -> Truth:
    """A comparison, bilinear in the points of two polyhedra, fails at all their generators."""
    sides = (
        tuple(tuple(_fact(b, i, Compare) for i in listed(group)) for group in listed(side))
        for side in (left, right)
    )
    refute_bilinear(_fact(b, index), *sides)
    return False


def remainder(b: Branch, indices: Any, changes: Any) -> Truth:
    """Some facts, after naming forms y = form and replacing an atom x by x + y - form for each."""
    forms = {b.atom(name): number(b, form) for name, form in map(listed, listed(changes))}
    values: dict[Atom, Number] = {
        atom: sym.lift(atom) for form in forms.values() for m in sym.terms_of(form) for atom in m
    }
    for atom, form in forms.items():
        values[atom] = sym.lift(atom) + sym.lift(b.fresh("y", "real")) - form
    return sym.Rewriter(values).formula(sym.both(*(_fact(b, i) for i in listed(indices))))


def _apart(b: Branch, notes: list[str], path: str, indices: Any, changes: Any, steps: Any) -> Truth:
    refute(Branch.of(remainder(b, indices, changes)), steps, notes, path)
    return False


def z3(b: Branch, notes: list[str], indices: Any, changes: Any) -> Truth:
    need(oracle("decide").refutes(remainder(b, indices, changes)), "z3 found no contradiction")
    return False


_NESTED: dict[str, Callable[..., Truth]] = {"cases": _cases, "split": _split, "apart": _apart}
RULES: dict[str, Callable[..., Truth]] = {
    rule.__name__: rule
    for rule in (
        *(instantiate, characterise, introduce, simplify, cancel, eliminate, whole),
        *(farkas, products, definite, bilinear, z3),
    )
}
