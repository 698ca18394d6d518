"""Convex functions on the real line, and their derivative at 0."""

from proofs import Definitions, Lemma, Proof, applying, auto, example

CONVEXITY = Definitions()
define = CONVEXITY.define

convex = define(
    "convex(phi: real -> real)",
    """all(phi(t * x + (1 - t) * y) <= t * phi(x) + (1 - t) * phi(y)
           for x in reals for y in reals for t in interval(0, 1))""",
    "The function is convex on the real line.",
)
slope = define(
    "slope(phi: real -> real, d: real)",
    """all(any(all(abs(phi(x) - phi(0) - d * x) <= eta * abs(x) for x in reals if abs(x) <= delta)
               for delta in reals if delta > 0)
           for eta in reals if eta > 0)""",
    "The function is differentiable at 0, with derivative d.",
)
both_sides = Lemma(
    "classic.slope.both-sides",
    title="A short step to either side of 0 follows the tangent",
    source="Elementary",
    definitions=CONVEXITY,
    statement="""all(
        any(0 < t <= radius and abs(phi(t) - phi(0) - d * t) <= eta * t
            and abs(phi(-t) - phi(0) + d * t) <= eta * t for t in reals)
        for phi in functions(reals, reals) for d in reals if slope(phi, d)
        for eta in reals if eta > 0 for radius in reals if radius > 0)""",
)


@both_sides.proof
def _(p: Proof) -> None:
    near = p.obtain(
        """any(delta > 0 and all(abs(phi(z) - phi(0) - d * z) <= eta * abs(z)
                                 for z in reals if abs(z) <= delta) for delta in reals)""",
        by=auto(p.given("slope(phi, d)")),
    )
    p.obtain("any(0 < s <= min(delta, radius) for s in reals)", by=example("min(delta, radius)"))
    p.conclude(by=example("s", near.at(z="s"), near.at(z="-s")))


tangent = Lemma(
    "classic.tangent",
    title="A convex function lies above its tangent",
    source="Elementary",
    definitions=CONVEXITY,
    statement="""all(
        phi(x) >= phi(0) + d * x
        for phi in functions(reals, reals) if convex(phi) for d in reals if slope(phi, d)
        for x in reals)""",
)


@tangent.proof
def _(p: Proof) -> None:
    with p.case("phi(x) < phi(0) + d * x", why="This case is impossible.") as below:
        margin = below.obtain(
            "any(eta > 0 and phi(x) + eta * abs(x) < phi(0) + d * x for eta in reals)",
            by=example("(phi(0) + d * x - phi(x)) / (2 * abs(x))"),
        )
        near = below.obtain(
            """any(0 < s <= abs(x) and abs(phi(s) - phi(0) - d * s) <= eta * s
                   and abs(phi(-s) - phi(0) + d * s) <= eta * s for s in reals)""",
            by=applying(both_sides.at(radius="abs(x)")),
        )
        below.obtain("any(0 < t <= 1 and t * abs(x) == s for t in reals)", by=example("s / abs(x)"))
        close = below.have("phi(t * x) >= phi(0) + d * t * x - eta * s", by=auto(near))
        below.conclude(
            by=auto(close, margin, p.given("convex(phi)").at(y="0")),
            why="Near 0 the chord would lie below the function.",
        )


falling = Lemma(
    "classic.convex-falls",
    title="A convex function with a negative slope at 0 falls up to 0",
    source="Elementary",
    definitions=CONVEXITY,
    statement="""all(
        phi(-t) > phi(-s) for phi in functions(reals, reals) if convex(phi)
        if any(slope(phi, d) for d in reals if d < 0)
        for s in reals for t in reals if 0 <= s < t)""",
)


@falling.proof
def _(p: Proof) -> None:
    p.obtain("any(d < 0 and slope(phi, d) for d in reals)")
    above = p.have("phi(-t) > phi(0)", by=auto(tangent.at(x="-t")))
    p.obtain("any(0 <= z < 1 and z * t == s for z in reals)", by=example("s / t"))
    chord = p.have(
        "phi(-s) <= z * phi(-t) + (1 - z) * phi(0)",
        by=auto(p.given("convex(phi)").at(x="-t", y="0", t="z")),
    )
    p.conclude(by=auto(above, chord))
