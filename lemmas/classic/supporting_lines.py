"""Convexity and the derivative at 0 from supporting lines. `calibrate --margin` uses these."""

from lemmas.classic.convexity import CONVEXITY, both_sides, convex, slope
from proofs import Lemma, Proof, applying, auto, example

supported = Lemma(
    "ordinal.support.convex",
    title="A function with a supporting line at each point is convex",
    source="Elementary",
    definitions=CONVEXITY,
    statement="""all(
        convex(phi) for phi in functions(reals, reals) for m in functions(reals, reals)
        if all(phi(x) >= phi(a) + m(a) * (x - a) for a in reals for x in reals))""",
)


@supported.proof
def _(p: Proof) -> None:
    line = p.given("all(phi(x) >= phi(a) + m(a) * (x - a) for a in reals for x in reals)")
    with p.prove(
        """all(phi(t * x + (1 - t) * y) <= t * phi(x) + (1 - t) * phi(y)
               for x in reals for y in reals for t in interval(0, 1))"""
    ) as chord:
        between = "t * x + (1 - t) * y"
        chord.conclude(by=auto(line.at(a=between), line.at(a=between, x="y")))
    p.conclude(by=auto(chord, convex))


squeezed = Lemma(
    "ordinal.support.slope",
    title="A function between a line and a parabola that touch at 0 has their slope",
    source="Elementary",
    definitions=CONVEXITY,
    statement="""all(
        slope(phi, d) for phi in functions(reals, reals) for d in reals
        for K in reals if K > 0 for r in reals if r > 0
        if all(0 <= phi(x) - phi(0) - d * x <= K * x**2 for x in interval(-r, r)))""",
)


@squeezed.proof
def _(p: Proof) -> None:
    between = p.given("all(0 <= phi(x) - phi(0) - d * x <= K * x**2 for x in interval(-r, r))")
    with p.prove(
        """all(any(all(abs(phi(x) - phi(0) - d * x) <= eta * abs(x)
                       for x in reals if abs(x) <= delta) for delta in reals if delta > 0)
               for eta in reals if eta > 0)"""
    ) as limit:
        limit.obtain(
            "any(0 < s <= r and K * s <= eta for s in reals)", by=example("min(r, eta / K)")
        )
        with limit.prove(
            "all(abs(phi(x) - phi(0) - d * x) <= eta * abs(x) for x in reals if abs(x) <= s)"
        ) as near:
            small = near.have("K * x**2 <= eta * abs(x)")
            near.conclude(by=auto(small, between))
        limit.conclude(by=example("s", near))
    p.conclude(by=auto(limit, slope))


unique = Lemma(
    "ordinal.support.unique",
    title="Where there is a derivative, it is the slope of each supporting line",
    source="Elementary",
    definitions=CONVEXITY,
    statement="""all(
        d == m for phi in functions(reals, reals) for m in reals
        if all(phi(x) >= phi(0) + m * x for x in reals) for d in reals if slope(phi, d))""",
)


@unique.proof
def _(p: Proof) -> None:
    line = p.given("all(phi(x) >= phi(0) + m * x for x in reals)")
    with p.case("d != m", why="This case is impossible.") as apart:
        margin = apart.obtain(
            "any(0 < eta < abs(d - m) for eta in reals)", by=example("abs(d - m) / 2")
        )
        near = apart.obtain(
            """any(t > 0 and abs(phi(t) - phi(0) - d * t) <= eta * t
                   and abs(phi(-t) - phi(0) + d * t) <= eta * t for t in reals)""",
            by=applying(both_sides.at(radius="1")),
        )
        apart.conclude(by=auto(margin, near, line.at(x="t"), line.at(x="-t")))


from_tangents = Lemma(
    "classic.smooth-convex",
    title="Tangents with a slope that is Lipschitz at 0",
    source="Elementary",
    definitions=CONVEXITY,
    says="A function that lies above a line at each point is convex, and is differentiable at 0 "
    "if the slopes of these lines are Lipschitz there.",
    statement="""all(
        convex(phi) and slope(phi, D(0))
        for phi in functions(reals, reals) for D in functions(reals, reals)
        if all(phi(y) >= phi(x) + D(x) * (y - x) for x in reals for y in reals)
        if all(abs(D(x) - D(0)) <= 2 * abs(x) for x in interval(-1/2, 1/2)))""",
)


@from_tangents.proof
def _(p: Proof) -> None:
    line = p.given("all(phi(y) >= phi(x) + D(x) * (y - x) for x in reals for y in reals)")
    steady = p.given("all(abs(D(x) - D(0)) <= 2 * abs(x) for x in interval(-1/2, 1/2))")
    with p.prove(
        "all(0 <= phi(x) - phi(0) - D(0) * x <= 2 * x**2 for x in interval(-1/2, 1/2))"
    ) as near:
        near.conclude(by=auto(line.at(x="0", y="x"), line.at(y="0"), steady))
    shape = p.have("convex(phi)", by=applying(supported.at(m="D")))
    p.conclude(by=applying(squeezed.at(d="D(0)", K="2", r="1/2"), near, shape))
