"""Convexity and the derivative at 0 from supporting lines. `calibrate --margin` uses these."""

from lemmas.ordinal.notation import NOTATION, PAPER, convex, slope
from proofs import Lemma, Proof, auto, example

supported = Lemma(
    "ordinal.support.convex",
    title="A function with a supporting line at each point is convex",
    source=PAPER.beyond(),
    definitions=NOTATION,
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
    source=PAPER.beyond(),
    definitions=NOTATION,
    statement="""all(
        slope(phi, d) for phi in functions(reals, reals) for d in reals
        for K in reals if K > 0 for r in reals if r > 0
        if all(0 <= phi(x) - phi(0) - d * x <= K * x**2 for x in interval(-r, r)))""",
)


@squeezed.proof
def _(p: Proof) -> None:
    between = p.given("all(0 <= phi(x) - phi(0) - d * x <= K * x**2 for x in interval(-r, r))")
    close = "all(abs(phi(x) - phi(0) - d * x) <= eta * abs(x) for x in reals if abs(x) <= {})"
    exists = f"any({close.format('delta')} for delta in reals if delta > 0)"
    with p.prove(f"all({exists} for eta in reals if eta > 0)") as limit:
        limit.obtain(
            "any(0 < s <= r and K * s <= eta for s in reals)", by=example("min(r, eta / K)")
        )
        with limit.prove(close.format("s")) as near:
            small = near.have("K * x**2 <= eta * abs(x)")
            near.conclude(by=auto(small, between))
        limit.conclude(by=example("s", near))
    p.conclude(by=auto(limit, slope))


unique = Lemma(
    "ordinal.support.unique",
    title="Where there is a derivative, it is the slope of each supporting line",
    source=PAPER.beyond(),
    definitions=NOTATION,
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
            """any(delta > 0 and all(abs(phi(z) - phi(0) - d * z) <= eta * abs(z)
                                     for z in reals if abs(z) <= delta) for delta in reals)""",
            by=auto(margin, p.given("slope(phi, d)")),
        )
        right = apart.have("m - d <= eta", by=auto(near.at(z="delta"), line.at(x="delta")))
        left = apart.have("d - m <= eta", by=auto(near.at(z="-delta"), line.at(x="-delta")))
        apart.conclude(by=auto(left, right))
