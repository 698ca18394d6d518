"""The steps that Theorem 13 shares with its form for any weights."""

from collections.abc import Callable, Sequence

from lemmas.ordinal.convexity import by_parts, tangent
from lemmas.ordinal.prediction import prediction
from proofs import Fact, Proof, auto, example, extremum, termwise


def name_blocks(p: Proof, up: str, down: str) -> None:
    """Abbreviations for blocks of thresholds, whose weights at i are `up` and `down`."""
    p.let("r", "pred(k, alpha)")
    p.let("U(m: int, n: int)", f"sum({up} for i in range(m, n))")
    p.let("V(m: int, n: int)", f"sum({down} for i in range(m, n))")
    p.let("F(i: int, x: real)", f"{up} * phi(x) + {down} * phi(-x)")
    p.let("cost(m: int, n: int)", "sum(F(i, alpha[i]) for i in range(m, n))")
    p.let("pull(m: int, n: int)", "sum((R(i + 1) - R(i)) * alpha[i] for i in range(m, n))")


def no_better_label(
    p: Proof, weights: Fact, move: Fact, gap: Callable[[Proof, Fact], Sequence[Fact]]
) -> tuple[Fact, Fact]:
    """Rules out that R(r) exceeds R(b). Returns that b is best, and that r is a label.

    `weights` says that the two weights at i are not negative, and differ by the increment of R.
    `move` says that setting a block to t gains nothing. `gap` gives facts that sum the increments.
    """
    p.obtain("any(d < 0 and slope(phi, d) for d in reals)", why="The derivative at 0.")
    p.obtain(
        "any(R(b) == min(R(y) for y in labels(k)) for b in labels(k))",
        by=extremum(),
        why="A Bayes label.",
    )
    least = p.have("all(R(b) <= R(y) for y in labels(k))")
    label = p.have("r in labels(k)", by=auto(prediction))
    with p.prove(
        """all(cost(m, n) >= (U(m, n) + V(m, n)) * phi(0) + d * pull(m, n)
               for m in labels(k) for n in labels(k))""",
        why="The cost of a block, bounded by the tangent of φ at 0.",
    ) as floor:
        floor.conclude(
            by=termwise(
                over="i",
                then=auto(weights, tangent.at(x="alpha[i]"), tangent.at(x="-alpha[i]")),
            )
        )
    with p.case("r > b and R(r) > R(b)", why="The prediction cannot be too high.") as case:
        around = case.have(
            "alpha[r - 1] < 0 and (b == 1 or alpha[b - 1] < 0) and (r == k or alpha[r] >= 0)",
            by=auto(prediction),
        )
        zeroed = case.have(
            "cost(b, r) <= (U(b, r) + V(b, r)) * phi(0)",
            by=auto(label, around, move.at(m="b", n="r", t="0")),
            why="Setting thresholds b to r − 1 to zero keeps the order.",
        )
        pulled = case.have("pull(b, r) < 0", by=auto(label, least, around, by_parts))
        case.conclude(by=auto(label, zeroed, pulled, floor.at(m="b", n="r")))
    with p.case("r < b and R(r) > R(b)", why="The prediction cannot be too low.") as case:
        case.let("W", "U(r, b) + V(r, b)")
        around = case.have(
            "alpha[r] >= 0 and (r == 1 or alpha[r - 1] < 0) and (b == k or alpha[b] >= 0)",
            by=auto(prediction),
        )
        mass = case.have("U(r, b) >= 0 and V(r, b) >= 0", by=termwise(label, weights))
        excess = case.have("V(r, b) - U(r, b) == R(r) - R(b)", by=auto(label, *gap(case, label)))
        pulled = case.have("pull(r, b) <= 0", by=auto(label, least, around, by_parts))
        dear = case.have("cost(r, b) >= W * phi(0)", by=auto(label, pulled, floor.at(m="r", n="b")))
        case.obtain(
            "any(eta > 0 and eta * W < -d * (V(r, b) - U(r, b)) for eta in reals)",
            by=example("-d * (V(r, b) - U(r, b)) / (2 * W)", mass, excess),
        )
        near = case.obtain(
            """any(delta > 0 and all(abs(phi(z) - phi(0) - d * z) <= eta * abs(z)
                                     for z in reals if abs(z) <= delta) for delta in reals)""",
            by=auto(p.given("slope(phi, d)")),
        )
        case.obtain(
            "any(0 < t <= delta and (r == 1 or alpha[r - 1] <= -t) for t in reals)",
            by=example("delta if r == 1 else min(delta, -alpha[r - 1])", around),
        )
        sides = case.have(
            "phi(-t) <= phi(0) - d * t + eta * t and phi(t) <= phi(0) + d * t + eta * t",
            by=auto(near.at(z="t"), near.at(z="-t")),
        )
        lowered = case.have(
            "cost(r, b) <= U(r, b) * phi(-t) + V(r, b) * phi(t)",
            by=auto(label, around, move.at(m="r", n="b", t="-t")),
            why="Setting thresholds r to b − 1 to −t keeps the order.",
        )
        case.have(
            "... <= W * phi(0) + t * (d * (V(r, b) - U(r, b)) + eta * W)", by=auto(mass, sides)
        )
        cheap = case.have("... < W * phi(0)")
        case.conclude(by=auto(dear, lowered, cheap))
    return least, label
