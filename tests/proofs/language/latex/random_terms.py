"""Seeded random terms with every operator, and with names that invite confusion."""

from fractions import Fraction

from proofs.language.definitions import Definitions
from proofs.language.sorts import BOOL, INT, REAL, SET, function
from proofs.language.terms import FALSE, TRUE, abstract, bind, fresh, make, number, variable

NOTATION = Definitions()
NORM = NOTATION.define("norm(v: int -> real, n: int)", "v[n]")
SCALE = NOTATION.define("g(n: int, m: int)", "n * m")
HINTS = ["x", "i", "g", "alpha", "α", "u_1", "x_hat", "é", "数", "naïve_rate", "Δx", "max", "_"]
VECTOR, CURVE = variable("u", function(INT, REAL)), variable("phi", function(REAL, REAL))
FREE = (variable("x", REAL), variable("n", INT), variable("A", SET), variable("P", BOOL))

# An operator and the kinds of its arguments: integer, real, set, boolean, domain of integers.
FORMS = {
    "i": "add:ii sub:ii mul:ii neg:i abs:i factorial:i binomial:ii len:s floor:r ceil:r ite:bii "
    "larger:ii smaller:ii whole:r sum:s.i max:s.i call:ii",
    "r": "add:rr sub:rr mul:rr div:rr pow:rr neg:r abs:r sqrt:r exp:r log:r erf:r ite:brr root: "
    "sum:s.r prod:s.r min:d.r sup:d.r inf:d.r entry:i value:r lambda:i",
    "s": "union:ss inter:ss minus:ss range:ii set:i set:ii set: filter:s.b ite:bss",
    "b": "lt:rr le:ii gt:rr ge:rr eq:rr eq:bb ne:ii ne:bb eq:ss in:id subset:ss not:b and:bb "
    "and:bbb or:bb implies:bb all:d.b any:d.b ite:bbb space:s",
    "d": "naturals: integers: range:ii filter:d.b union:ss",
}
SORTS = {"i": [INT], "r": [INT, REAL], "s": [SET], "d": [SET], "b": [BOOL]}


def random_term(rng, kind, size, scope=FREE):
    """A term of about `size` operators."""
    if size <= 0:
        constants = {
            "i": [number(0), number(1), number(2)],
            "r": [number(1), number(-1), number(Fraction(1, 2))],
            "b": [rng.choice([TRUE, FALSE])],
        }
        names = [var for var in scope if var.sort in SORTS[kind]]
        return rng.choice(names * 2 + constants.get(kind, []))
    op, kinds = rng.choice(FORMS[kind].split()).split(":")
    cuts = sorted(rng.randrange(size) for _ in kinds.replace(".", "")[1:])
    sizes = [b - a for a, b in zip([0, *cuts], [*cuts, size - 1], strict=True)]
    var = fresh(rng.choice(HINTS), INT)
    if "." in kinds:
        body = random_term(rng, kinds[2], sizes[1], (*scope, var))
        return bind(op, var, random_term(rng, kinds[0], sizes[0], scope), body)
    if op == "lambda":
        body = random_term(rng, "r", size - 1, (*scope, var))
        return make("call", abstract(var, body), number(1), data=NORM)
    args = [random_term(rng, k, n, scope) for k, n in zip(kinds, sizes, strict=False)]
    if op == "space":
        return _over_a_space(rng, args[0])
    if op in ("entry", "value"):
        return make("apply", VECTOR if op == "entry" else CURVE, *args)
    if op == "root":
        args = [number(n) for n in (rng.randrange(2), -2, 0, 1)]
    return make(op, *args, data={"set": INT, "call": SCALE}.get(op))


def _over_a_space(rng, indices):
    space = rng.choice(
        [
            make("subsets", indices),
            make("simplex", indices),
            make("functions", indices, make("reals")),
            make("functions", indices, make("interval", number(0), number(1))),
        ]
    )
    sort = space.sort.parts[0]
    outer, inner = (fresh(rng.choice(HINTS), sort) for _ in range(2))
    return bind("all", outer, space, bind("any", inner, space, make("in", outer, space)))
