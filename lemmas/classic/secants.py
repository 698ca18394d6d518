"""What the secants through 0 say of a convex function."""

from lemmas.classic.convexity import CONVEXITY, both_sides, slope
from proofs import Definitions, Lemma, Proof, applying, auto, example

SECANTS = Definitions(CONVEXITY)

secant = SECANTS.define(
    "secant(phi: real -> real, x: real)",
    "(phi(x) - phi(0)) / x",
    "The slope of the chord from 0 to x.",
)

falls_smoothly = SECANTS.define(
    "falls_smoothly(phi: real -> real)",
    """all(any(phi(x) - phi(0) < theta * (phi(0) - phi(-x)) for x in reals if x > 0)
           for theta in reals if 0 < theta < 1)""",
    "For convex φ, this says that φ′(0) exists and is negative.",
)


rising = Lemma(
    "classic.secants-rise",
    title="The secants of a convex function rise",
    source="Elementary",
    definitions=SECANTS,
    statement="""all(
        secant(phi, x) <= secant(phi, y)
        for phi in functions(reals, reals) if convex(phi)
        for x in reals if x != 0 for y in reals if y != 0 and x <= y)""",
)


@rising.proof
def _(p: Proof) -> None:
    chord = p.given("convex(phi)")
    with p.prove(
        """all((t - r) * phi(s) <= (t - s) * phi(r) + (s - r) * phi(t)
               for r in reals for s in reals for t in reals if r <= s <= t and r < t)""",
        why="Convexity, at three points in order.",
    ) as three:
        share = three.obtain(
            "any(0 <= w <= 1 and w * r + (1 - w) * t == s for w in reals)",
            by=example("(t - s) / (t - r)"),
        )
        below = three.have(
            "phi(s) <= w * phi(r) + (1 - w) * phi(t)", by=auto(chord.at(x="r", y="t", t="w"))
        )
        three.conclude(by=auto(share, below))
    with p.case("x > 0") as case:
        case.conclude(by=auto(secant, three.at(r="0", s="x", t="y")))
    with p.case("x < 0 < y") as case:
        case.conclude(by=auto(secant, three.at(r="x", s="0", t="y")))
    with p.case("y < 0") as case:
        case.conclude(by=auto(secant, three.at(r="x", s="y", t="0")))


growth = Lemma(
    "classic.convex-growth",
    title="A convex function that is not constant grows on one side",
    source="Elementary",
    definitions=SECANTS,
    says="The points at which both φ(x) and φ(−x) stay below a level are bounded.",
    statement="""all(
        any(all(abs(x) <= radius for x in reals if phi(x) <= level and phi(-x) <= level)
            for radius in reals)
        for phi in functions(reals, reals) if convex(phi)
        for z in reals if phi(z) != phi(0) for level in reals)""",
)


@growth.proof
def _(p: Proof) -> None:
    p.let("a", "abs(z)")
    away = p.have("a > 0")
    tilted = p.have("secant(phi, a) != 0 or secant(phi, -a) != 0", by=auto(secant, away))
    steep = p.obtain(
        "any(s > 0 and (secant(phi, a) >= s or secant(phi, -a) <= -s) for s in reals)",
        by=example("max(secant(phi, a), -secant(phi, -a))", away, tilted, rising.at(x="-a", y="a")),
    )
    with p.prove(
        """all(t <= (level - phi(0)) / s
               for t in reals if t >= a and phi(t) <= level and phi(-t) <= level)"""
    ) as far:
        steeper = far.have(
            "secant(phi, t) >= s or secant(phi, -t) <= -s",
            by=auto(away, steep, rising.at(x="a", y="t"), rising.at(x="-t", y="-a")),
        )
        far.conclude(by=auto(secant, away, steeper))
    p.let("R", "max(a, (level - phi(0)) / s)")
    with p.prove("all(abs(x) <= R for x in reals if phi(x) <= level and phi(-x) <= level)") as each:
        each.conclude(by=auto(far.at(t="x"), far.at(t="-x")))
    p.conclude(by=example("R", each))


smooth = Lemma(
    "classic.secants-meet",
    title="Secants that close up give a negative derivative",
    source="Elementary",
    definitions=SECANTS,
    says="If for each θ < 1 some secant on the right lies below θ times its mirror image on the "
    "left, then φ′(0) exists and is negative.",
    statement="""all(
        any(slope(phi, d) for d in reals if d < 0)
        for phi in functions(reals, reals) if convex(phi)
        if all(any(secant(phi, x) < theta * secant(phi, -x) for x in reals if x > 0)
               for theta in reals if 0 < theta < 1))""",
)


@smooth.proof
def _(p: Proof) -> None:
    close = p.given(
        """all(any(secant(phi, x) < theta * secant(phi, -x) for x in reals if x > 0)
               for theta in reals if 0 < theta < 1)"""
    )
    p.let("D", "inf(secant(phi, x) for x in reals if x > 0)", why="The derivative from the right.")
    with p.prove("all(secant(phi, -s) <= D <= secant(phi, s) for s in reals if s > 0)") as between:
        bound = between.have(
            "all(secant(phi, x) >= secant(phi, -s) for x in reals if x > 0)",
            by=auto(rising.at(x="-s")),
        )
        right = "{x for x in reals if x > 0}"
        least = between.axiom("infimum", D=right, f="secant(phi)", a="s", M="secant(phi, -s)")
        between.conclude(by=auto(bound, least))
    half = p.obtain(
        "any(w > 0 and secant(phi, w) < secant(phi, -w) / 2 for w in reals)",
        by=auto(close.at(theta="1 / 2")),
    )
    falls = p.have("D < 0", by=auto(half, between.at(s="w")))
    with p.prove(
        """all(any(all(abs(phi(z) - phi(0) - D * z) <= eta * abs(z) for z in reals if abs(z) <= x)
                   for x in reals if x > 0)
               for eta in reals if eta > 0)"""
    ) as limit:
        ratio = limit.obtain(
            "any(0 < q < 1 and q * (D - eta) == D for q in reals)",
            by=example("D / (D - eta)", falls),
        )
        near = limit.obtain(
            "any(delta > 0 and secant(phi, delta) < q * secant(phi, -delta) for delta in reals)",
            by=auto(close.at(theta="q")),
        )
        narrow = limit.have(
            "D - eta <= secant(phi, -delta) and secant(phi, delta) <= D + eta",
            by=auto(ratio, near, between.at(s="delta")),
        )
        with limit.prove(
            """all(abs(phi(z) - phi(0) - D * z) <= eta * abs(z)
                   for z in reals if abs(z) <= delta)"""
        ) as each:
            squeezed = each.have(
                "z == 0 or D - eta <= secant(phi, z) <= D + eta",
                by=auto(narrow, rising.at(x="-delta", y="z"), rising.at(x="z", y="delta")),
            )
            chord = each.have("phi(z) - phi(0) == secant(phi, z) * z", by=auto(secant))
            each.conclude(by=auto(squeezed, chord))
        limit.conclude(by=example("delta", each))
    derivative = p.have("slope(phi, D)", by=auto(slope, limit))
    p.conclude(by=example("D", falls, derivative))


derivative_test = Lemma(
    "classic.derivative-test",
    title="A test for φ′(0) < 0",
    source="Elementary",
    definitions=SECANTS,
    says="A convex φ has a negative derivative at 0 exactly when, for each θ < 1, it falls on "
    "some step to the right by more than θ times its rise on that step to the left.",
    statement="""all(
        falls_smoothly(phi) == any(slope(phi, d) for d in reals if d < 0)
        for phi in functions(reals, reals) if convex(phi))""",
)


@derivative_test.proof
def _(p: Proof) -> None:
    with p.prove(
        """implies(falls_smoothly(phi),
                   all(any(secant(phi, x) < theta * secant(phi, -x) for x in reals if x > 0)
                       for theta in reals if 0 < theta < 1))"""
    ) as secants:
        step = secants.obtain(
            "any(s > 0 and phi(s) - phi(0) < theta * (phi(0) - phi(-s)) for s in reals)",
            by=auto(secants.given("falls_smoothly(phi)")),
        )
        secants.conclude(by=example("s", secant, step))
    with p.prove(
        """all(any(phi(x) - phi(0) < theta * (phi(0) - phi(-x)) for x in reals if x > 0)
               for d in reals if d < 0 if slope(phi, d) for theta in reals if 0 < theta < 1)"""
    ) as steps:
        small = steps.obtain(
            "any(eta > 0 and 2 * eta == -d * (1 - theta) for eta in reals)",
            by=example("-d * (1 - theta) / 2"),
        )
        sides = steps.obtain(
            """any(s > 0 and phi(s) - phi(0) <= (d + eta) * s
                   and phi(0) - phi(-s) >= (d - eta) * s for s in reals)""",
            by=applying(both_sides.at(radius="1")),
        )
        steps.conclude(by=example("s", small, sides))
    with p.prove(
        "implies(any(slope(phi, d) for d in reals if d < 0), falls_smoothly(phi))"
    ) as needed:
        needed.obtain("any(e < 0 and slope(phi, e) for e in reals)")
        needed.conclude(by=auto(falls_smoothly, steps.at(d="e")))
    p.conclude(by=auto(secants, smooth, needed))
