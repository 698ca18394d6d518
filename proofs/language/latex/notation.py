"""How typeset parts are put together: precedence, signs, fractions, powers and cases.

A form that cannot be broken gives way to a linear one when it would be wider than a line.
"""

from __future__ import annotations

import re
from collections.abc import Sequence
from enum import IntEnum, auto
from itertools import pairwise
from typing import NamedTuple

from proofs.language.latex.boxes import (
    MAX_STOREYS,
    NOTHING,
    SCRIPT,
    SPACE,
    THIN,
    Box,
    Run,
    atom,
    bracketed,
    fits,
    listed,
    row,
    spread,
    words,
)
from proofs.language.latex.names import Symbol, symbol


class Level(IntEnum):
    """How tightly a formula holds together."""

    QUANTIFIER = auto()
    IMPLICATION = auto()
    CONNECTIVE = auto()
    NEGATION = auto()
    RELATION = auto()
    SUM = auto()
    PRODUCT = auto()
    FACTOR = auto()  # a fraction, a power or a factorial
    ATOM = auto()


class Formula(NamedTuple):
    box: Box
    level: Level = Level.ATOM
    # "sum" or "other", if it ends in an operator whose scope runs on to the right.
    trailing: str = ""
    ends_in_name: bool = False

    def at(self, level: Level) -> Formula:
        return self if self.level >= level else Formula(bracketed(self.box))

    def closed(self) -> Formula:
        """Fit to be followed by more arithmetic."""
        return Formula(bracketed(self.box)) if self.trailing else self

    def operand(self, level: Level) -> Formula:
        """Fit to follow a sign."""
        return Formula(bracketed(self.box)) if self.box.tex[0] == "-" else self.at(level)


_OPENING = re.compile(r"(\\[Bb]igg?l)?\(")
_NUMERAL = re.compile(r"[0-9.]+")


def sign(tex: str, width: float = 1.33) -> Box:
    return atom(tex + " ", width)


def between(left: Box, tex: str, right: Box) -> Box:
    """A relation that is never broken."""
    return row(left, atom(f" {tex} ", 1.33), right)


def named(name: Symbol) -> Formula:
    return Formula(name.box, Level.FACTOR if name.upper else Level.ATOM, ends_in_name=True)


def called(name: Box | str, args: Sequence[Box]) -> Formula:
    head = symbol(name).box if isinstance(name, str) else name
    return Formula(row(head, bracketed(listed(args))))


def numeral(digits: str) -> Formula:
    groups = [digits[start : start + 50] for start in range(0, len(digits), 50)]
    box = spread([atom(group, 0.5 * len(group)) for group in groups], NOTHING)
    return Formula(box, Level.ATOM if len(groups) == 1 else Level.SUM)


def negated(operand: Formula) -> Formula:
    inner = operand.operand(Level.FACTOR)
    return inner._replace(box=row(atom("-", 0.78), inner.box), level=Level.PRODUCT)


def summed(signs: Sequence[str], terms: Sequence[Formula]) -> Formula:
    """`signs[i]` stands between `terms[i]` and `terms[i + 1]`."""
    terms = [terms[0].at(Level.SUM), *(term.operand(Level.PRODUCT) for term in terms[1:])]
    parts = []
    for index, term in enumerate(terms):
        following = terms[index + 1 : index + 2]
        # Only before another sum is it beyond doubt where a sum ends.
        if following and not (term.trailing == following[0].trailing == "sum"):
            term = term.closed()
        parts.append(row(sign(signs[index - 1], 1.22), term.box) if index else term.box)
    return Formula(spread(parts), Level.SUM, terms[-1].trailing)


def multiplied(factors: Sequence[Formula], always_dot: bool) -> Formula:
    factors = [factors[0].at(Level.PRODUCT), *(f.operand(Level.FACTOR) for f in factors[1:])]
    factors = [*(factor.closed() for factor in factors[:-1]), factors[-1]]
    parts = [factors[0].box]
    for left, right in pairwise(factors):
        tex = right.box.tex
        # Without a dot these would read as one numeral, a mixed number or a function's value.
        if (
            always_dot
            or tex[0] in "0123456789."
            or tex.startswith((r"\frac", r"\mathbf"))
            or (left.ends_in_name and _OPENING.match(tex))
        ):
            parts.append(row(sign(r"\cdot", 0.72), right.box))
        elif _NUMERAL.fullmatch(left.box.tex.lstrip("-")) and not tex.startswith(r"\mathrm"):
            parts.append(right.box)
        else:
            parts.append(row(Box((THIN,)), right.box))
    return factors[-1]._replace(box=spread(parts, NOTHING), level=Level.PRODUCT)


def stacked(command: str, top: Box, bottom: Box, margin: float) -> Box:
    tex = f"\\{command}{{{top.tex}}}{{{bottom.tex}}}"
    return atom(tex, max(top.width, bottom.width) + margin, 3, [top, bottom])


def fraction(top: Formula, bottom: Formula) -> Formula:
    box = stacked("frac", top.box, bottom.box, 0.3)
    if fits(box):
        return Formula(box, Level.FACTOR)
    parts = [bracketed(top.box), row(atom("/", 0.5), bracketed(bottom.box))]
    return Formula(spread(parts, NOTHING), Level.PRODUCT, trailing="other")


def binomial(top: Box, bottom: Box) -> Formula:
    box = stacked("binom", top, bottom, 1.5)
    return Formula(box) if fits(box) else called("binomial", [top, bottom])


def radical(inner: Box) -> Formula:
    box = atom(rf"\sqrt{{{inner.tex}}}", inner.width + 0.9, max(inner.height, 1), [inner])
    return Formula(box, Level.FACTOR) if fits(box) else called("sqrt", [inner])


def script(mark: str, inner: Box) -> Box:
    return atom(f"{mark}{{{inner.small}}}", SCRIPT * inner.width + 0.1, 0, [inner])


def power(base: Formula, exponent: Box) -> Formula:
    raised = script("^", exponent)
    if raised.width > 18 or not fits(raised):
        return called("pow", [base.box, exponent])
    return Formula(row(base.at(Level.ATOM).box, raised), Level.FACTOR)


def cases(branches: Sequence[tuple[Formula, Formula]], otherwise: Formula) -> Formula:
    """Each branch is a condition and a value. The first whose condition holds applies."""
    values = [*(value.box for _, value in branches), otherwise.box]
    tests = [row(words("else if " if i else "if "), c.box) for i, (c, _) in enumerate(branches)]
    tests.append(words("otherwise"))
    rows = r" \\ ".join(f"{v.tex} & {t.tex}" for v, t in zip(values, tests, strict=True))
    width = max(box.width for box in values) + max(box.width for box in tests) + 2
    box = atom(rf"\begin{{cases}} {rows} \end{{cases}}", width, 3, values + tests)
    if fits(box) and len(values) <= 8:
        # Nothing more may be stacked on cases: in a script they would keep their full size.
        return Formula(box._replace(storeys=MAX_STOREYS), Level.SUM, trailing="other")
    parts = []
    for index, (condition, value) in enumerate(branches):
        test = row(words("else if " if index else "if "), condition.at(Level.CONNECTIVE).box)
        parts.append(spread([test, row(words("then "), value.box)], SPACE))
    parts.append(row(words("else "), otherwise.box))
    return Formula(bracketed(spread(parts, SPACE, indent=False)))


def operator(op: str, below: Sequence[Box], above: Box | None) -> Box:
    """A sum or an extremum with its limits."""
    lower = r" \\ ".join(box.small for box in below)
    tex = f"\\{op}_{{" + (rf"\substack{{{lower}}}" if below[1:] else lower) + "}"
    limits = [*below, above] if above else list(below)
    # Signs in a script have no space around them.
    width = max(1.8, *(0.68 * box.width for box in limits)) + 0.3
    box = atom(tex + (f"^{{{above.small}}} " if above else " "), width, 0, limits)
    return box._replace(height=3 if op in ("sum", "prod") else 2)


def joined(word: str, parts: Sequence[Box], space: Run = SPACE) -> Box:
    rest = (row(words(word), Box((space,)), part) for part in parts[1:])
    return spread([parts[0], *rest], space, indent=False)
