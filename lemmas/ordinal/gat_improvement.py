"""A decision with excess risk can be improved, by as much as one binary problem can.

The order of the thresholds is kept by hand, so the hypothesis of Lemma 4 is not needed.
"""

from lemmas.classic.convexity import falling, tangent
from lemmas.classic.ordered_steps import by_parts
from lemmas.ordinal.absolute_error import excess_risk
from lemmas.ordinal.convex_losses import CONVEX_LOSSES, total_weight, weight_order
from lemmas.ordinal.gat_risk import decomposition, gat_excess, weights
from lemmas.ordinal.notation import PAPER
from lemmas.ordinal.prediction import prediction
from proofs import Definitions, Lemma, Proof, applying, auto, example, extremum, termwise

GAINS = Definitions(CONVEX_LOSSES)
gain = GAINS.define(
    "gain(phi: real -> real, W: real, D: real, x: real)",
    "W * phi(0) - (W + D) / 2 * phi(x) - (W - D) / 2 * phi(-x)",
    "What a threshold saves by moving from 0 to x, if its weights have sum W and difference D.",
)
MARGIN_LOSS = """for phi in functions(reals, reals) if convex(phi)
    if any(slope(phi, d) for d in reals if d < 0)"""


lopsided = Lemma(
    "ordinal.heavier-weights",
    title="A rise that pays at some weights pays at more lopsided ones",
    source=PAPER.beyond(),
    definitions=GAINS,
    statement=f"""all(
        a * phi(t) + b * phi(-t) <= a * phi(s) + b * phi(-s)
        {MARGIN_LOSS} for s in reals for t in reals if 0 <= s < t
        for U in reals if U >= 0 for V in reals if V >= 0 and U + V > 0
        if U * phi(t) + V * phi(-t) <= U * phi(s) + V * phi(-s)
        for a in reals if a >= 0 for b in reals if b * U <= a * V)""",
)


@lopsided.proof
def _(p: Proof) -> None:
    dearer = p.have("phi(-t) > phi(-s)", by=applying(falling))
    p.conclude(by=auto(dearer))


block_move = Lemma(
    "ordinal.gat-block.move",
    title="Moving a block of thresholds",
    source=PAPER.beyond(),
    definitions=GAINS,
    says="Some decision does as well as if the block were set to x, with no regard for order.",
    statement=f"""all(
        any(A(k, g, phi, p, beta) - A(k, g, phi, p, alpha)
            <= sum(u(k, g, p, i) * (phi(x) - phi(alpha[i]))
                   + v(k, g, p, i) * (phi(-x) - phi(-alpha[i])) for i in range(m, n))
            for beta in S(k))
        for k in naturals for g in convex_losses(k) {MARGIN_LOSS}
        for p in simplex(labels(k)) for alpha in S(k)
        for m in labels(k) if all(alpha[i] <= 0 for i in range(1, m))
        for n in range(m + 1, k + 1) if all(alpha[i] >= 0 for i in range(n, k))
        if sum(u(k, g, p, i) + v(k, g, p, i) for i in range(m, n)) > 0 for x in reals)""",
)


@block_move.proof
def _(p: Proof) -> None:
    p.let("F(i: int, z: real)", "u(k, g, p, i) * phi(z) + v(k, g, p, i) * phi(-z)")
    p.let("U", "sum(u(k, g, p, j) for j in range(m, n))")
    p.let("V", "sum(v(k, g, p, j) for j in range(m, n))")
    p.let("cost(z: real)", "U * phi(z) + V * phi(-z)")
    p.let("choice(j: int)", "x if j == 0 else alpha[j]")
    mass = p.have("U >= 0 and V >= 0", by=termwise(weights))
    p.obtain(
        "any(cost(choice(h)) == min(cost(choice(j)) for j in range(k)) for h in range(k))",
        by=extremum(),
    )
    least = p.have("all(cost(choice(h)) <= cost(choice(j)) for j in range(k))")
    best = p.obtain(
        """any(cost(t) <= cost(x) and all(cost(t) <= cost(alpha[j]) for j in range(1, k))
               for t in reals)""",
        by=example("choice(h)", least, least.at(j="0")),
        why="The best place for the block, among x and the thresholds.",
    )
    p.let("pushed(i: int)", "i >= n and alpha[i] < t or i < m and alpha[i] > t")
    with p.prove(
        "all(F(i, t) <= F(i, alpha[i]) for i in range(1, k) if pushed(i))",
        why="A threshold that the block pushes along has more lopsided weights, and gains too.",
    ) as along:
        along.let("a", "u(k, g, p, i)")
        along.let("b", "v(k, g, p, i)")
        pays = along.have("cost(t) <= cost(alpha[i])", by=auto(best.at(j="i")))
        with along.case("i >= n") as up:
            later = auto(weight_order.at(i="j", j="i"))
            ratio = up.have("b * U <= a * V", by=termwise(over="j", then=later))
            up.conclude(by=applying(lopsided.at(s="alpha[i]"), mass, pays, ratio, weights))
        with along.case("i < m") as down:
            ratio = down.have("a * V <= b * U", by=termwise(over="j", then=auto(weight_order)))
            mirrored = lopsided.at(s="-alpha[i]", t="-t", U="V", V="U", a="b", b="a")
            down.conclude(by=applying(mirrored, mass, pays, ratio, weights))
    p.let("moved(i: int)", "t if m <= i < n or pushed(i) else alpha[i]")
    inside = p.have("moved in S(k)")
    p.have(
        """A(k, g, phi, p, moved) - A(k, g, phi, p, alpha)
           == sum(F(i, moved(i)) - F(i, alpha[i]) for i in range(1, k))""",
        by=auto(decomposition, decomposition.at(alpha="moved")),
    )
    p.have(
        "... == sum(F(i, t) - F(i, alpha[i]) for i in range(1, k) if m <= i < n or pushed(i))",
        by=termwise(),
    )
    p.have("... <= sum(F(i, t) - F(i, alpha[i]) for i in range(m, n))", by=termwise(along))
    lower = p.have("... <= cost(x) - sum(F(i, alpha[i]) for i in range(m, n))", by=auto(best))
    p.conclude(by=example("moved", inside, lower, then=auto()))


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
    p.obtain("any(d < 0 and slope(phi, d) for d in reals)", why="The derivative at 0.")
    p.obtain("any(R(b) == min(R(j) for j in labels(k)) for b in labels(k))", by=extremum())
    least = p.have("all(R(b) <= R(j) for j in labels(k))")
    label = p.have("r in labels(k)", by=auto(prediction))
    excess = p.have("D == R(r) - R(b) and D >= 0", by=auto(excess_risk, label, least.at(j="r")))
    p.obtain("any(m == min(b, r) for m in labels(k))", by=example("min(b, r)", label))
    p.obtain("any(n == max(b, r) for n in labels(k))", by=example("max(b, r)", label))
    p.let("U", "sum(u(k, g, p, i) for i in range(m, n))")
    p.let("V", "sum(v(k, g, p, i) for i in range(m, n))")
    p.let("F(i: int, z: real)", "u(k, g, p, i) * phi(z) + v(k, g, p, i) * phi(-z)")
    p.let("cost", "sum(F(i, alpha[i]) for i in range(m, n))")
    p.let("pull", "sum((R(i + 1) - R(i)) * alpha[i] for i in range(m, n))")
    part = p.have(
        "U >= 0 and V >= 0 and U + V <= sum(u(k, g, p, i) + v(k, g, p, i) for i in range(1, k))",
        by=termwise(weights),
    )
    midpoint = p.have("phi(x) + phi(-x) >= 2 * phi(0)", by=auto(tangent, tangent.at(x="-x")))
    enough = p.have(
        "gain(phi, U + V, D, x) >= gain(phi, G, D, x)", by=auto(gain, part, total_weight, midpoint)
    )
    with p.case("D == 0", why="There is nothing to gain.") as case:
        none = case.have("gain(phi, U + V, D, x) <= 0", by=auto(gain, part, midpoint))
        case.conclude(by=example("alpha", none, enough, then=auto()))
    with p.case("D > 0") as case:
        gap = case.have(
            "m < n and D == (U - V if b < r else V - U)", by=auto(label, excess, gat_excess)
        )
        around = case.have(
            "all(alpha[i] <= 0 for i in range(1, m)) and all(alpha[i] >= 0 for i in range(n, k))",
            by=auto(prediction),
        )
        wrong = case.have("alpha[r - 1] < 0 if b < r else alpha[r] >= 0", by=auto(prediction, gap))
        order = case.given("all(alpha[i] <= alpha[i + 1] for i in range(1, k - 1))")
        pulled = case.have("pull <= 0", by=auto(label, order, least, excess, wrong, by_parts))
        lines = auto(weights, tangent.at(x="alpha[i]"), tangent.at(x="-alpha[i]"))
        case.have("cost >= (U + V) * phi(0) + d * pull", by=termwise(over="i", then=lines))
        dear = case.have(
            "... >= (U + V) * phi(0)",
            by=auto(pulled),
            why="The thresholds on the wrong side do no better than they would at 0.",
        )
        case.obtain("any(z == (x if b < r else -x) for z in reals)")
        moved = case.obtain(
            """any(A(k, g, phi, p, better) - A(k, g, phi, p, alpha)
                   <= U * phi(z) + V * phi(-z) - cost for better in S(k))""",
            by=applying(block_move.at(x="z"), part, gap, around),
        )
        saved = case.have(
            "U * phi(z) + V * phi(-z) == (U + V) * phi(0) - gain(phi, U + V, D, x)",
            by=auto(gain, gap),
        )
        case.conclude(by=example("better", moved, dear, saved, enough, then=auto()))
    p.conclude(by=auto(excess))
    p.defined(by=auto(prediction))
