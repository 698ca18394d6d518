"""The five margin losses meet the hypotheses of Lemma 4 and Theorem 6."""

from lemmas.ordinal.at_decomposition import SEPARABLE, odd_part_falls
from lemmas.ordinal.binary_risk import has_floor
from lemmas.ordinal.notation import PAPER, convex, hinge, slope
from lemmas.ordinal.surrogates import exponential, logistic, squared_hinge, squared_margin
from proofs import Definition, Lemma, Proof, applying, auto, derivative, example, tangent_lines

from_tangents = Lemma(
    "ordinal.smooth-convex",
    title="Tangents with a slope that is Lipschitz at 0",
    source=PAPER.at("Section 3.1"),
    definitions=SEPARABLE,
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
        """all(phi(t * a + (1 - t) * b) <= t * phi(a) + (1 - t) * phi(b)
               for a in reals for b in reals for t in interval(0, 1))"""
    ) as chords:
        touch = line.at(x="t * a + (1 - t) * b")
        chords.conclude(by=auto(touch.at(y="a"), touch.at(y="b")))
    with p.prove(
        """all(any(all(abs(phi(z) - phi(0) - D(0) * z) <= eta * abs(z)
                       for z in reals if abs(z) <= delta) for delta in reals if delta > 0)
               for eta in reals if eta > 0)"""
    ) as limit:
        with limit.prove(
            """all(abs(phi(z) - phi(0) - D(0) * z) <= eta * abs(z)
                   for z in reals if abs(z) <= min(1, eta) / 2)"""
        ) as near:
            near.conclude(by=auto(line.at(x="0", y="z"), line.at(x="z", y="0"), steady.at(x="z")))
        limit.conclude(by=example("min(1, eta) / 2", near))
    p.conclude(by=auto(convex, slope, chords, limit))


logistic_tangent = Lemma(
    "ordinal.logistic-tangent",
    title="The logistic loss lies above its tangents",
    source=PAPER.at("Section 3.1"),
    definitions=SEPARABLE,
    statement="""all(
        logistic(y) >= logistic(x) + -exp(-x) / (1 + exp(-x)) * (y - x)
        for x in reals for y in reals)""",
)


@logistic_tangent.proof
def _(p: Proof) -> None:
    p.conclude(by=derivative("y", logistic, at="x"))


exp_near_zero = Lemma(
    "ordinal.exp-near-zero",
    title="exp is Lipschitz at 0",
    source=PAPER.at("Section 3.1"),
    statement="""all(
        abs(exp(-x) - 1) <= 2 * abs(x) and abs(exp(-x) / (1 + exp(-x)) - 1/2) <= abs(x)
        for x in interval(-1/2, 1/2))""",
)


@exp_near_zero.proof
def _(p: Proof) -> None:
    p.have("1 - x <= exp(-x) and exp(-x) * (1 + x) <= 1", by=tangent_lines())


def _regular(loss: Definition, rate: str) -> Lemma:
    """`rate` is a slope of the loss at x."""
    name = loss.name
    words = name.replace("_", " ")
    lemma = Lemma(
        f"ordinal.margin-loss.{name.replace('_', '-')}",
        title=f"The {words} loss meets the hypotheses",
        source=PAPER.at("Section 3.1"),
        definitions=SEPARABLE,
        says=f"The {words} loss is convex and bounded below, has a negative derivative at 0, and "
        "meets the condition of Lemma 4.",
        statement=f"""convex({name}) and any(slope({name}, d) for d in reals if d < 0)
            and has_floor({name}) and odd_part_falls({name})""",
    )

    @lemma.proof
    def _(p: Proof) -> None:
        solve = tangent_lines if loss in (logistic, exponential) else auto
        p.let("D(x: real)", rate)
        lines = p.have(
            f"all({name}(y) >= {name}(x) + D(x) * (y - x) for x in reals for y in reals)",
            by=auto(logistic_tangent) if loss is logistic else solve(loss),
        )
        steady = p.have(
            "all(abs(D(x) - D(0)) <= 2 * abs(x) for x in interval(-1/2, 1/2))",
            by=auto(exp_near_zero) if solve is tangent_lines else auto(),
        )
        smooth = p.have(
            f"convex({name}) and slope({name}, D(0))",
            by=applying(from_tangents.at(phi=name), lines, steady),
        )
        falls = p.have(f"any(slope({name}, d) for d in reals if d < 0)", by=example("D(0)", smooth))
        positive = p.have(f"all({name}(x) >= 0 for x in reals)", by=solve(loss))
        floor = p.have(f"has_floor({name})", by=example("0", has_floor, positive))
        odd = p.have(f"odd_part_falls({name})", by=solve(odd_part_falls, loss))
        p.conclude(by=auto(smooth, falls, floor, odd))

    return lemma


regular_hinge = _regular(hinge, "-1 if x < 1 else 0")
regular_squared_hinge = _regular(squared_hinge, "-2 * max(0, 1 - x)")
regular_logistic = _regular(logistic, "-exp(-x) / (1 + exp(-x))")
regular_exponential = _regular(exponential, "-exp(-x)")
regular_squared = _regular(squared_margin, "-2 * (1 - x)")
