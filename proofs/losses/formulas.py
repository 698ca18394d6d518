"""Losses that are given by a name or by a formula."""

import ast
import difflib
import re
from contextlib import suppress
from fractions import Fraction
from itertools import combinations
from math import comb, lcm

from flint import fmpq, fmpz

from proofs.kernel.symmetry import MAX_LABELS, NotSymmetric, OrbitEvaluator
from proofs.language.errors import InputError, Undefined, Unknown
from proofs.language.evaluate import Evaluator
from proofs.language.parser import parse
from proofs.language.sorts import INT, REAL, SET
from proofs.language.source import show
from proofs.language.syntax import Syntax
from proofs.language.terms import Term, abstract, variable
from proofs.language.values import Value, ordered, powerset
from proofs.losses.loss import MAX_SIDE, Formula, Loss, fraction, numbered, too_large
from proofs.losses.numbers import MAX_DIGITS
from proofs.losses.symmetric_loss import SymmetricLoss

NAMED = {
    "jaccard": "1 - len(A & B) / len(A | B) if A | B != set() else 0",
    "f1": "1 - 2 * len(A & B) / (len(A) + len(B)) if A | B != set() else 0",
    "hamming": "len(A | B) - len(A & B)",
    "zero-one": "0 if y == r else 1",
    "absolute": "abs(y - r)",
    "squared": "(y - r)**2",
}
_NAMES = (*NAMED, "abstain", "top-k")
_STEPS = 5_000_000  # for all the entries together
_ORBIT_STEPS = 2_000_000  # the same, up to symmetry
_LARGEST, _TOO_LONG = fmpz(10) ** MAX_DIGITS, f"has more than {MAX_DIGITS} digits"
_COMMON_DIGITS = 2000  # exact elimination clears denominators
_COMMON = 10**_COMMON_DIGITS


def from_text(text: str, size: int | None) -> Loss | SymmetricLoss:
    """A loss is left unlisted only if it is too large to list."""
    name = text.strip().lower().replace("_", "-")
    name = "zero-one" if re.fullmatch(r"0 ?[-–/]? ?1|zero.?one", name) else name
    top, abstain = re.fullmatch(r"top-(k|[0-9]{1,4})", name), re.fullmatch(r"abstain(:.+)?", name)
    if name in NAMED:
        return _from_formula(name, NAMED[name], _size(name, size))
    if top:
        return _top(2 if top[1] == "k" else int(top[1]), _size(name, size))
    if abstain:
        return _abstain(name, (abstain[1] or ":1/2")[1:], _size(name, size))
    words = set(re.findall(r"[^\W\d]\w*", text))
    if re.fullmatch(r"[\w-]+", name) and not words <= {"y", "r", "A", "B"}:
        near = difflib.get_close_matches(name, _NAMES, 1)
        advice = f"did you mean {near[0]}?" if near else f"the names are {', '.join(_NAMES)}"
        raise InputError(f"{text[:60]!r} is neither a file nor the name of a loss: {advice}")
    if not words:
        raise InputError(f"{text[:60]!r} is no loss: a formula names y and r, or the sets A and B")
    return _from_formula(" ".join(text.split()), text, size)


def _size(name: str, size: int | None) -> int:
    if size is None:
        raise InputError(f"{name[:60]} needs --size N, the number of labels")
    if type(size) is not int or size < 1:
        raise InputError(f"--size must be a whole number from 1 up, not {size!r}")
    if size > MAX_SIDE:
        raise too_large(f"{name[:60]} of size {size}")
    return size


def subsets(size: int) -> tuple[frozenset[int], ...]:
    return ordered(powerset(frozenset(range(1, size + 1))))


def set_label(labels: frozenset[int]) -> str:
    return "{" + ",".join(map(str, sorted(labels))) + "}"


def _term(text: str) -> tuple[Term, bool]:
    names = {node.id for node in ast.walk(Syntax(text).tree) if isinstance(node, ast.Name)}
    on_sets = bool(names & {"A", "B"})
    scope = {name: variable(name, SET if on_sets else INT) for name in ("AB" if on_sets else "yr")}
    return parse(text, scope, REAL), on_sets


def _from_formula(name: str, text: str, size: int | None) -> Loss | SymmetricLoss:
    term, on_sets = _term(text)
    if on_sets and type(size) is int and size > MAX_LABELS:
        raise InputError(f"{name[:60]} is too large: sets may have up to {MAX_LABELS} labels")
    size = _size(name, size)
    formula = Formula(text, size, on_sets)
    if on_sets and 2**size > MAX_SIDE:
        try:
            return _by_sizes(name, formula)
        except NotSymmetric as error:
            limit = too_large(f"{name[:60]} on {size} labels")
            raise InputError(
                f"{limit}, unless the formula treats all labels alike. Here {error}"
            ) from None
        except Unknown as error:
            raise InputError(f"the loss cannot be computed on {size} labels: {error}") from None
    points: tuple[Value, ...] = subsets(size) if on_sets else tuple(range(1, size + 1))
    labels = tuple(map(set_label, points)) if on_sets else numbered(size)
    if symmetric := symmetric_form(name, formula):
        table = [[{t: fraction(x) for t, x in at.items()} for at in row] for row in symmetric.table]
        sized = [(len(point), sum(1 << label for label in point)) for point in points]
        rows = (tuple(table[i][j][(a & b).bit_count()] for j, b in sized) for i, a in sized)
        return Loss(name, labels, labels, tuple(rows), formula=formula)
    evaluator, (row, column) = (
        Evaluator(_STEPS // len(points) ** 2, None),
        "AB" if on_sets else "yr",
    )
    known: dict[Value, Fraction] = {}

    def entry(outcome: Value, report: Value) -> Fraction:
        place = {row: outcome, column: report}
        try:
            value = evaluator.value(term, place)
        except Undefined as error:
            raise _bad(f"is undefined ({error})", place) from None
        except Unknown as error:
            raise _bad(f"cannot be computed ({error})", place) from None
        if not isinstance(value, int | fmpq):
            raise _bad("is not a rational number", place)
        if value not in known:
            if _too_long(value):
                raise _bad(_TOO_LONG, place)
            known[value] = fraction(value)
        return known[value]

    entries = tuple(tuple(entry(outcome, report) for report in points) for outcome in points)
    return Loss(name, labels, labels, entries, formula=formula)


def _too_long(value: int | fmpq) -> bool:
    return not (-_LARGEST < value.numerator < _LARGEST and value.denominator < _LARGEST)


def _bad(cause: str, place: dict[str, Value]) -> InputError:
    where = ", ".join(f"{name} = {show(value)}" for name, value in place.items())
    return InputError(f"the loss {cause} at {where}")


def symmetric_form(name: str, formula: Formula | None) -> SymmetricLoss | None:
    """The loss by the sizes of the sets, if its formula shows that it depends on no more."""
    with suppress(Unknown):
        return _by_sizes(name, formula) if formula and formula.on_sets else None
    return None


def _by_sizes(name: str, formula: Formula) -> SymmetricLoss:
    """The kernel's evaluator raises Unknown for a formula that could tell labels apart."""
    size, term = formula.size, _term(formula.text)[0]
    function = abstract(variable("A", SET), abstract(variable("B", SET), term))
    loss = OrbitEvaluator(size, _ORBIT_STEPS).compile(function)(())

    def entry(i: int, j: int, t: int) -> fmpq:
        try:
            value = fmpq(loss((1 << i) - 1)((1 << t) - 1 | (1 << i + j - t) - (1 << i)))
            if not _too_long(value):
                return value
            cause = _TOO_LONG
        except Undefined as error:
            cause = f"is undefined ({error})"
        report = frozenset([*range(1, t + 1), *range(i + 1, i + j - t + 1)])
        raise _bad(cause, {"A": frozenset(range(1, i + 1)), "B": report})

    sizes = range(size + 1)
    table = [
        [{t: entry(i, j, t) for t in range(max(0, i + j - size), min(i, j) + 1)} for j in sizes]
        for i in sizes
    ]
    common = 1
    for denominator in {int(x.q) for row in table for at in row for x in at.values()}:
        if (common := lcm(common, denominator)) >= _COMMON:
            raise Unknown(f"the entries have no common denominator of {_COMMON_DIGITS} digits")
    return SymmetricLoss(name, formula, table)


def _abstain(name: str, cost: str, size: int) -> Loss:
    rows = [[*(int(y != r) for r in range(size)), cost] for y in range(size)]
    return Loss.of(rows, reports=(*numbered(size), "abstain"), name=name)


def _top(k: int, size: int) -> Loss:
    if not 1 <= k <= size:
        raise InputError(f"top-{k} needs k from 1 up to --size, which is {size}")
    if comb(size, k) > MAX_SIDE:
        raise too_large(f"top-{k} on {size} labels")
    reports = [frozenset(chosen) for chosen in combinations(range(1, size + 1), k)]
    rows = [[int(y not in report) for report in reports] for y in range(1, size + 1)]
    return Loss.of(rows, reports=[set_label(report) for report in reports], name=f"top-{k}")
