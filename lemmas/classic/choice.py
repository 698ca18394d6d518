"""Finitely many choices can be made at once."""

from proofs import Fact, Lemma, Proof, applying, auto, example

_TABLES = "functions(range(n), functions(range(n), vectors(n)))"


_AVAILABLE = """all(any(G(x, j, k, t) <= 0 for t in reals)
               for x in range(n) for j in range(n) for k in range(n))"""


def _table(V: str, entries: str) -> str:
    """There is a table V that is good at these entries."""
    return f"""any(all(G(x, j, k, {V}[x, j, k]) <= 0
                for x in range(n) for j in range(n) for k in range(n) if {entries})
            for {V} in {_TABLES})"""


choice = Lemma(
    "classic.choice.table",
    title="Finitely many choices make a table",
    source="Elementary",
    says="If each entry has a good value, one table is good in all of its first a layers.",
    statement=f"""all(
        {_table("V", "x < a")}
        for n in naturals
        for G in functions(integers, functions(integers, functions(integers, vectors(reals))))
        if {_AVAILABLE}
        for a in naturals)""",
)


@choice.proof
def _(p: Proof) -> None:
    def rows(b: str) -> str:
        return f"x < a - 1 or x == a - 1 and j < {b}"

    def entries(c: str) -> str:
        return f"{rows('b - 1')} or x == a - 1 and j == b - 1 and k < {c}"

    def reuse(case: Proof, known: Fact, good: str) -> None:
        case.conclude(by=example("U", case.obtain(_table("U", good), by=applying(known))))

    fewer_layers = p.induction("a")
    with p.prove(f"all({_table('V', rows('b'))} for b in naturals if a > 0)") as layer:
        fewer_rows = layer.induction("b")
        with layer.prove(f"all({_table('V', entries('c'))} for c in naturals if b > 0)") as row:
            fewer_entries = row.induction("c")
            with row.case("c == 0") as case:
                reuse(case, fewer_rows.at(b="b - 1"), rows("b - 1"))
            with row.case("c > 0") as case:
                rest = case.obtain(
                    _table("U", entries("c - 1")), by=applying(fewer_entries.at(c="c - 1"))
                )
                last = case.obtain(
                    """any(implies(a <= n and b <= n and c <= n, G(a - 1, b - 1, c - 1, z) <= 0)
                           for z in reals)""",
                    by=auto(p.given(_AVAILABLE).at(x="a - 1", j="b - 1", k="c - 1")),
                )
                table = "z if x == a - 1 and j == b - 1 and k == c - 1 else U[x, j, k]"
                case.conclude(by=example(f"lambda x, j, k: {table}", rest, last))
            row.conclude(by=auto())
        with layer.case("b == 0") as case:
            reuse(case, fewer_layers.at(a="a - 1"), "x < a - 1")
        with layer.case("b > 0") as case:
            reuse(case, row.at(c="n"), entries("n"))
        layer.conclude(by=auto())
    with p.case("a == 0") as case:
        case.conclude(by=example("lambda x, j, k: 0"))
    with p.case("a > 0") as case:
        reuse(case, layer.at(b="n"), rows("n"))
    p.conclude(by=auto())


near_minimisers = Lemma(
    "classic.choice.near-minimisers",
    title="A table of near minimisers",
    source="Elementary",
    says="Finitely many nonnegative functions come within δ of their infima, all in one table.",
    statement="""all(
        any(all(f(x, j, k, V[x, j, k]) <= inf(f(x, j, k, t) for t in reals) + delta
                for x in labels(m) for j in range(s + 1) for k in range(s + 1))
            for V in functions(labels(m), functions(range(s + 1), vectors(s + 1))))
        for m in naturals for s in naturals for delta in reals if delta > 0
        for f in functions(labels(m), functions(integers, functions(integers, vectors(reals))))
        if all(f(x, j, k, t) >= 0
               for x in labels(m) for j in integers for k in integers for t in reals))""",
)


@near_minimisers.proof
def _(p: Proof) -> None:
    p.let("least(x: int, j: int, k: int)", "inf(f(x, j, k, t) for t in reals)")
    p.let(
        "G(x: int, j: int, k: int, t: real)",
        "f(x, j, k, t) - least(x, j, k) - delta if x in labels(m) else 0",
    )
    p.let("n", "m + s + 1")
    with p.prove(_AVAILABLE) as available:
        with available.case("x in labels(m)") as case:
            lower = case.axiom(
                "infimum", D="reals", f="f(x, j, k)", a="0", M="least(x, j, k) + delta"
            )
            close = case.obtain(
                "any(f(x, j, k, z) < least(x, j, k) + delta for z in reals)", by=auto(lower)
            )
            case.conclude(by=example("z", close))
        with available.case("x not in labels(m)") as case:
            case.conclude(by=example("0"))
        available.conclude(by=auto())
    good = p.obtain(_table("U", "x < n"), by=applying(choice.at(a="n"), available))
    p.conclude(by=example("U", good))
    p.defined(by=example("0"))
