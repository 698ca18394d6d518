"""When the risk of GAT attains its infimum."""

from lemmas.classic.convex_programs import PROGRAMS, attained, convex_on
from lemmas.classic.secants import growth
from lemmas.ordinal.gat_risk import decomposition, weights
from lemmas.ordinal.notation import NOTATION, PAPER, REBUILT, c, minimiser, u, v
from proofs import Lemma, Proof, applying, auto, example, termwise

convex_risk = Lemma(
    "ordinal.gat-convex",
    title="The risk of GAT is convex",
    source=PAPER.at("Theorem 13, proof"),
    definitions={**NOTATION, **PROGRAMS},
    differs=REBUILT,
    statement="""all(
        convex_on(range(1, k), A(k, g, phi, p))
        for k in naturals for g in admissible(k) for phi in functions(reals, reals) if convex(phi)
        for p in simplex(labels(k)))""",
)


@convex_risk.proof
def _(p: Proof) -> None:
    p.let("F(i: int, s: real)", "u(k, g, p, i) * phi(s) + v(k, g, p, i) * phi(-s)")
    chord = p.given("convex(phi)")
    with p.prove(
        """all(A(k, g, phi, p, z) <= t * A(k, g, phi, p, x) + (1 - t) * A(k, g, phi, p, y)
               for x in vectors(range(1, k)) for y in vectors(range(1, k)) for t in interval(0, 1)
               for z in vectors(range(1, k))
               if all(z[i] == t * x[i] + (1 - t) * y[i] for i in range(1, k)))"""
    ) as mix:
        with mix.prove(
            "all(F(i, z[i]) <= t * F(i, x[i]) + (1 - t) * F(i, y[i]) for i in range(1, k))"
        ) as each:
            sides = each.have(
                """phi(z[i]) <= t * phi(x[i]) + (1 - t) * phi(y[i])
                   and phi(-z[i]) <= t * phi(-x[i]) + (1 - t) * phi(-y[i])""",
                by=auto(chord.at(x="x[i]", y="y[i]"), chord.at(x="-x[i]", y="-y[i]")),
            )
            each.conclude(by=auto(sides, weights))
        total = mix.have(
            """sum(F(i, z[i]) for i in range(1, k))
               <= t * sum(F(i, x[i]) for i in range(1, k))
                  + (1 - t) * sum(F(i, y[i]) for i in range(1, k))""",
            by=termwise(over="i", then=auto(each)),
        )
        mix.conclude(by=auto(total, *(decomposition.at(alpha=name) for name in "xyz")))
    p.conclude(by=auto(convex_on, mix))


neighbours = Lemma(
    "ordinal.gat-neighbours",
    title="A threshold weighs at least its two neighbouring labels",
    source=PAPER.at("Theorem 13, proof"),
    definitions=NOTATION,
    differs=REBUILT,
    statement="""all(
        u(k, g, p, i) >= p[i] * c(g, 1) and v(k, g, p, i) >= p[i + 1] * c(g, 1)
        for k in naturals for g in admissible(k) for p in simplex(labels(k))
        for i in range(1, k))""",
)


@neighbours.proof
def _(p: Proof) -> None:
    rising = p.have("all(c(g, j) >= 0 for j in range(1, k))", by=auto(c))
    p.conclude(by=termwise(u, v, rising, apart="i, i + 1"))


has_minimiser = Lemma(
    "ordinal.gat-minimiser",
    title="GAT has a minimiser when every label is possible",
    source=PAPER.at("Theorem 13, proof"),
    definitions={**NOTATION, **PROGRAMS},
    says="If c₁ > 0, φ is convex and bounded below, and p has full support, the risk of GAT "
    "attains its infimum.",
    differs=f"The paper takes a minimiser for granted. {REBUILT}",
    statement="""all(
        any(minimiser(k, g, phi, p, alpha) for alpha in S(k))
        for k in naturals if k >= 2 for g in admissible(k) if c(g, 1) > 0
        for phi in functions(reals, reals) if convex(phi)
        for low in reals if all(phi(x) >= low for x in reals)
        for p in simplex(labels(k)) if all(p[y] > 0 for y in labels(k)))""",
)


@has_minimiser.proof
def _(p: Proof) -> None:
    p.let("zero(i: int)", "0 * low")
    p.let("risk(a: int -> real)", "A(k, g, phi, p, a)")
    p.let("drop(j: int, a: int -> real)", "a[j] - a[j + 1]")
    p.let(
        "rise(i: int, s: real)",
        "u(k, g, p, i) * (phi(s) - low) + v(k, g, p, i) * (phi(-s) - low)",
    )
    p.let("B", "sum(rise(i, 0) for i in range(1, k))")
    bounded = p.given("all(phi(x) >= low for x in reals)")
    shifted = p.have(
        """all(risk(a) - risk(zero) == sum(rise(i, a[i]) for i in range(1, k)) - B
               for a in vectors(range(1, k)))""",
        by=auto(decomposition),
    )
    with p.case("all(phi(x) == phi(0) for x in reals)", why="Every decision is as good.") as case:
        same = case.have(
            "all(sum(rise(i, a[i]) for i in range(1, k)) == B for a in vectors(range(1, k)))",
            by=termwise(),
        )
        case.conclude(by=example("zero", minimiser, same, shifted, then=auto()))
    with p.case("any(phi(x) != phi(0) for x in reals)") as case:
        case.obtain("any(phi(w) != phi(0) for w in reals)")
        with case.prove(
            """all(any(all(abs(y[i]) <= radius for y in vectors(range(1, k))
                           if all(drop(j, y) <= 0 for j in range(1, k - 1))
                           if risk(y) <= risk(zero))
                       for radius in reals)
                   for i in range(1, k))""",
            why="Both weights are positive, so a threshold far from 0 costs too much.",
        ) as box:
            possible = box.have("p[i] > 0 and p[i + 1] > 0")
            heavy = box.have(
                "u(k, g, p, i) > 0 and v(k, g, p, i) > 0",
                by=auto(possible, neighbours),
            )
            box.let("level", "low + max(B / u(k, g, p, i), B / v(k, g, p, i))")
            within = box.obtain(
                """any(all(abs(x) <= R for x in reals if phi(x) <= level and phi(-x) <= level)
                       for R in reals)""",
                by=auto(growth.at(z="w")),
            )
            with box.prove(
                "all(abs(y[i]) <= R for y in vectors(range(1, k)) if risk(y) <= risk(zero))"
            ) as each:
                signs = auto(weights.at(i="j"), bounded.at(x="y[j]"), bounded.at(x="-y[j]"))
                one = each.have(
                    "rise(i, y[i]) <= sum(rise(j, y[j]) for j in range(1, k))",
                    by=termwise(apart="i", then=signs),
                )
                cheap = each.have("rise(i, y[i]) <= B", by=auto(one, shifted.at(a="y")))
                both = each.have(
                    "phi(y[i]) <= level and phi(-y[i]) <= level",
                    by=auto(cheap, heavy, bounded.at(x="y[i]"), bounded.at(x="-y[i]")),
                )
                each.conclude(by=auto(both, within.at(x="y[i]")))
            box.conclude(by=example("R", each))
        objective = case.have("convex_on(range(1, k), risk)", by=auto(convex_risk))
        order = case.have(
            "all(convex_on(range(1, k), drop(j)) for j in range(1, k - 1))", by=auto(convex_on)
        )
        function = case.have(
            "risk in functions(vectors(range(1, k)), reals)", by=auto(objective.at(t="1"))
        )
        program = attained.at(n="k", m="k - 1", f="risk", h="drop", start="zero")
        solution = case.obtain(
            """any(all(drop(j, best) <= 0 for j in range(1, k - 1))
                   and all(risk(best) <= risk(y) for y in vectors(range(1, k))
                           if all(drop(j, y) <= 0 for j in range(1, k - 1)))
                   for best in vectors(range(1, k)))""",
            by=applying(program, function, objective, order, box),
        )
        least = case.have("minimiser(k, g, phi, p, best)", by=auto(minimiser, solution))
        case.conclude(by=example("best", solution, least))
