"""The five margin losses are convex and bounded below, and fall at 0."""

from lemmas.classic.margins import (
    MARGINS,
    exponential,
    has_floor,
    hinge,
    logistic,
    odd_part_falls,
    squared_hinge,
    squared_margin,
)
from lemmas.classic.supporting_lines import from_tangents
from proofs import Definition, Lemma, Proof, applying, auto, derivative, example, tangent_lines

logistic_tangent = Lemma(
    "classic.logistic-tangent",
    title="The logistic loss lies above its tangents",
    source="Elementary",
    definitions=MARGINS,
    statement="""all(
        logistic(y) >= logistic(x) + -exp(-x) / (1 + exp(-x)) * (y - x)
        for x in reals for y in reals)""",
)


@logistic_tangent.proof
def _(p: Proof) -> None:
    p.conclude(by=derivative("y", logistic, at="x"))


exp_near_zero = Lemma(
    "classic.exp-near-zero",
    title="exp is Lipschitz at 0",
    source="Elementary",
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
        f"classic.margin-loss.{name.replace('_', '-')}",
        title=f"The {words} loss is regular",
        source="Elementary",
        definitions=MARGINS,
        says=f"The {words} loss is convex and bounded below, has a negative derivative at 0, and "
        "φ(x) − φ(−x) does not increase.",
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
