"""Certificates for the checkers that run inside Coq.

Each becomes a lemma about unknowns, which is then applied to the terms that they stand for. So the
checker never looks into a term, and inferences of one shape share one lemma.
"""

from collections import Counter
from collections.abc import Sequence
from fractions import Fraction
from typing import Any, NamedTuple

from proofs.exporting.coq.derivations.code import Piece
from proofs.exporting.coq.derivations.operators import operator
from proofs.exporting.coq.derivations.translation import Translation, integer, natural, positive
from proofs.kernel.algebra import exponent, is_arithmetic
from proofs.language.sorts import INT
from proofs.language.terms import Term, make, number

_RING = {"add": ("Add", "Rplus"), "sub": ("Sub", "Rminus"), "mul": ("Mul", "Rmult")}
_RING |= {"neg": ("Neg", "Ropp")}
_FIELD = {"add": "Plus", "sub": "Minus", "mul": "Times", "neg": "Opposite", "div": "Quotient"}
_COMPARISONS = {
    **{"lt": ("Less", "Rlt"), "le": ("AtMost", "Rle"), "eq": ("Equal", "@eq R")},
    **{"ge": ("AtLeast", "Rge"), "gt": ("Greater", "Rgt")},
}


class Read(NamedTuple):
    """A term over the unknowns: as the checker's data, and as what those mean."""

    data: str
    meaning: str


def built(constructor: str, function: str, *parts: Read) -> Read:
    data, meanings = zip(*parts, strict=True)
    return Read(f"({constructor} {' '.join(data)})", f"({function} {' '.join(meanings)})")


def rational(value: Fraction) -> Read:
    above, below = (f"(IZR {integer(n)})" for n in value.as_integer_ratio())
    data = f"(Qmake {integer(value.numerator)} {positive(value.denominator)})"
    return Read(data, above if value.denominator == 1 else f"(Rdiv {above} {below})")


def constant(value: Fraction | int) -> Read:
    data, meaning = rational(Fraction(value))
    return Read(f"(Const {data})", meaning)


def raised(base: Read, power: int, constructor: str = "Pow") -> Read:
    data = natural(power) if power >= 0 else positive(-power)
    return built(constructor, "power", base, Read(data, f"(IZR {integer(power)})"))


def table(type: str, prefix: str, count: int, index: int = 1, step: int = 1) -> str:
    """A tree that holds the unknown of each number from 1 to `count`."""
    if index > count:
        return f"(@Leaf {type})"
    even, odd = (table(type, prefix, count, index + k * step, 2 * step) for k in (1, 2))
    return f"(@Fork {type} {prefix}{index} {even} {odd})"


def binders(type: str, prefix: str, count: int) -> str:
    return f"({' '.join(f'{prefix}{i + 1}' for i in range(count))} : {type}) " * bool(count)


def checked(checker: str, *data: str) -> str:
    return f"(@eq_refl bool true <: @eq bool ({checker} {' '.join(data)}) true)"


class Shape:
    """The unknowns of one lemma, and the equations for some of them."""

    def __init__(self, script: Translation, depth: int = 0) -> None:
        self.script, self.depth = script, depth
        self._numbers: dict[tuple[Piece, Read | None], int] = {}
        self._tests: dict[Piece, int] = {}
        self._known: list[tuple[int, Read, Piece]] = []
        self._aliases: dict[str, Piece] = {}  # equations between unknowns, with proofs

    def code(self, term: Term) -> Piece:
        return self.script.value(term, self.depth)

    def inverse_code(self, term: Term) -> Piece:
        return self.script.apply("Rinv", self.code(term))

    def atom(self, code: Piece, equals: Read | None = None, proof: Piece = "") -> Read:
        if (index := self._numbers.get((code, equals))) is None:
            index = self._numbers[code, equals] = len(self._numbers) + 1
            self._known += [(index, equals, proof)] if equals else []
        return Read(f"(Atom {positive(index)})", f"x{index}")

    def test(self, condition: Term) -> Read:
        if condition.op == "not":
            return built("Unless", "not", self.test(condition.args[0]))
        if condition.op == "and":
            *first, found = map(self.test, condition.args)
            for part in reversed(first):
                found = built("Both", "and", part, found)
            return found
        index = self._tests.setdefault(self.code(condition), len(self._tests) + 1)
        return Read(f"(Test {positive(index)})", f"p{index}")

    def read(self, term: Term) -> Read:
        op, args = operator(term), term.args
        if op == "number":
            return constant(term.data)
        if op in _RING:
            return built(*_RING[op], *map(self.read, args))
        if op == "div" and args[1].op == "number" and args[1].data:
            return built("Over", "Rdiv", self.read(args[0]), rational(args[1].data))
        if op == "div":
            return built("Mul", "Rmult", self.read(args[0]), self.inverse(args[1]))
        if (power := exponent(term)) is None:
            return self.leaf(term)
        if power >= 0:
            return raised(self.read(args[0]), power)
        proof = self.script.apply("negative_power", self.code(args[0]), positive(-power))
        return self.atom(self.code(term), self.inverse(make("pow", args[0], number(-power))), proof)

    def inverse(self, term: Term) -> Read:
        return self.atom(self.inverse_code(term))

    def leaf(self, term: Term) -> Read:
        return self.atom(self.code(term))

    def lemma(self, premises: Sequence[str], conclusion: str, theorem: str, *data: str) -> Piece:
        """`data` are the name of a checker, and its arguments. The premises are still to give."""
        kinds = ("R", "x", len(self._numbers)), ("Prop", "p", len(self._tests))
        tables = f"{table(*kinds[0])} {table(*kinds[1])}"
        proof = f"{theorem} {tables} {'_ ' * len(data[1:])}{checked(*data)}"
        if self._aliases:
            premises = [*self._aliases, *premises]
            rewritings = "let E := fresh in intro E; rewrite ?E; clear E; " * len(self._aliases)
            proof = f"ltac:({rewritings}exact ({proof}))"
        statement = " -> ".join([*premises, conclusion])
        text = f"{''.join(binders(*kind) for kind in kinds)}: {statement}\n  := {proof}"
        given = [*(code for code, _ in self._numbers), *self._tests]
        return self.script.apply(self.script.lemma(text), *given, *self._aliases.values())

    def identity(self, left: Read, right: Read) -> Piece:
        equations = "Solved"
        for index, value, _ in reversed(self._known):
            equations = f"(Known {positive(index)} {value.data} {equations})"
        premises = [f"@eq R x{index} {value.meaning}" for index, value, _ in self._known]
        conclusion = f"@eq R {left.meaning} {right.meaning}"
        data = "identical", equations, left.data, right.data
        lemma = self.lemma(premises, conclusion, "identity", *data)
        return self.script.apply(lemma, *(proof for _, _, proof in self._known))


class _Compared(Shape):
    """The checker of signs takes no equations, so it is shown the unknown that an atom equals."""

    def atom(self, code: Piece, equals: Read | None = None, proof: Piece = "") -> Read:
        own = super().atom(code)
        if equals is None:
            return own
        self._aliases[f"@eq R {own.meaning} {equals.meaning}"] = proof
        return Read(equals.data, own.meaning)


def arithmetic(script: Translation, lines: list[Any], given: Sequence[Term]) -> Piece:
    shape, facts = _Compared(script), list[Read]()
    premises, proofs = list[str](), list[Piece]()
    stated = list(dict.fromkeys(term for term in given if not term.sort.is_number))
    factors = [term for term in given if term.sort.is_number]
    for term in stated:
        comparison = term.args[0] if term.op == "not" else term
        denials = (term.op == "not") + (comparison.op == "ne")
        left, right = map(shape.read, comparison.args)
        name, relation = _COMPARISONS["eq" if comparison.op == "ne" else comparison.op]
        meaning = f"({relation} {left.meaning} {right.meaning})"
        for _ in range(denials):
            name, meaning = f"(Denied {name})", f"(not {meaning})"
        strict = comparison.op in (("le", "ge") if denials else ("lt", "gt"))
        if apart := strict and all(side.sort == INT for side in comparison.args):
            premises.append(f"integral (Rminus {left.meaning} {right.meaning})")
            difference = script.apply("int_sub", *(script.term(x, INT) for x in comparison.args))
            proofs.append(script.apply("real_integral", difference))
        kind = "Apart" if apart else "Compare"
        facts.append(Read(f"({kind} {name} {left.data} {right.data})", meaning))
    joined = Read(f"(Only {facts[-1].data})", facts[-1].meaning)
    for fact in reversed(facts[:-1]):
        joined = built("Also", "and", fact, joined)
    places = [[*stated, *factors].index(term) + 1 for term in given]
    places += range(len(stated) + len(factors) + 1, len(stated) + len(factors) + len(lines) + 1)
    steps = [f"Free {shape.read(factor).data}" for factor in factors]
    steps += [f"Line {_line(line, places)}" for line in lines or [[[1, len(given) - 1]]]]
    data = "contradictory", joined.data, _chain(steps, "Absurd")
    lemma = shape.lemma(premises, f"not {joined.meaning}", "arithmetic", *data)
    return script.apply(lemma, *proofs)


def _line(line: Any, places: Sequence[int]) -> str:
    terms = []
    for weight, *factors in line:
        powers = Counter(places[factor] for factor in factors).items()
        steps = [
            f"{kind} {positive(place)}"
            for place, power in powers
            for kind in ["Square"] * (power // 2) + ["Factor"] * (power % 2)
        ]
        terms.append(f"Term {_chain(steps, f'(Weight {rational(Fraction(weight)).data})')}")
    return _chain(terms, "Nothing")


def _chain(links: Sequence[str], end: str) -> str:
    return "".join(f"({link} " for link in links) + end + ")" * len(links)


def field_identity(script: Translation, conclusion: Term) -> Piece:
    condition, equation = conclusion.args
    shape, divisors = Shape(script), list[tuple[Term, Read]]()

    def read(term: Term) -> Read:
        if term.op == "number" or not is_arithmetic(term):
            whole = shape.read(term)
            return Read(f"(Whole {whole.data})", whole.meaning)
        power = exponent(term)
        parts = [read(arg) for arg in term.args[: 2 if power is None else 1]]
        if term.op == "div" or (power or 0) < 0:
            divisors.append((term.args[len(parts) - 1], parts[-1]))
        if power is not None:
            return raised(parts[0], power, "Power" if power >= 0 else "Inverse")
        return built(_FIELD[term.op], _RING.get(term.op, ("", "Rdiv"))[1], *parts)

    left, right = map(read, equation.args)
    premises = [f"not (@eq R {divisor.meaning} (IZR Z0))" for _, divisor in divisors]
    data = "proportional", left.data, right.data
    lemma = shape.lemma(premises, f"@eq R {left.meaning} {right.meaning}", "field_identity", *data)
    given = script.variable(condition, script.value(condition))
    parts = condition.args if condition.op == "and" else (condition,)
    wanted = (parts.index(make("ne", divisor, number(0))) for divisor, _ in divisors)
    proofs = (script.conjunct(parts, index, given) for index in wanted)
    return script.function(given, script.apply(lemma, *proofs))
