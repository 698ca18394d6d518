"""Terms as Coq terms. `depth` counts the binders around a term, and names their variables."""

from collections.abc import Callable, Sequence
from fractions import Fraction
from functools import reduce

from proofs.exporting.coq.derivations.code import Code, Piece, Script
from proofs.exporting.coq.derivations.operators import (
    as_value,
    is_projected,
    respect,
    signature,
    sort_arguments,
)
from proofs.exporting.coq.nodes import NotCovered
from proofs.language.sorts import BOOL, INT, REAL, Sort
from proofs.language.terms import Definition, Term, sort_variables

_TYPES = {"bool": "Prop", "int": "int", "real": "R"}
_ELEMENTS = {"bool": "True", "int": "(of_Z Z0)", "real": "(IZR Z0)"}


def positive(n: int) -> str:
    """Coq reads a few constructors more quickly than a numeral."""
    if n >= 256:
        return f"{n}%positive"
    return "xH" if n == 1 else f"({'xI' if n % 2 else 'xO'} {positive(n // 2)})"


def natural(n: int) -> str:
    return f"(Npos {positive(n)})" if n else "N0"


def integer(n: int) -> str:
    return f"({'Zpos' if n > 0 else 'Zneg'} {positive(abs(n))})" if n else "Z0"


class Translation(Script):
    def __init__(self, name_of: Callable[[Definition], str]) -> None:
        super().__init__()
        self._name_of = name_of
        self._terms: dict[tuple[Term, Sort, int], Piece] = {}
        self.sorts: dict[Code, Sort | None] = {}  # of the variables that a derivation names

    def type(self, sort: Sort) -> Piece:
        if sort.is_variable:
            return self.apply("carrier", self.sort(sort))
        parts = [self.type(part) for part in sort.parts]
        if sort.kind == "set":
            return self.apply("set", *parts)
        return self.arrow(*[*parts, "Prop"][:2]) if parts else _TYPES[sort.kind]

    def sort(self, sort: Sort) -> Piece:
        if sort.is_variable:
            self.sorts[found := self.variable(sort, "sort")] = None
            return found
        if sort.is_number:
            return f"{sort.kind}_sort"
        return self.apply("sort_of", self.type(sort), self.element(sort))

    def element(self, sort: Sort) -> Piece:
        if sort.is_variable:
            return self.apply("element", self.sort(sort))
        if sort.kind == "set":
            return self.apply("empty", self.type(sort.parts[0]))
        if not sort.parts:
            return _ELEMENTS[sort.kind]
        return self.function(self.bound(0, sort.parts[0]), self.element((*sort.parts, BOOL)[1]))

    def bound(self, level: int, sort: Sort) -> Code:
        return self.variable((level, sort), self.type(sort))

    def free(self, var: Term) -> Code:
        self.sorts[found := self.variable(var.data, self.type(var.sort))] = var.sort
        return found

    def number(self, value: Fraction) -> Piece:
        above, below = (self.apply("IZR", integer(n)) for n in value.as_integer_ratio())
        return above if value.denominator == 1 else self.apply("Rdiv", above, below)

    def value(self, term: Term, depth: int = 0) -> Piece:
        """A term, and an integer as a real."""
        return self.term(term, as_value(term.sort), depth)

    def term(self, term: Term, wanted: Sort, depth: int = 0) -> Piece:
        key = term, wanted, depth if term.reach else 0
        if (found := self._terms.get(key)) is None:
            found = self._terms[key] = self._translated(*key)
        return found

    def _translated(self, term: Term, wanted: Sort, depth: int) -> Piece:
        if wanted.kind == "domain" and term.sort.kind == "set":
            return self.apply("@member", self.type(wanted.parts[0]), self.value(term, depth))
        if wanted == REAL and is_projected(term):
            return self.apply("real", self.term(term, INT, depth))
        match term.op:
            case "number" if wanted == INT:
                return self.apply("of_Z", integer(int(term.data)))
            case "number":
                return self.number(term.data)
            case "var":
                return self.free(term)
            case "bound":
                return self.bound(depth - 1 - term.data[0], term.sort)
            case "lambda":
                body = self.term(term.args[0], wanted.parts[1], depth + 1)
                return self.function(self.bound(depth, term.data), body)
        slots = zip(term.args, signature(term, wanted).slots, strict=True)
        return self.applied(term, wanted, [self.term(*pair, depth) for pair in slots], depth)

    def applied(self, term: Term, wanted: Sort, args: Sequence[Piece], depth: int) -> Piece:
        """The operator of a term, on other arguments."""
        if wanted == REAL and is_projected(term):
            return self.apply("real", self.applied(term, INT, args, depth))
        head, sorts, slots = signature(term, wanted)
        types = [self.type(sort) for sort in sorts]
        match head:
            case "and" | "or":
                return self.joined(head, args)
            case "implies":
                return self.arrow(*args)
            case "eq":
                return self.equation(slots[0], *args)
            case "ne":
                return self.apply("not", self.equation(slots[0], *args))
            case "ite":
                return self._choice(slots[1], *args)
            case "item":
                found = args[-1]
                for index in reversed(range(len(args) - 2)):
                    test = self.equation(REAL, args[0], self.number(Fraction(index)))
                    found = self._choice(slots[1], test, args[index + 1], found)
                return found
            case "in" if term.args[1].op == "integers":
                return self.apply("integral", args[0])
            case "in" if slots[1].kind == "set":
                return self.apply("@member", self.type(slots[0]), args[1], args[0])
            case "in":
                return self.apply(args[1], args[0])
            case "apply":
                return self.apply(*args)
            case "call":
                given = map(self.sort, sort_arguments(term))
                return self.apply(f"Definitions.{self._name_of(term.data)}", *given, *args)
            case "int_power":
                return self.apply(head, args[0], natural(int(term.args[1].data)))
            case "set" if args:
                return self.apply(
                    "@listed", self.sort(*sorts), args[0], self.listed(types[0], args[1:])
                )
            case "set":
                return self.apply("empty", *types)
            case "functions" | "tuples":
                return self._space(term, types, *args, depth=depth)
        return self.apply(f"@{head}" if types else head, *types, *args)

    def _space(self, term: Term, types: list[Piece], *args: Piece, depth: int) -> Piece:
        indices, values = args
        if term.args[1].op == "integers":
            values = "integral"
        elif term.args[1].sort.parts[0] == INT:
            values = self.apply("real_set" if term.op == "tuples" else "as_reals", values)
        space = self.apply(f"@{term.op}", *types, indices, values)
        if (condition := respect(term)) is None:
            return space
        return self.apply("@such_that", self.arrow(*types), space, self.value(condition, depth))

    def _choice(self, sort: Sort, *args: Piece) -> Piece:
        if sort.is_variable:
            return self.apply("either", self.sort(sort), *args)
        return self.apply(*["int_ite"] if sort == INT else ["@ite", self.type(sort)], *args)

    def equation(self, sort: Sort, *sides: Piece) -> Piece:
        if sort.is_variable:
            return self.apply("equal", self.sort(sort), *sides)
        return self.apply(*["iff"] if sort == BOOL else ["@eq", self.type(sort)], *sides)

    def joined(self, op: str, parts: Sequence[Piece]) -> Piece:
        return reduce(lambda rest, part: self.apply(op, part, rest), reversed(parts))

    def listed(self, type: Piece, items: Sequence[Piece]) -> Piece:
        found = self.apply("@nil", type)
        for item in reversed(items):
            found = self.apply("@cons", type, item, found)
        return found

    def conjunct(self, parts: Sequence[Term], index: int, proof: Piece) -> Piece:
        codes = [self.value(part) for part in parts]
        for at in range(min(index + 1, len(codes) - 1)):
            rest = self.joined("and", codes[at + 1 :])
            proof = self.apply("@proj1" if at == index else "@proj2", codes[at], rest, proof)
        return proof

    def closed(self, proof: Piece, statement: Term) -> Piece:
        """A variable that the proof mentions, and the statement does not, may have any value."""
        general = [self.sort(Sort(name)) for name in sorted(sort_variables(statement))]
        proof = self.cast(proof, self.value(statement))
        while loose := [var for var in proof.free if var not in general]:
            var = max(loose, key=lambda code: code.serial)
            if var not in self.sorts:
                raise NotCovered("its proof has a gap")
            sort = self.sorts[var]
            value = "int_sort" if sort is None else self.element(sort)
            proof = self.apply(self.function(var, proof), value)
            assert isinstance(proof, Code)
        for sort_variable in reversed(general):
            assert isinstance(sort_variable, Code)
            proof = self.function(sort_variable, proof)
        return proof
