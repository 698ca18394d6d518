"""Proofs that two terms are equal: by congruence, and where the kernel folds constants."""

from collections.abc import Sequence
from typing import NamedTuple

from proofs.exporting.coq.derivations.code import Piece
from proofs.exporting.coq.derivations.operators import HELD, as_value, operator, respect, signature
from proofs.exporting.coq.derivations.reflection import Shape
from proofs.exporting.coq.derivations.translation import Translation
from proofs.exporting.coq.nodes import NotCovered
from proofs.language.sorts import INT, REAL, Sort
from proofs.language.terms import Term, beta, make, rebuild, remembered

_AT_ONCE = 5  # the last of Coq's f_equal, f_equal2, ...


class Equal(NamedTuple):
    """What a term equals. With no proof, Coq sees it by itself. Integers are equal as reals."""

    term: Term
    proof: Piece | None = None


def _may_be_number(term: Term) -> bool:
    if operator(term) in ("neg", "div", "whole"):
        return all(map(_may_be_number, term.args))
    return term.op in ("number", "var", "bound", "apply")


@remembered
def held(term: Term) -> Term:
    """The same term to Coq, in which no substitution makes the kernel fold anything."""
    args = [held(arg) for arg in term.args]
    if term.op == "whole" or (term.op in ("neg", "div") and _may_be_number(term)):
        return make("call", *args, data=HELD[term.op, term.sort if term.op == "neg" else REAL])
    return rebuild(term, args)


@remembered
def _is_held(term: Term) -> bool:
    return operator(term) != term.op or any(map(_is_held, term.args))


class Equalities:
    def __init__(self, script: Translation) -> None:
        self.script = script
        self._released: dict[tuple[Term, int], Equal] = {}

    def released(self, term: Term, depth: int = 0) -> Equal:
        """What the kernel makes of a term that was held."""
        if not _is_held(term):
            return Equal(term)
        key = term, depth if term.reach else 0
        if key not in self._released:
            inner = key[1] + (term.op == "lambda")
            parts = [self.released(arg, inner) for arg in term.args]
            args, op = [part.term for part in parts], operator(term)
            result = rebuild(term, args) if op == term.op else beta(make(op, *args))
            self._released[key] = self.congruence(term, parts, result, key[1])
        return self._released[key]

    def congruence(self, term: Term, parts: Sequence[Equal], result: Term, depth: int) -> Equal:
        """`result` is the operator of the term on the equals of its arguments, perhaps folded."""
        script, op, sort = self.script, operator(term), as_value(term.sort)
        if op == "lambda":
            return Equal(result, self._pointwise(term, result, parts[0].proof, depth))
        slots = signature(term, sort).slots
        changed = [index for index, part in enumerate(parts) if part.proof is not None]
        if changed and op == "functions" and respect(term) is not None:
            raise NotCovered("it rewrites within a space of functions of functions")
        if not changed and result.op == op:
            return Equal(result)
        args = [script.term(*pair, depth) for pair in zip(term.args, slots, strict=True)]
        proof: Piece | None = None
        for start in range(0, len(changed), _AT_ONCE):
            chosen, before = changed[start : start + _AT_ONCE], list(args)
            holes = {
                i: script.variable(("hole", i, slots[i]), script.type(slots[i])) for i in chosen
            }
            context = script.applied(term, sort, [holes.get(*p) for p in enumerate(args)], depth)
            for hole in reversed(holes.values()):
                context = script.function(hole, context)
            sides, proofs = list[Piece](), list[Piece]()
            for i in chosen:
                args[i] = script.term(parts[i].term, slots[i], depth)
                sides += [before[i], args[i]]
                proofs.append(self.at(slots[i], term.args[i], parts[i], depth))
            name = "@f_equal" + str(len(chosen)) * (len(chosen) > 1)
            types = [script.type(each) for each in (*(slots[i] for i in chosen), sort)]
            step = script.apply(name, *types, context, *sides, *proofs)
            old, new = (script.applied(term, sort, each, depth) for each in (before, args))
            proof = self.then(term, proof, old, new, step, depth)
        if result.op != op or (op == "whole" and result == parts[0].term):
            folded = self._folded(op, [part.term for part in parts], result, depth)
            middle, last = script.applied(term, sort, args, depth), script.value(result, depth)
            proof = self.then(term, proof, middle, last, folded, depth)
        return Equal(result, proof)

    def _folded(self, op: str, args: list[Term], result: Term, depth: int) -> Piece:
        if op == "whole":
            return self.script.apply("whole_integer", self.script.term(result, INT, depth))
        shape = Shape(self.script, depth)
        return shape.identity(
            shape.read(make("call", *args, data=HELD[op, REAL])), shape.read(result)
        )

    def _pointwise(self, old: Term, new: Term, proof: Piece | None, depth: int) -> Piece | None:
        if proof is None:
            return None
        script = self.script
        sides = (script.value(side, depth) for side in (old, new))
        at_each = script.function(script.bound(depth, old.data), proof)
        return script.apply("pointwise", *map(script.type, old.sort.parts), *sides, at_each)

    def then(
        self, term: Term, first: Piece | None, middle: Piece, last: Piece, second: Piece, depth: int
    ) -> Piece:
        if first is None:
            return second
        type, start = self.script.type(as_value(term.sort)), self.script.value(term, depth)
        return self.script.apply("@eq_trans", type, start, middle, last, first, second)

    def proof(self, term: Term, equal: Equal, depth: int) -> Piece:
        script = self.script
        type = script.type(as_value(term.sort))
        return equal.proof or script.apply("@eq_refl", type, script.value(term, depth))

    def at(self, slot: Sort, term: Term, equal: Equal, depth: int) -> Piece:
        """The proof, for a place that expects this sort."""
        script, proof = self.script, self.proof(term, equal, depth)
        if slot == INT:
            sides = (script.term(side, INT, depth) for side in (term, equal.term))
            return script.apply("int_eq", *sides, proof)
        if slot.kind == "domain" and term.sort.kind == "set":
            types = script.type(term.sort), script.type(slot)
            member = script.apply("@member", script.type(slot.parts[0]))
            sides = (script.value(side, depth) for side in (term, equal.term))
            return script.apply("@f_equal", *types, member, *sides, proof)
        return proof
