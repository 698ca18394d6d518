"""Lemma 4: when the order of the thresholds costs nothing."""

from lemmas.ordinal.absolute_error import cumulative, cumulative_order
from lemmas.ordinal.binary_risk import OPTIMA, at_as_binary, binary_risk
from lemmas.ordinal.infima import at_finite, at_infimum, binary_finite, binary_infimum, inhabited
from lemmas.ordinal.notation import PAPER, REBUILT
from proofs import Definitions, Lemma, Proof, auto, backward, example, extremum, termwise

SEPARABLE = Definitions(OPTIMA)
odd_part_falls = SEPARABLE.define(
    "odd_part_falls(phi: real -> real)",
    "all(phi(y) - phi(-y) <= phi(x) - phi(-x) for x in reals for y in reals if x <= y)",
    "φ(x) − φ(−x) does not increase.",
)
_SETTING = """for k in naturals if k >= 2 for phi in functions(reals, reals) if odd_part_falls(phi)
    for p in simplex(labels(k))"""
_HERE = {"k": "k", "phi": "phi", "p": "p"}

exchange = Lemma(
    "ordinal.at-decomposes.exchange",
    title="A later threshold gains more from a rise",
    source=PAPER.at("Lemma 4, proof"),
    definitions=SEPARABLE,
    statement=f"""all(
        binary_risk(phi, cumulative(k, p, j), y) - binary_risk(phi, cumulative(k, p, j), x)
        <= binary_risk(phi, cumulative(k, p, i), y) - binary_risk(phi, cumulative(k, p, i), x)
        {_SETTING} for i in range(1, k) for j in range(i, k)
        for x in reals for y in reals if x <= y)""",
)


@exchange.proof
def _(p: Proof) -> None:
    order = p.have("cumulative(k, p, i) <= cumulative(k, p, j)", by=termwise(cumulative))
    p.conclude(by=auto(binary_risk, order, p.given("odd_part_falls(phi)")))


ordering = Lemma(
    "ordinal.at-decomposes.ordering",
    title="Ordered thresholds do as well as any",
    source=PAPER.at("Lemma 4, proof"),
    definitions=SEPARABLE,
    statement=f"""all(
        any(AT_risk(k, phi, p, beta) <= AT_risk(k, phi, p, alpha) for beta in S(k))
        {_SETTING} for alpha in vectors(range(1, k)))""",
)


@ordering.proof
def _(p: Proof) -> None:
    p.let("F(i: int, x: real)", "binary_risk(phi, cumulative(k, p, i), x)")
    p.let("low(i: int)", "min(F(i, alpha[j]) for j in range(1, k))")
    p.let(
        "best(i: int)",
        "max(alpha[j] for j in range(1, k) if F(i, alpha[j]) == low(i))",
        why="The largest of the given values that serves threshold i best.",
    )
    with p.prove(
        """all(any(best(i) == alpha[j] and F(i, alpha[j]) == low(i) for j in range(1, k))
               and all(alpha[j] <= best(i) for j in range(1, k) if F(i, alpha[j]) == low(i))
               for i in range(1, k))"""
    ) as chosen:
        chosen.obtain("any(F(i, alpha[h]) == low(i) for h in range(1, k))", by=extremum())
        ties = "{n for n in range(1, k) if F(i, alpha[n]) == low(i)}"
        some = chosen.have(
            "any(best(i) == alpha[j] and F(i, alpha[j]) == low(i) for j in range(1, k))",
            by=auto(chosen.axiom("max_finite", D=ties, f="alpha", a="h")),
        )
        chosen.conclude(by=auto(some))
    with p.prove("all(best(i) <= best(i + 1) for i in range(1, k - 1))") as rising:
        first, second = (
            rising.obtain(
                f"""any(best({i}) == alpha[{j}] and F({i}, alpha[{j}]) == low({i})
                        for {j} in range(1, k))""",
                by=auto(chosen.at(i=i)),
            )
            for i, j in (("i", "m"), ("i + 1", "n"))
        )
        least = rising.have("low(i) <= F(i, alpha[n]) and low(i + 1) <= F(i + 1, alpha[m])")
        later = exchange.at(j="i + 1", x="alpha[n]", y="alpha[m]")
        rising.conclude(
            by=auto(first, second, least, later, chosen.at(i="i + 1", j="m")),
            why="If the later value were smaller, the earlier one would serve as well.",
        )
    inside = p.have("best in S(k)", by=auto(rising))
    with p.prove("all(F(i, best(i)) <= F(i, alpha[i]) for i in range(1, k))") as each:
        each.obtain(
            "any(best(i) == alpha[j] and F(i, alpha[j]) == low(i) for j in range(1, k))",
            by=auto(chosen),
        )
    summed = p.have(
        "sum(F(i, best(i)) for i in range(1, k)) <= sum(F(i, alpha[i]) for i in range(1, k))",
        by=termwise(over="i", then=auto(each)),
    )
    better = p.have(
        "AT_risk(k, phi, p, best) <= AT_risk(k, phi, p, alpha)",
        by=auto(summed, at_as_binary, at_as_binary.at(alpha="best")),
    )
    p.conclude(by=example("best", inside, better, then=auto()))


separate = Lemma(
    "ordinal.at-decomposes.infimum",
    title="Without the order, each threshold is optimised by itself",
    source=PAPER.at("Section 3.1"),
    definitions=SEPARABLE,
    says="The sum of the optimal binary risks is the greatest lower bound of the risk of AT.",
    statement="""all(
        all(AT_risk(k, phi, p, alpha)
            >= sum(binary_optimum(phi, cumulative(k, p, i)) for i in range(1, k))
            for alpha in vectors(range(1, k)))
        and all(M <= sum(binary_optimum(phi, cumulative(k, p, i)) for i in range(1, k))
                for M in reals
                if all(AT_risk(k, phi, p, alpha) >= M for alpha in vectors(range(1, k))))
        for k in naturals if k >= 2 for phi in functions(reals, reals) if has_floor(phi)
        for p in simplex(labels(k)))""",
)


@separate.proof
def _(p: Proof) -> None:
    p.let("F(i: int, x: real)", "binary_risk(phi, cumulative(k, p, i), x)")
    p.let("least(i: int)", "binary_optimum(phi, cumulative(k, p, i))")
    with p.prove("all(F(i, z) >= least(i) for i in range(1, k) for z in reals)") as each:
        at = {"phi": "phi", "q": "cumulative(k, p, i)"}
        floor = each.obtain(
            "any(all(F(i, x) >= M for x in reals) for M in reals)",
            by=auto(binary_finite.at(**at), cumulative_order),
        )
        each.conclude(by=auto(floor, binary_infimum.at(**at)))
    with p.prove(
        """all(AT_risk(k, phi, p, alpha) >= sum(least(i) for i in range(1, k))
               for alpha in vectors(range(1, k)))"""
    ) as lower:
        lower.have(
            "AT_risk(k, phi, p, alpha) == sum(F(i, alpha[i]) for i in range(1, k))",
            by=auto(at_as_binary),
        )
        lower.have(
            "... >= sum(least(i) for i in range(1, k))",
            by=termwise(over="i", then=auto(each.at(z="alpha[i]"))),
        )
    bounds = "all(sum(F(i, a[i]) for i in range(1, {})) >= {} for a in vectors(range(1, k)))"
    with p.prove(
        f"""all(M <= sum(least(i) for i in range(1, n))
                for n in labels(k) for M in reals if {bounds.format("n", "M")})""",
        why="Take the infimum over one threshold at a time.",
    ) as greatest:
        fewer = greatest.induction("n")
        given = greatest.given(bounds.format("n", "M"))
        with greatest.case("n > 1") as case:
            case.let("rest", "sum(least(i) for i in range(1, n - 1))")
            with case.prove("all(F(n - 1, x) >= M - rest for x in reals)") as last:
                with last.prove(bounds.format("n - 1", "M - F(n - 1, x)")) as others:
                    others.let("b(i: int)", "x if i == n - 1 else a[i]")
                    same = others.have(
                        """sum(F(i, b(i)) for i in range(1, n - 1))
                           == sum(F(i, a[i]) for i in range(1, n - 1))""",
                        by=termwise(),
                    )
                    others.conclude(by=auto(same, given.at(a="b")))
                last.conclude(by=auto(others, fewer.at(n="n - 1", M="M - F(n - 1, x)")))
            infimum = binary_infimum.at(q="cumulative(k, p, n - 1)", M="M - rest", z="0")
            case.conclude(by=auto(last, infimum))
        greatest.conclude(by=auto(given.at(a="lambda i: 0")))
    with p.prove(
        """all(M <= sum(least(i) for i in range(1, k)) for M in reals
               if all(AT_risk(k, phi, p, alpha) >= M for alpha in vectors(range(1, k))))"""
    ) as upper:
        summed = upper.have(bounds.format("k", "M"), by=auto(at_as_binary))
        upper.conclude(by=auto(summed, greatest.at(n="k")))
    p.conclude(by=auto(lower, upper))
    p.defined(by=backward(binary_finite, cumulative_order))


_FREE = "inf(AT_risk(k, phi, p, alpha) for alpha in vectors(range(1, k)))"

free_finite = Lemma(
    "ordinal.at-decomposes.finite",
    title="Without the order, the risk of AT is still bounded below",
    source=PAPER.at("Lemma 4"),
    definitions=SEPARABLE,
    statement="""all(
        any(True for alpha in vectors(range(1, k)))
        and any(all(AT_risk(k, phi, p, alpha) >= M for alpha in vectors(range(1, k)))
                for M in reals)
        for k in naturals if k >= 2 for phi in functions(reals, reals) if has_floor(phi)
        for p in simplex(labels(k)))""",
)


@free_finite.proof
def _(p: Proof) -> None:
    some = p.have("any(True for alpha in vectors(range(1, k)))", by=example("lambda i: 0"))
    bounded = p.have(
        "any(all(AT_risk(k, phi, p, alpha) >= M for alpha in vectors(range(1, k))) for M in reals)",
        by=example(
            "sum(binary_optimum(phi, cumulative(k, p, i)) for i in range(1, k))",
            separate,
            then=auto(),
        ),
    )
    p.conclude(by=auto(some, bounded))


optimum_separates = Lemma(
    "ordinal.at-decomposes.optimum",
    title="The optimal risk of AT is a sum of optimal binary risks",
    source=PAPER.at("Lemma 4"),
    definitions=SEPARABLE,
    statement=f"""all(
        AT_optimum(k, phi, p) == {_FREE}
        == sum(binary_optimum(phi, cumulative(k, p, i)) for i in range(1, k))
        {_SETTING} if has_floor(phi))""",
)


@optimum_separates.proof
def _(p: Proof) -> None:
    p.let("total", "sum(binary_optimum(phi, cumulative(k, p, i)) for i in range(1, k))")
    p.let("free", _FREE)
    p.obtain("any(True for start in S(k))", by=auto(inhabited))
    anywhere = "all(AT_risk(k, phi, p, alpha) >= {} for alpha in vectors(range(1, k)))"
    lower = p.have(anywhere.format("total"), by=auto(separate))
    ordered = p.have("all(AT_risk(k, phi, p, beta) >= total for beta in S(k))", by=auto(lower))
    infimum = at_infimum.at(M="total")
    with p.prove(anywhere.format("AT_optimum(k, phi, p)")) as constrained:
        constrained.obtain(
            "any(AT_risk(k, phi, p, beta) <= AT_risk(k, phi, p, alpha) for beta in S(k))",
            by=auto(ordering),
        )
        constrained.conclude(by=auto(ordered, infimum.at(alpha="beta")))
    first = p.have(
        "AT_optimum(k, phi, p) == total",
        by=auto(
            ordered, constrained, infimum.at(alpha="start"), separate.at(M="AT_optimum(k, phi, p)")
        ),
    )
    over = {"D": "vectors(range(1, k))", "f": "AT_risk(k, phi, p)", "M": "total"}
    with p.prove(anywhere.format("free")) as unconstrained:
        unconstrained.conclude(by=auto(lower, p.axiom("infimum", a="alpha", **over)))
    second = p.have(
        "free == total",
        by=auto(lower, unconstrained, p.axiom("infimum", a="start", **over), separate.at(M="free")),
    )
    p.conclude(by=auto(first, second))
    p.defined(by=backward(inhabited, at_finite, free_finite, binary_finite, cumulative_order))


_SWAPPED = "lambda n: alpha[j] if n == i else alpha[i] if n == j else alpha[n]"
_SWAP = f"""all(AT_risk(k, phi, p, {_SWAPPED}) <= AT_risk(k, phi, p, alpha)
                for alpha in vectors(range(1, k)) for i in range(1, k) for j in range(i + 1, k)
                if alpha[j] < alpha[i])"""

at_decomposes = Lemma(
    "ordinal.at-decomposes",
    title="The order of the thresholds costs nothing",
    source=PAPER.at("Lemma 4"),
    definitions=SEPARABLE,
    says="If φ(x) − φ(−x) does not increase, ordered thresholds do as well as any, swapping an "
    "inverted pair never raises the risk of AT, and A* is the sum of the optimal binary risks.",
    differs="The paper's proof starts from a minimiser, and none is assumed here. The infima are "
    "written out only if φ is bounded below; the first part makes them equal in any case. "
    f"The paper's display is rebuilt. {REBUILT}",
    statement=f"""all(
        all(any(AT_risk(k, phi, p, beta) <= AT_risk(k, phi, p, alpha) for beta in S(k))
            for alpha in vectors(range(1, k)))
        and {_SWAP}
        and implies(has_floor(phi),
                    AT_optimum(k, phi, p) == {_FREE}
                    == sum(binary_optimum(phi, cumulative(k, p, i)) for i in range(1, k)))
        {_SETTING})""",
)


@at_decomposes.proof
def _(p: Proof) -> None:
    with p.prove(_SWAP) as swap:
        swap.let("F(n: int, x: real)", "binary_risk(phi, cumulative(k, p, n), x)")
        swap.let("swapped(n: int)", "alpha[j] if n == i else alpha[i] if n == j else alpha[n]")
        change = swap.have(
            """sum(F(n, swapped(n)) - F(n, alpha[n]) for n in range(1, k))
               == sum(F(i, alpha[j]) - F(i, alpha[i]) for n in range(1, k) if n == i)
                  + sum(F(j, alpha[i]) - F(j, alpha[j]) for n in range(1, k) if n == j)""",
            by=termwise(),
            why="Only two terms change.",
        )
        later = exchange.at(x="alpha[j]", y="alpha[i]")
        swap.conclude(by=auto(change, later, at_as_binary, at_as_binary.at(alpha="swapped")))
    p.conclude(by=auto(ordering, swap, optimum_separates))
    p.defined(by=backward(inhabited, at_finite, free_finite, binary_finite, cumulative_order))
