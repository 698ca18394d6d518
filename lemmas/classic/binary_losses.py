"""Losses of a real score on a binary outcome: their risk and regret, and strong properness."""

from proofs import Definitions, Lemma, Proof, applying, auto, backward, example

BINARY_LOSSES = Definitions()
define = BINARY_LOSSES.define

binary_losses = define(
    "binary_losses",
    """{phi for phi in functions(range(2), functions(reals, reals))
        if all(phi(0, t) >= 0 and phi(1, t) >= 0 for t in reals)}""",
    "The losses φ(y, t) ≥ 0 of a real score t on an outcome y that is 0 or 1.",
)
squared_error = define("squared_error(y: int, t: real)", "(t - y)**2", "The binary square loss.")
coin_risk = define(
    "coin_risk(phi: int -> real -> real, q: real, t: real)",
    "q * phi(1, t) + (1 - q) * phi(0, t)",
    "The risk of the score t, when the outcome is 1 with probability q.",
)
coin_regret = define(
    "coin_regret(phi: int -> real -> real, q: real, t: real)",
    "coin_risk(phi, q, t) - inf(coin_risk(phi, q, v) for v in reals)",
    "The conditional regret of a binary loss.",
)
strongly_proper = define(
    "strongly_proper(phi: int -> real -> real, rho: real -> real, lam: real)",
    """all(coin_regret(phi, q, t) >= lam / 2 * (rho(t) - q)**2
           for q in interval(0, 1) for t in reals)""",
    "The regret bound of a λ-strongly proper composite loss whose inverse link is ρ.",
)
nonnegative_risk = Lemma(
    "classic.binary-loss.nonnegative",
    title="The risk of a binary loss is not negative",
    source="Elementary",
    definitions=BINARY_LOSSES,
    statement="""all(
        coin_risk(phi, q, t) >= 0
        for phi in binary_losses for q in interval(0, 1) for t in reals)""",
)


@nonnegative_risk.proof
def _(p: Proof) -> None:
    signs = p.have("phi(0, t) >= 0 and phi(1, t) >= 0", by=auto(binary_losses))
    p.conclude(by=auto(signs, coin_risk))


bounded = Lemma(
    "classic.binary-loss.bounded",
    title="The risk of a binary loss is bounded below",
    source="Elementary",
    definitions=BINARY_LOSSES,
    statement="""all(
        any(all(coin_risk(phi, q, v) >= M for v in reals) for M in reals)
        for phi in binary_losses for q in interval(0, 1))""",
)


@bounded.proof
def _(p: Proof) -> None:
    p.conclude(by=example("0", nonnegative_risk))


square_loss = Lemma(
    "classic.binary-loss.square",
    title="The square loss is strongly proper",
    source="Elementary",
    definitions=BINARY_LOSSES,
    says="The loss (t − y)² is strongly proper, with ρ(t) = t and λ = 2.",
    statement="squared_error in binary_losses and strongly_proper(squared_error, lambda t: t, 2)",
)


@square_loss.proof
def _(p: Proof) -> None:
    p.let("R(q: real, t: real)", "coin_risk(squared_error, q, t)")
    loss = p.have("squared_error in binary_losses", by=auto(binary_losses, squared_error))
    with p.prove(
        """all(coin_regret(squared_error, q, t) >= (t - q)**2
               for q in interval(0, 1) for t in reals)"""
    ) as each:
        below = each.have(
            "all(R(q, v) >= q * (1 - q) for v in reals)", by=auto(coin_risk, squared_error)
        )
        infimum = each.axiom("infimum", D="reals", f="R(q)", a="q", M="q * (1 - q)")
        least = each.have("inf(R(q, v) for v in reals) <= R(q, q)", by=applying(infimum, below))
        each.conclude(by=auto(least, coin_regret, coin_risk, squared_error))
    p.conclude(by=auto(loss, each, strongly_proper))
    p.defined(by=backward(bounded, binary_losses, squared_error))


estimate_error = Lemma(
    "classic.binary-loss.estimate",
    title="What the error of an estimate can cost",
    source="Elementary",
    definitions=BINARY_LOSSES,
    says="Under a λ-strongly proper loss, λ times the error of the estimate is at most "
    "λa + r/(2a) for every a > 0, where r is the regret.",
    statement="""all(
        lam * d * (q - rho(t)) <= lam * a + coin_regret(phi, q, t) / (2 * a)
        for phi in binary_losses for rho in functions(reals, reals)
        for lam in reals if lam >= 0 if strongly_proper(phi, rho, lam)
        for q in interval(0, 1) for t in reals for d in interval(-1, 1)
        for a in reals if a > 0)""",
)


@estimate_error.proof
def _(p: Proof) -> None:
    scalar = p.have(
        """all(lam * d * e <= lam * a + r / (2 * a)
               for e in reals for r in reals if r >= lam / 2 * e**2)""",
        why="The mean inequality gives |e| ≤ a + e²/(4a).",
    )
    proper = p.given("strongly_proper(phi, rho, lam)").at(q="q", t="t")
    p.conclude(by=applying(scalar.at(e="q - rho(t)", r="coin_regret(phi, q, t)"), proper))
    p.defined(by=backward(bounded))
