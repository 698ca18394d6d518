"""The arrangement of hyperplanes x_i = c and x_i = x_j that a formula names, and its faces."""

from __future__ import annotations

import itertools
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from flint import fmpq

from proofs.certifying.errors import NotCertified
from proofs.language import symbolic as sym
from proofs.language.symbolic import Atom, Compare, Junction, Number, Poly, Quantified

Member = Any  # an unknown or a rational


class Cut(NamedTuple):
    """The hyperplane left = right. `scope` holds the unknowns of the expression that it bends."""

    left: Atom
    right: Member
    scope: frozenset[Atom]


def _pieces(value: Number) -> list[Number]:
    """The polynomials that a value can equal, as its maxima and choices go one way or another."""
    atoms = sorted(a for a in getattr(value, "atoms", ()) if a.kind in ("max", "ite"))
    options = [[p for arg in a.args[a.kind == "ite" :] for p in _pieces(arg)] for a in atoms]
    rows = list(itertools.islice(itertools.product(*options), 1001))
    if len(rows) > 1000:
        raise NotCertified("a maximum has too many pieces")
    return [sym.Rewriter(dict(zip(atoms, row, strict=True))).number(value) for row in rows]


def _kinks(value: Any, moving: frozenset[Atom]) -> Iterator[tuple[Number, frozenset[Atom]]]:
    """Polynomials in the moving unknowns whose signs settle the maxima, choices and guards."""
    if isinstance(value, Junction | Quantified):
        for part in value.parts if isinstance(value, Junction) else [value.body]:
            yield from _kinks(part, moving)
    elif isinstance(value, Compare):
        if value.unknowns <= moving and not any(atom.args for atom in value.poly.atoms):
            yield value.poly, value.unknowns
        yield from _kinks(value.poly, moving)
    elif isinstance(value, Poly):
        for atom in sorted(a for a in value.atoms if a.args and a.unknowns & moving):
            found = [kink for arg in atom.args for kink, _ in _kinks(arg, moving)]
            if atom.kind == "max":
                for first, second in itertools.combinations(map(_pieces, atom.args), 2):
                    found += [a - b for a in first for b in second]
            elif atom.kind == "ite" and isinstance(atom.args[0], Compare):
                found += _pieces(atom.args[0].poly)
            yield from ((kink, atom.unknowns) for kink in found)


def cuts(facts: Iterable[Any], twins: Mapping[Atom, Atom]) -> list[Cut]:
    """The hyperplanes of the facts. A bound unknown counts as its free twin."""
    moving = frozenset([*twins, *twins.values()])
    rename = sym.Rewriter({bound: sym.lift(free) for bound, free in twins.items()})
    found: dict[Cut, None] = {}
    for kink, unknowns in dict.fromkeys(k for fact in facts for k in _kinks(fact, moving)):
        if not isinstance(poly := rename.number(kink), Poly):
            continue
        scope = frozenset(twins.get(atom, atom) for atom in unknowns)
        monomials = sorted(m for m in poly.terms if m)
        weights = [fmpq(poly.terms[m]) for m in monomials]
        plain = poly.atoms <= moving and all(len(m) == 1 for m in monomials)
        if plain and len(monomials) == 1:
            found[Cut(monomials[0][0], -poly.terms.get((), 0) / weights[0], scope)] = None
        elif plain and len(poly.terms) == len(monomials) == 2 and not sum(weights):
            found[Cut(monomials[0][0], monomials[1][0], scope)] = None
        else:
            raise NotCertified("the statement bends elsewhere than where x[i] = c or x[i] = x[j]")
    return list(found)


def value_of(member: Member) -> Number:
    return sym.lift(member) if isinstance(member, Atom) else member


# A face: classes of equal members, in rising order. The first member stands for its class.
Chain = Sequence[tuple[Member, ...]]


class Move(NamedTuple):
    """Some equal unknowns go to the next class up or down, or by 1 if there is none."""

    block: tuple[Atom, ...]
    target: Number
    gap: Number  # the distance, which is positive on the face
    region: tuple[Any, ...]  # equal for two moves along which the same pieces are in force


def moves(chain: Chain, arrangement: Sequence[Cut]) -> Iterator[Move]:
    """Their directions span every cone of the arrangement at a point of the face."""
    place = {member: 2 * i for i, members in enumerate(chain) for member in members}
    for i, members in enumerate(chain):
        here, unknowns = value_of(members[0]), [m for m in members if isinstance(m, Atom)]
        for size in range(1, len(unknowns) + 1):
            for block in itertools.combinations(unknowns, size):
                near = [cut for cut in arrangement if not cut.scope.isdisjoint(block)]
                for way in (1, -1):
                    target = (
                        value_of(chain[i + way][0]) if 0 <= i + way < len(chain) else here + way
                    )
                    moved = place | dict.fromkeys(block, 2 * i + way)
                    sides = [moved[cut.left] - moved[cut.right] for cut in near]
                    region = (block, way, *((side > 0) - (side < 0) for side in sides))
                    yield Move(block, target, (target - here) * way, region)
