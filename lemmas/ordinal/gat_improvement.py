"""A decision with excess risk can be improved, by as much as one binary problem can.

The order of the thresholds is kept by hand, so the hypothesis of Lemma 4 is not needed.
"""

from lemmas.ordinal.absolute_error import excess_risk
from lemmas.ordinal.convex_losses import CONVEX_LOSSES, excess_range, total_weight, weight_order
from lemmas.ordinal.convexity import by_parts, tangent
from lemmas.ordinal.gat_risk import decomposition, gat_excess, weights
from lemmas.ordinal.notation import PAPER
from lemmas.ordinal.prediction import prediction
from proofs import Definitions, Lemma, Proof, auto, example, extremum, termwise

GAINS = Definitions(CONVEX_LOSSES)
gain = GAINS.define(
    "gain(phi: real -> real, W: real, D: real, x: real)",
    "W * phi(0) - (W + D) / 2 * phi(x) - (W - D) / 2 * phi(-x)",
    "What a threshold saves by moving from 0 to x, if its weights have sum W and difference D.",
)
MARGIN_LOSS = """for phi in functions(reals, reals) if convex(phi)
    if any(slope(phi, d) for d in reals if d < 0)"""

falling = Lemma(
    "ordinal.margin-loss-falls",
    title="A convex function with a negative slope at 0 falls up to 0",
    source=PAPER.at("Theorem 6, proof"),
    definitions=GAINS,
    statement=f"""all(
        phi(-t) >= phi(-s) {MARGIN_LOSS} for s in reals for t in reals if 0 <= s < t)""",
)


@falling.proof
def _(p: Proof) -> None:
    p.obtain("any(d < 0 and slope(phi, d) for d in reals)")
    above = p.have("phi(-t) >= phi(0)", by=auto(tangent.at(x="-t")))
    p.obtain("any(0 <= z <= 1 and z * t == s for z in reals)", by=example("s / t"))
    chord = p.have(
        "phi(-s) <= z * phi(-t) + (1 - z) * phi(0)",
        by=auto(p.given("convex(phi)").at(x="-t", y="0", t="z")),
    )
    p.conclude(by=auto(above, chord))


lopsided = Lemma(
    "ordinal.heavier-weights",
    title="A move that pays at some weights pays at more lopsided ones",
    source=PAPER.beyond(),
    statement="""all(
        u * a + v * b <= 0
        for U in reals if U > 0 for V in reals for u in reals if u >= 0 for v in reals
        if v * U <= u * V for a in reals for b in reals if b >= 0 if U * a + V * b <= 0)""",
)


@lopsided.proof
def _(p: Proof) -> None:
    p.have("U * (u * a + v * b) <= u * (U * a + V * b)")


def _block_move(way: str, near: str, far: str, sign: str, beyond: str, pushed: str) -> Lemma:
    """Move a block to `sign` t. That favours the weight `near`, and pushes the indices `beyond`."""
    lemma = Lemma(
        f"ordinal.gat-block.{way}",
        title=f"Moving a block of thresholds {way}",
        source=PAPER.beyond(),
        definitions=GAINS,
        says="Some decision does as well as if the block were set to x, with no regard for order.",
        statement=f"""all(
            any(A(k, g, phi, p, beta) - A(k, g, phi, p, alpha)
                <= sum({near}(k, g, p, i) * phi(x) + {far}(k, g, p, i) * phi(-x)
                       - u(k, g, p, i) * phi(alpha[i]) - v(k, g, p, i) * phi(-alpha[i])
                       for i in range(m, n))
                for beta in S(k))
            for k in naturals for g in convex_losses(k) {MARGIN_LOSS}
            for p in simplex(labels(k)) for alpha in S(k)
            for m in labels(k) if all(alpha[i] <= 0 for i in range(1, m))
            for n in range(m + 1, k + 1) if all(alpha[i] >= 0 for i in range(n, k))
            if sum({near}(k, g, p, i) for i in range(m, n)) > 0 for x in reals if x >= 0)""",
    )

    @lemma.proof
    def _(p: Proof) -> None:
        p.let("F(i: int, z: real)", "u(k, g, p, i) * phi(z) + v(k, g, p, i) * phi(-z)")
        p.let("U", f"sum({near}(k, g, p, j) for j in range(m, n))")
        p.let("V", f"sum({far}(k, g, p, j) for j in range(m, n))")
        p.let("cost(z: real)", "U * phi(z) + V * phi(-z)")
        p.let("choice(j: int)", "x if j == 0 else abs(alpha[j])")
        p.obtain(
            "any(cost(choice(h)) == min(cost(choice(j)) for j in range(k)) for h in range(k))",
            by=extremum(),
        )
        least = p.have("all(cost(choice(h)) <= cost(choice(j)) for j in range(k))")
        best = p.obtain(
            """any(t >= 0 and cost(t) <= cost(x)
                   and all(cost(t) <= cost(abs(alpha[j])) for j in range(1, k)) for t in reals)""",
            by=example("choice(h)", least, least.at(j="0")),
            why="The best place for the block, among x and the sizes of the thresholds.",
        )
        p.let(
            "moved(i: int)",
            f"{sign}t if m <= i < n else {pushed}(alpha[i], {sign}t) if {beyond} else alpha[i]",
        )
        inside = p.have("moved in S(k)")
        with p.prove(
            f"""all(F(i, {sign}t) <= F(i, alpha[i])
                    for i in range(1, k) if {beyond} if {sign}alpha[i] < t)""",
            why="A threshold that the block pushes along has more lopsided weights, and gains too.",
        ) as along:
            along.let("s", f"{sign}alpha[i]")
            with along.prove(
                f"""all({far}(k, g, p, i) * {near}(k, g, p, j)
                        <= {near}(k, g, p, i) * {far}(k, g, p, j) for j in range(m, n))"""
            ) as each:
                each.have(
                    f"""0 <= {far}(k, g, p, i) <= {far}(k, g, p, j)
                        and 0 <= {near}(k, g, p, j) <= {near}(k, g, p, i)""",
                    by=auto(weights, weights.at(i="j"), weight_order),
                )
            ratio = along.have(
                f"{far}(k, g, p, i) * U <= {near}(k, g, p, i) * V",
                by=termwise(over="j", then=auto(each)),
            )
            size = along.have("s >= 0 and s == abs(alpha[i])")
            pays = along.have("cost(t) <= cost(s)", by=auto(size, best.at(j="i")))
            dearer = along.have("phi(-t) >= phi(-s)", by=auto(size, falling))
            positive = along.have(f"{near}(k, g, p, i) >= 0", by=auto(weights))
            too = lopsided.at(
                u=f"{near}(k, g, p, i)",
                v=f"{far}(k, g, p, i)",
                a="phi(t) - phi(s)",
                b="phi(-t) - phi(-s)",
            )
            along.conclude(by=auto(ratio, pays, dearer, positive, too))
        with p.prove(
            "all(F(i, moved(i)) <= F(i, alpha[i]) for i in range(1, k) if i < m or i >= n)"
        ) as outside:
            with outside.case(f"{beyond} and {sign}alpha[i] < t") as case:
                there = case.have(
                    f"phi(moved(i)) == phi({sign}t) and phi(-moved(i)) == phi(-({sign}t))"
                )
                case.conclude(by=auto(there, along))
            with outside.case(f"not ({beyond} and {sign}alpha[i] < t)") as case:
                case.have("phi(moved(i)) == phi(alpha[i]) and phi(-moved(i)) == phi(-alpha[i])")
            outside.conclude(by=auto())
        p.have(
            """A(k, g, phi, p, moved) - A(k, g, phi, p, alpha)
               == sum(F(i, moved(i)) - F(i, alpha[i]) for i in range(1, k))""",
            by=auto(decomposition, decomposition.at(alpha="moved")),
        )
        p.have(
            f"... <= sum(F(i, {sign}t) - F(i, alpha[i]) for i in range(m, n))",
            by=termwise(over="i", then=auto(outside)),
        )
        lower = p.have("... <= cost(x) - sum(F(i, alpha[i]) for i in range(m, n))", by=auto(best))
        done = p.have(
            f"""A(k, g, phi, p, moved) - A(k, g, phi, p, alpha)
                <= sum({near}(k, g, p, i) * phi(x) + {far}(k, g, p, i) * phi(-x)
                       - u(k, g, p, i) * phi(alpha[i]) - v(k, g, p, i) * phi(-alpha[i])
                       for i in range(m, n))""",
            by=auto(lower),
        )
        p.conclude(by=example("moved", inside, done, then=auto()))

    return lemma


block_up = _block_move("up", "u", "v", "", "i >= n", "max")
block_down = _block_move("down", "v", "u", "-", "i < m", "min")

improvement = Lemma(
    "ordinal.gat-improvement",
    title="A decision with excess risk can be improved",
    source=PAPER.beyond(),
    definitions=GAINS,
    says="For each x, some decision saves what one threshold would by moving from 0 to x, if its "
    "weights added up to the range of the loss and differed by the excess risk.",
    statement=f"""all(
        any(A(k, g, phi, p, alpha) - A(k, g, phi, p, beta)
            >= gain(phi, g[k - 1] - g[0], excess_risk(k, g, p, alpha), x) for beta in S(k))
        for k in naturals if k >= 2 for g in convex_losses(k) {MARGIN_LOSS}
        for p in simplex(labels(k)) for alpha in S(k) for x in reals)""",
)


@improvement.proof
def _(p: Proof) -> None:
    p.let("r", "pred(k, alpha)")
    p.let("R(j: int)", "L(k, g, p, j)")
    p.let("G", "g[k - 1] - g[0]")
    p.let("D", "excess_risk(k, g, p, alpha)")
    p.let("U(m: int, n: int)", "sum(u(k, g, p, i) for i in range(m, n))")
    p.let("V(m: int, n: int)", "sum(v(k, g, p, i) for i in range(m, n))")
    p.let("F(i: int, z: real)", "u(k, g, p, i) * phi(z) + v(k, g, p, i) * phi(-z)")
    p.obtain("any(d < 0 and slope(phi, d) for d in reals)", why="The derivative at 0.")
    p.obtain(
        "any(R(b) == min(R(j) for j in labels(k)) for b in labels(k))",
        by=extremum(),
        why="A Bayes label.",
    )
    least = p.have("all(R(b) <= R(j) for j in labels(k))")
    label = p.have("r in labels(k)", by=auto(prediction))
    excess = p.have("D == R(r) - R(b) and D >= 0", by=auto(excess_risk, label, least.at(j="r")))
    with p.prove(
        """all(U(m, n) >= 0 and V(m, n) >= 0 and U(m, n) + V(m, n) <= G
               for m in labels(k) for n in labels(k))"""
    ) as mass:
        part = mass.have(
            """U(m, n) >= 0 and V(m, n) >= 0 and U(m, n) <= U(1, k) and V(m, n) <= V(1, k)""",
            by=termwise(over="i", then=auto(weights)),
        )
        mass.conclude(by=auto(part, total_weight))
    midpoint = p.have("phi(x) + phi(-x) >= 2 * phi(0)", by=auto(tangent, tangent.at(x="-x")))
    with p.case("x < 0 or D == 0", why="There is nothing to gain.") as case:
        ranged = case.have("D <= G", by=auto(excess_range))
        none = case.have(
            "gain(phi, G, D, x) <= 0",
            by=auto(gain, ranged, excess, tangent, tangent.at(x="-x")),
        )
        case.conclude(by=example("alpha", none, then=auto()))
    for m, n, near, far, move in ("b", "r", "U", "V", block_up), ("r", "b", "V", "U", block_down):
        with p.case(f"x >= 0 and D > 0 and {m} < {n}") as case:
            case.let("W", f"U({m}, {n}) + V({m}, {n})")
            sizes = mass.at(m=m, n=n)
            gap = case.have(
                f"{near}({m}, {n}) - {far}({m}, {n}) == D and {near}({m}, {n}) > 0",
                by=auto(label, excess, sizes, gat_excess),
            )
            around = case.have(
                f"""all(alpha[i] <= 0 for i in range(1, {m}))
                    and all(alpha[i] >= 0 for i in range({n}, k))""",
                by=auto(prediction),
            )
            wrong = case.have(
                "alpha[r - 1] < 0" if n == "r" else "alpha[r] >= 0", by=auto(prediction)
            )
            pull = case.have(
                f"sum((R(i + 1) - R(i)) * alpha[i] for i in range({m}, {n})) <= 0",
                by=auto(label, least, wrong, by_parts),
            )
            case.have(
                f"""sum(F(i, alpha[i]) for i in range({m}, {n}))
                    >= W * phi(0)
                       + d * sum((R(i + 1) - R(i)) * alpha[i] for i in range({m}, {n}))""",
                by=termwise(
                    label,
                    over="i",
                    then=auto(weights, tangent.at(x="alpha[i]"), tangent.at(x="-alpha[i]")),
                ),
            )
            dear = case.have(
                "... >= W * phi(0)",
                by=auto(pull),
                why="The thresholds on the wrong side do no better than they would at 0.",
            )
            moved = case.obtain(
                f"""any(A(k, g, phi, p, better) - A(k, g, phi, p, alpha)
                        <= {near}({m}, {n}) * phi(x) + {far}({m}, {n}) * phi(-x)
                           - sum(F(i, alpha[i]) for i in range({m}, {n})) for better in S(k))""",
                by=auto(label, gap, around, move.at(m=m, n=n)),
            )
            case.have(
                "A(k, g, phi, p, alpha) - A(k, g, phi, p, better) >= gain(phi, W, D, x)",
                by=auto(gain, moved, dear, gap),
            )
            enough = case.have("... >= gain(phi, G, D, x)", by=auto(gain, label, sizes, midpoint))
            case.conclude(by=example("better", enough, then=auto()))
    p.conclude(by=auto(excess))
    p.defined(by=auto(prediction))
