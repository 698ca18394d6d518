"""The "only if" halves of Theorems 5 and 13 as printed. Each needs one more hypothesis."""

from lemmas.ordinal.gat_necessity import gat_necessity
from lemmas.ordinal.notation import PAPER, REBUILT, A, Bayes, L, admissible
from lemmas.ordinal.prediction import prediction
from lemmas.ordinal.secants import SECANTS, secant, smooth
from lemmas.ordinal.surrogates import SURROGATES, GAT_consistent
from lemmas.ordinal.threshold_consistency import at_consistency
from proofs import Definitions, Lemma, Proof, Theorem, auto, example, termwise

# z3 seldom decides `slope` or `GAT_consistent` at a given φ with a kink. It does decide these.
TESTS = Definitions(SURROGATES)

falls_smoothly = TESTS.define(
    "falls_smoothly(phi: real -> real)",
    """all(any(phi(x) - phi(0) < theta * (phi(0) - phi(-x)) for x in reals if x > 0)
           for theta in reals if 0 < theta < 1)""",
    "For convex φ, this says that φ′(0) exists and is negative.",
)
improvable = TESTS.define(
    "improvable(k: int, g: int -> real, phi: real -> real)",
    """all(any(all(GAT(k, g, phi, y, alpha) - GAT(k, g, phi, y, beta)
                   >= rate * (g[abs(y - r)] - g[abs(y - b)]) for y in labels(k))
               for beta in S(k) for rate in reals if rate > 0)
           for r in labels(k) for b in labels(k) if b != r for alpha in S(k)
           if pred(k, alpha) == r)""",
    "What another label would gain in loss, another decision gains in GAT, up to a factor.",
)

derivative_test = Lemma(
    "ordinal.derivative-test",
    title="A test for φ′(0) < 0",
    source=PAPER.at("Theorem 13, proof"),
    definitions={**TESTS, **SECANTS},
    says="A convex φ has a negative derivative at 0 exactly when, for each θ < 1, it falls on "
    "some step to the right by more than θ times its rise on that step to the left.",
    differs="This takes the place of the paper's two subgradients.",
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
        near = steps.obtain(
            """any(delta > 0 and all(abs(phi(z) - phi(0) - d * z) <= eta * abs(z)
                                     for z in reals if abs(z) <= delta) for delta in reals)""",
            by=auto(small, steps.given("slope(phi, d)")),
        )
        sides = steps.have(
            """phi(delta) - phi(0) <= (d + eta) * delta
               and phi(0) - phi(-delta) >= (d - eta) * delta""",
            by=auto(near.at(z="delta"), near.at(z="-delta")),
        )
        steps.conclude(by=example("delta", small, sides))
    with p.prove(
        "implies(any(slope(phi, d) for d in reals if d < 0), falls_smoothly(phi))"
    ) as needed:
        needed.obtain("any(e < 0 and slope(phi, e) for e in reals)")
        needed.conclude(by=auto(falls_smoothly, steps.at(d="e")))
    p.conclude(by=auto(secants, smooth, needed))


consistency_test = Lemma(
    "ordinal.consistency-test",
    title="A test for the consistency of GAT",
    source=PAPER.beyond(),
    definitions=TESTS,
    says="GAT is consistent if, whatever the true label, the gain of changing the prediction is "
    "matched in proportion by the gain of changing the decision.",
    differs=REBUILT,
    statement="""all(
        GAT_consistent(k, g, phi)
        for k in naturals if k >= 2 for g in admissible(k) for phi in functions(reals, reals)
        if improvable(k, g, phi))""",
)


@consistency_test.proof
def _(p: Proof) -> None:
    with p.prove(
        """all(L(k, g, p, pred(k, alpha)) <= L(k, g, p, b)
               for p in simplex(labels(k)) for alpha in S(k) if minimiser(k, g, phi, p, alpha)
               for b in labels(k) if b != pred(k, alpha))"""
    ) as each:
        each.let("r", "pred(k, alpha)")
        gains = """all(GAT(k, g, phi, y, alpha) - GAT(k, g, phi, y, beta)
                       >= rate * (g[abs(y - r)] - g[abs(y - b)]) for y in labels(k))"""
        label = each.have("r in labels(k)", by=auto(prediction))
        some = each.obtain(
            f"any({gains} for beta in S(k) for rate in reals if rate > 0)",
            by=auto(label, p.given("improvable(k, g, phi)")),
        )
        better = each.obtain(f"any({gains} for rate in reals if rate > 0)", by=auto(some))
        mean = each.have(
            """A(k, g, phi, p, alpha) - A(k, g, phi, p, beta)
               >= rate * (L(k, g, p, r) - L(k, g, p, b))""",
            by=termwise(A, L, over="y", then=auto(better)),
            why="Take the mean over the true label.",
        )
        each.conclude(by=auto(mean, each.given("minimiser(k, g, phi, p, alpha)")))
    p.conclude(by=auto(GAT_consistent, Bayes, each))
    p.defined(by=auto(prediction))


at_as_printed = Theorem(
    "ordinal.at-consistency.as-printed",
    title="“Only if” for AT, with every convex φ",
    source=PAPER.at("Theorem 5, as printed"),
    definitions=SURROGATES,
    says="If φ is convex and AT is consistent, then φ′(0) exists and is negative.",
    differs="With rebuilt formulas this fails, but the counterexample is degenerate. "
    "It has two labels and an increasing linear φ, whose risk "
    "has no minimiser unless both labels are Bayes, while Definition 1 speaks only of "
    "minimisers. Assuming φ bounded below excludes it. The “if” half stands, and so does "
    "the “only if” half for every φ that the paper uses. With two labels IT is AT, so "
    "Theorem 12 needs the same hypothesis. The theorem's wording survives in our copy, "
    "but the finding rests on formulas for AT, the prediction and Definition 1 that are "
    "rebuilt from the prose.",
    statement="""all(
        any(slope(phi, d) for d in reals if d < 0)
        for k in naturals if k >= 2 for phi in functions(reals, reals) if convex(phi)
        if AT_consistent(k, phi))""",
    expected="refuted",
    corrected_by=at_consistency,
)

gat_as_printed = Theorem(
    "ordinal.gat-necessity.as-printed",
    title="“Only if” for GAT, with every admissible loss",
    source=PAPER.at("Theorem 13, as printed"),
    definitions=TESTS,
    says="If a convex φ has no negative derivative at 0, then GAT is not consistent, whatever "
    "the admissible loss.",
    differs="With rebuilt formulas and φ bounded below, this fails only for a loss that does not "
    "charge for an error of one label, and the paper uses none. The “if” half stands. "
    "The formal statement claims less than the printed "
    "one, so what refutes it refutes both. To keep a counterexample fair, the loss runs from "
    "0 to 1, and φ is bounded below with φ(1) < φ(0). So that an instance can be decided, "
    "`falls_smoothly` stands for φ′(0) < 0, which it equals (ordinal.derivative-test), and "
    "`improvable` for consistency, which it implies (ordinal.consistency-test). "
    "ordinal.gat-consistent-kink proves a counterexample in the paper's own terms. The theorem's "
    "wording and the admissible losses survive in our copy, but the finding rests on formulas "
    "for GAT, the prediction and Definition 1 that are rebuilt from the prose.",
    statement="""all(
        not improvable(k, g, phi)
        for phi in functions(reals, reals) if phi(1) < phi(0)
        if any(all(phi(x) >= low for x in reals) for low in reals)
        if not falls_smoothly(phi) if convex(phi)
        for k in naturals if k >= 2 for g in admissible(k) if g[0] == 0 and g[k - 1] == 1)""",
    expected="refuted",
    corrected_by=gat_necessity,
)

kinked = TESTS.define("kinked(t: real)", "max(1 - 2 * t, 1 - t, 0)", "A hinge with a kink at 0.")
tolerant = TESTS.define(
    "tolerant(j: int)", "0 if j <= 1 else 1", "The loss that forgives an error of one label."
)

consistent_kink = Lemma(
    "ordinal.gat-consistent-kink",
    title="A consistent GAT whose φ has a kink at 0",
    source=PAPER.at("Theorem 13, a counterexample to “only if”"),
    definitions=TESTS,
    says="With three labels and a loss that forgives an error of one, GAT is consistent for "
    "φ(t) = max(1 − 2t, 1 − t, 0), which is convex and has no negative derivative at 0.",
    differs=REBUILT,
    statement="""all(
        tolerant in admissible(k) and convex(kinked) and GAT_consistent(k, tolerant, kinked)
        and not any(slope(kinked, d) for d in reals if d < 0)
        for k in {3})""",
)


@consistent_kink.proof
def _(p: Proof) -> None:
    allowed = p.have("tolerant in admissible(k)", by=auto(admissible, tolerant))
    shape = p.have("convex(kinked)")
    kink = p.have("not falls_smoothly(kinked)")
    gains = p.have("improvable(3, tolerant, kinked)")
    consistent = p.have(
        "GAT_consistent(k, tolerant, kinked)",
        by=auto(allowed, gains, consistency_test.at(g="tolerant", phi="kinked")),
    )
    p.conclude(by=auto(allowed, shape, kink, consistent, derivative_test.at(phi="kinked")))
    p.defined(by=auto(prediction))
