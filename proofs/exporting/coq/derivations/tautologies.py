"""The rule `tautology`, as a circuit for prelude/Propositions.v."""

from collections.abc import Sequence

from proofs.exporting.coq.derivations.code import Piece
from proofs.exporting.coq.derivations.reflection import Read, binders, built, checked, table
from proofs.exporting.coq.derivations.translation import Translation, positive
from proofs.kernel.propositions import Clauses
from proofs.language.sorts import BOOL
from proofs.language.terms import TRUE, Term, make

_GATES = {
    **{"true": ("Top", "True"), "false": ("Bottom", "False")},
    **{"and": ("All", "and"), "or": ("Any", "or"), "implies": ("Implies", "")},
    **{"eq": ("Iff", "iff"), "ite": ("Choice", "@ite Prop")},
}


def tautology(
    script: Translation, goal: Term, refutation: list[list[int]], premises: Sequence[Term]
) -> Piece:
    """A proof that the premises, one after the other, imply the goal."""
    numbers: dict[Term, int] = {}
    atoms: list[Piece] = []
    lets, gates = list[str](), list[str]()

    def read(formula: Term) -> Read:
        op, args = formula.op, formula.args
        if op in ("not", "ne"):
            return built("Isnt", "not", read(args[0] if op == "not" else make("eq", *args)))
        if formula not in numbers:
            if op in _GATES and (op != "eq" or args[0].sort == BOOL):
                gate = _gate(op, [read(arg) for arg in args])
                gates.append(f"(Gate {positive(len(numbers) + 1)} {gate.data} ")
            else:
                atoms.append(script.value(formula))
                gate = Read("", f"q{len(atoms)}")
            numbers[formula] = len(numbers) + 1
            lets.append(f"let p{len(numbers)} := {gate.meaning} in ")
        return Read(f"(Is {positive(numbers[formula])})", f"p{numbers[formula]}")

    *given, wanted = map(read, [*premises, goal])
    clauses = _renumbered(refutation, [*premises, goal], numbers) if refutation else []
    listed = _list("formula", [premise.data for premise in given])
    statement = " -> ".join(part.meaning for part in [*given, wanted])
    lemma = script.lemma(
        f"{binders('Prop', 'q', len(atoms))}:= {''.join(lets)}\n"
        f"  let v := {table('Prop', 'p', len(numbers))} in\n"
        f"  let c := {''.join(gates)}Wired{')' * len(gates)} in\n"
        f"  (tautology v c _ _ _ "
        f"{checked('entails', 'c', listed, wanted.data, _list('(list positive)', clauses))}\n"
        f"   (@eq_refl (list Prop) (wires v c)) : {statement})"
    )
    return script.apply(lemma, *atoms)


def _gate(op: str, parts: list[Read]) -> Read:
    constructor, function = _GATES[op]
    if op in ("and", "or"):
        meaning = "".join(f"({function} {part.meaning} " for part in parts[:-1])
        rest = _list("formula", [part.data for part in parts[1:]])
        closed = f"{meaning}{parts[-1].meaning}{')' * len(parts[1:])}"
        return Read(f"({constructor} {parts[0].data} {rest})", closed)
    if op == "implies":
        return Read(built(constructor, "", *parts).data, " -> ".join(p.meaning for p in parts))
    return built(constructor, function, *parts) if parts else Read(constructor, function)


def _renumbered(
    refutation: list[list[int]], formulas: Sequence[Term], numbers: dict[Term, int]
) -> list[str]:
    """The kernel numbers a formula before its parts, and has no number for `False`."""
    encoded = Clauses()
    for formula in formulas:
        encoded.literal(formula)
    ours = {n: numbers[formula] for formula, n in encoded.numbers.items() if formula != TRUE}
    true = encoded.numbers.get(TRUE)
    return [
        _list("positive", [positive(2 * ours[abs(n)] + (n < 0)) for n in clause if abs(n) in ours])
        for clause in refutation
        if true not in clause
    ]


def _list(type: str, items: Sequence[str]) -> str:
    return "".join(f"(@cons {type} {x} " for x in items) + f"(@nil {type})" + ")" * len(items)
