"""Statements about every minimiser x of a piecewise-linear function with parameters p.

On one face of the function's arrangement all its pieces are known. Comparing x with a neighbour
then gives gap * slope(p) >= 0, and the slopes contradict the negated conclusion by Farkas's lemma.
"""

from __future__ import annotations

from collections.abc import Mapping
from functools import partial

from proofs.certifying.draft import Draft, written
from proofs.certifying.errors import NotCertified
from proofs.finite.chains import Chain, Move, cuts, moves, value_of
from proofs.finite.consequences import is_linear
from proofs.finite.inequalities import Cases
from proofs.finite.multipliers import Contradictions, convex, farkas_step
from proofs.kernel.refutation import divided
from proofs.kernel.refutation_facts import atoms_in
from proofs.language import symbolic as sym
from proofs.language.symbolic import EQ, GT, LE, NE, Atom, Compare, Junction, Poly, Quantified


def by_faces(draft: Draft) -> None:
    for fact in draft.facts(Quantified).values():
        if twins := _twins(draft, fact):
            return Faces(draft, fact, twins).start(draft)
    if not (disjunctions := draft.facts(Junction)):
        raise NotCertified("no hypothesis compares a point with every other point")
    return draft.split(min(disjunctions), by_faces)


def _sides(fact: Quantified) -> tuple[sym.Truth, sym.Truth]:
    """What excuses a point from the comparison, and the comparison."""
    body = fact.body
    *excuses, last = body.parts if isinstance(body, Junction) and not body.is_and else [body]
    return sym.either(*excuses), last


def _twins(draft: Draft, fact: Quantified) -> dict[Atom, Atom]:
    """The free unknowns at which the comparison of a universal hypothesis is trivial."""
    comparison = _sides(fact)[1]
    known = draft.branch.unknowns
    for stem in dict.fromkeys(name.partition("[")[0] for name in known):
        names = [stem + "".join(atom.partition("[")[1:]) for atom in fact.bound]
        if isinstance(comparison, Compare) and all(name in known for name in names):
            twins = {atom: known[name] for atom, name in zip(fact.bound, names, strict=True)}
            values = {atom: sym.lift(twin) for atom, twin in twins.items()}
            if sym.Rewriter(values).formula(comparison) is True:
                return twins
    return {}


class Faces:
    def __init__(self, draft: Draft, hypothesis: Quantified, twins: Mapping[Atom, Atom]) -> None:
        self._twins = twins
        self._moving = frozenset(twins.values())
        self._order = sorted(self._moving)  # elimination solves for the later of two names
        self._cuts = cuts([hypothesis, *draft.plain_facts().values()], twins)
        self._contradictions = Contradictions(one_off=0)
        self._slopes: dict[tuple[object, ...], Compare | None] = {}
        # A continuous piecewise-linear function has one slope in each region and direction.
        moving = self._moving.union(twins)
        comparison = _sides(hypothesis)[1]
        assert isinstance(comparison, Compare)
        self._regular = all(
            a.kind == "max" and is_linear(sym.lift(a)) for a in atoms_in(hypothesis) if a.args
        ) and all(sum(bool(a.unknowns & moving) for a in m) < 2 for m in comparison.poly.terms)

    def start(self, draft: Draft) -> None:
        constants = sorted({cut.right for cut in self._cuts if not isinstance(cut.right, Atom)})
        self._insert([(c,) for c in constants], 0, draft)

    def _insert(self, chain: Chain, count: int, draft: Draft) -> None:
        """Go through the places of the next unknown in the chain, from the top down."""
        if count == len(self._order):
            return self._close(chain, draft)
        x = self._order[count]
        for i in reversed(range(len(chain))):
            difference = sym.lift(x) - value_of(chain[i][0])
            above = partial(self._between, [*chain[: i + 1], (x,), *chain[i + 1 :]], i + 1, count)
            equal = partial(self._equal, [*chain[:i], (*chain[i], x), *chain[i + 1 :]], count)
            draft.exclude(difference, GT, above)
            if draft.branch.signs(difference) == EQ:
                return equal(draft)
            draft.exclude(difference, EQ, equal)
            if draft.closed:
                return None
        return self._insert([(x,), *chain], count + 1, draft)

    def _equal(self, chain: Chain, count: int, draft: Draft) -> None:
        x, equation = self._order[count], len(draft.branch.facts) - 1
        facts = draft.facts(object).items()
        others = [i for i, fact in facts if i != equation and x in sym.unknowns_of(fact)]
        if not draft.closed and not draft.apply(["eliminate", [equation], others], others):
            raise NotCertified("a name is both free and bound")
        draft.spent.add(equation)
        if not draft.closed:
            self._insert(chain, count + 1, draft)

    def _between(self, chain: Chain, place: int, count: int, draft: Draft) -> None:
        """The kernel knows nothing of transitivity, so compare x with each class below it."""
        for members in reversed(chain[: place - 1]):
            difference = value_of(chain[place][0]) - value_of(members[0])
            if draft.branch.signs(difference) != GT:
                draft.exclude(difference, LE, self._by_order)
        if not draft.closed:
            self._insert(chain, count + 1, draft)

    def _by_order(self, draft: Draft) -> None:
        indices = {f: i for f, i in convex(draft).items() if f.poly.atoms <= self._moving}
        if found := self._contradictions.among(indices):
            draft.record(farkas_step(found, indices), False)

    def _values(self, chain: Chain, move: Move, fact: Quantified) -> dict[Atom, sym.Number]:
        at = {member: value_of(members[0]) for members in chain for member in members}
        at |= dict.fromkeys(move.block, move.target)
        return {atom: at[self._twins[atom]] for atom in fact.bound}

    def _slope(self, chain: Chain, move: Move, fact: Quantified, draft: Draft) -> Compare | None:
        """What the move says about the parameters. None if it is not allowed, or says nothing."""
        if self._regular and move.region in self._slopes:
            return self._slopes[move.region]
        excuse, comparison = _sides(fact)
        rewriter = sym.Rewriter(self._values(chain, move, fact), draft.branch.test)
        slope = None
        if rewriter.formula(excuse) is False and isinstance(comparison, Compare):
            change = rewriter.number(comparison.poly)
            rate = divided(change, move.gap)
            if rate * move.gap == change and self._moving.isdisjoint(sym.unknowns_of(rate)):
                # A constant slope is kept as a polynomial, so that a program can use it.
                slope = Compare(Poly(sym.terms_of(rate)), comparison.signs) if rate else None
        self._slopes[move.region] = slope
        return slope

    def _close(self, chain: Chain, draft: Draft) -> None:
        for i, fact in draft.plain_facts().items():
            if any(a.args and a.unknowns & self._moving for a in _outer_atoms(fact)):
                draft.apply(["simplify", i], [i])
        found = [p for p in draft.facts(Quantified).items() if {*p[1].bound} <= self._twins.keys()]
        slopes: dict[Compare, Move] = {}
        for move in moves(chain, self._cuts) if found and not draft.closed else ():
            if slope := self._slope(chain, move, found[0][1], draft):
                slopes.setdefault(slope, move)
        goal = max(draft.facts(Junction), default=None)
        needed = None if draft.closed else self._needed(draft, goal, list(slopes))
        for slope, move in slopes.items():
            if needed is None or slope in needed:
                self._use(chain, move, slope, found[0], draft)
        if draft.closed:
            return
        if needed is None:  # the conclusion may be about x itself, or need further cases
            draft.spent.update(index for index, _ in found)
            Cases(self._contradictions)(draft)
        elif goal is None:
            self._contradictions.close(draft)
        else:
            draft.split(goal, self._contradictions.close)

    def _needed(self, draft: Draft, goal: int | None, slopes: list[Compare]) -> set[Compare] | None:
        """The facts on the parameters that contradict each way in which the conclusion can fail."""
        facts = [*(fact for fact in convex(draft) if not fact.unknowns & self._moving), *slopes]
        needed: set[Compare] = set()
        for part in [True] if goal is None else draft.parts(goal):
            usable = [part] if isinstance(part, Compare) and part.signs != NE else []
            if (found := self._contradictions.among([*facts, *usable])) is None:
                return None
            needed.update(found)
        return needed

    def _use(
        self, chain: Chain, move: Move, slope: Compare, held: tuple[int, Quantified], draft: Draft
    ) -> None:
        """Write the steps that derive a slope. Their results are known without running them."""
        values = [written(value) for value in self._values(chain, move, held[1]).values()]
        rate = sym.polynomial(slope.poly.terms)
        fact = draft.branch.test(rate * move.gap, slope.signs)
        draft.record(["instantiate", held[0], values], fact)
        if isinstance(fact, Compare) and move.gap != 1:
            last = len(draft.branch.facts) - 1
            draft.record(
                ["cancel", last, written(move.gap)], sym.compare(rate, slope.signs), [last]
            )


def _outer_atoms(fact: sym.Truth) -> frozenset[Atom]:
    if isinstance(fact, Junction):
        return frozenset().union(*map(_outer_atoms, fact.parts))
    return fact.poly.atoms if isinstance(fact, Compare) else frozenset()
