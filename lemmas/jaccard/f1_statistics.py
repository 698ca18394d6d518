"""The F1 surrogate of Zhang, Ramaswamy and Agarwal (2020): its statistics, loss and link."""

from lemmas.classic.binary_losses import BINARY_LOSSES
from lemmas.classic.subsets import subset_sizes
from lemmas.jaccard.notation import NOTATION, PAPER, F, mean
from proofs import Definitions, Lemma, Proof, auto, termwise

SURROGATE = Definitions(NOTATION, BINARY_LOSSES)
define = SURROGATE.define

f1_vectors = define(
    "f1_vectors(s: int)",
    "functions(range(s + 1), vectors(range(s + 1)))",
    "The values of the surrogate. Only the s² + 1 entries (0, 0) and (j, k) with j, k ≥ 1 count.",
)
statistic = define(
    "statistic(A: set, j: int, k: int)",
    "1 if len(A) == k and (k == 0 or j in A) else 0",
    "Whether A is empty, at (0, 0); whether A holds j and has k labels, at (j, k).",
)
chance = define(
    "chance(s: int, p: set -> real, j: int, k: int)",
    "sum(p[A] * statistic(A, j, k) for A in subsets(s))",
    "The probability that a statistic is 1.",
)
payoff = define(
    "payoff(B: set, j: int, k: int)",
    "2 / (k + len(B)) if k >= 1 and j in B else 1 if k == 0 and B == set() else 0",
    "The coefficient of a statistic in the F1 score of report B.",
)
f1_estimate = define(
    "f1_estimate(s: int, q: int -> int -> real, B: set)",
    """payoff(B, 0, 0) * q[0, 0]
       + sum(payoff(B, j, k) * q[j, k] for j in labels(s) for k in labels(s))""",
    "The F1 score of report B, if q gives the probabilities of the statistics.",
)
f1_link = define(
    "f1_link(s: int, rho: real -> real, u: int -> int -> real, B: set)",
    """all(f1_estimate(s, lambda j, k: rho(u[j, k]), C)
           <= f1_estimate(s, lambda j, k: rho(u[j, k]), B) for C in subsets(s))""",
    "The link may report B at u: it has the best F1 score under the estimates ρ(u), where ρ = γ⁻¹.",
)
psi = define(
    "psi(s: int, phi: int -> real -> real, A: set, u: int -> int -> real)",
    """phi(statistic(A, 0, 0), u[0, 0])
       + sum(phi(statistic(A, j, k), u[j, k]) for j in labels(s) for k in labels(s))""",
    "The F1 surrogate: one binary loss for each of the s² + 1 statistics.",
)
psi_risk = define(
    "psi_risk(s: int, phi: int -> real -> real, p: set -> real, u: int -> int -> real)",
    "sum(p[A] * psi(s, phi, A, u) for A in subsets(s))",
    "The conditional risk of the F1 surrogate.",
)
psi_regret = define(
    "psi_regret(s: int, phi: int -> real -> real, p: set -> real, u: int -> int -> real)",
    """coin_regret(phi, chance(s, p, 0, 0), u[0, 0])
       + sum(coin_regret(phi, chance(s, p, j, k), u[j, k])
             for j in labels(s) for k in labels(s))""",
    "The total of the conditional regrets of the coordinates.",
)

_SOURCE = PAPER.at("Equation 18")

factorisation = Lemma(
    "jaccard.f1-surrogate-floor.statistics",
    title="The F1 score is linear in s² + 1 statistics",
    source=_SOURCE,
    definitions=SURROGATE,
    says="The expected F1 score depends only on the probabilities of the statistics.",
    statement="""all(
        mean(s, F, p, B) == f1_estimate(s, chance(s, p), B)
        for s in naturals for p in vectors(subsets(s)) for B in subsets(s))""",
)


@factorisation.proof
def _(p: Proof) -> None:
    p.let(
        "rest(A: set)",
        "sum(payoff(B, j, k) * statistic(A, j, k) for j in labels(s) for k in labels(s))",
    )
    with p.prove(
        "all(F(A, B) == payoff(B, 0, 0) * statistic(A, 0, 0) + rest(A) for A in subsets(s))"
    ) as each:
        each.have(
            """rest(A) == sum(2 / (len(A) + len(B)) for j in labels(s) for k in labels(s)
                              if j in A & B and k == len(A))""",
            by=termwise(payoff, statistic, over="j k"),
        )
        common = each.have(
            "... == sum(2 / (len(A) + len(B)) for j in A & B)",
            by=termwise(subset_sizes.at(B="A"), over="j", then=auto()),
        )
        each.conclude(by=auto(common, F, payoff, statistic))
    summed = p.have(
        """mean(s, F, p, B)
           == payoff(B, 0, 0) * chance(s, p, 0, 0) + sum(p[A] * rest(A) for A in subsets(s))""",
        by=termwise(mean, chance, over="A", then=auto(each)),
    )
    exchanged = p.have(
        """sum(p[A] * rest(A) for A in subsets(s))
           == sum(payoff(B, j, k) * chance(s, p, j, k) for j in labels(s) for k in labels(s))""",
        by=termwise(chance, over="j k"),
    )
    p.conclude(by=auto(summed, exchanged, f1_estimate))


probabilities = Lemma(
    "jaccard.f1-surrogate-floor.chances",
    title="The mean of a statistic is a probability",
    source=_SOURCE,
    definitions=SURROGATE,
    statement="""all(
        0 <= chance(s, p, j, k) <= 1
        for s in naturals for p in simplex(subsets(s)) for j in integers for k in integers)""",
)


@probabilities.proof
def _(p: Proof) -> None:
    p.have(
        "0 <= chance(s, p, j, k) <= sum(p[A] for A in subsets(s))", by=termwise(chance, statistic)
    )
