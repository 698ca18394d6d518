"""Theorems 5 and 12: AT and IT are cases of GAT, so Theorem 13 says when they are consistent."""

from collections.abc import Callable

from lemmas.ordinal.gat_consistency import gat_consistency
from lemmas.ordinal.gat_necessity import gat_necessity
from lemmas.ordinal.notation import (
    GAT,
    PAPER,
    REBUILT,
    A,
    absolute,
    admissible,
    c,
    minimiser,
    zero_one,
)
from lemmas.ordinal.prediction import prediction
from lemmas.ordinal.surrogates import (
    AT,
    IT,
    SURROGATES,
    AT_risk,
    GAT_consistent,
    IT_risk,
)
from proofs import Lemma, Proof, Theorem, auto, termwise

DIFFERS = (
    "The “only if” half assumes that φ is bounded below, as each φ in the paper is; without that "
    "it fails for two labels and φ(t) = t. "
    f"Consistency is stated at each p, which is the criterion of Lemma 2. {REBUILT}"
)

at_is_gat = Lemma(
    "ordinal.at-as-gat",
    title="AT is GAT for the absolute error",
    source=PAPER.at("Section 3.4"),
    definitions=SURROGATES,
    differs=REBUILT,
    statement="""all(
        AT_risk(k, phi, p, alpha) == A(k, absolute, phi, p, alpha)
        for k in naturals for phi in functions(reals, reals)
        for p in vectors(labels(k)) for alpha in vectors(range(1, k)))""",
)


@at_is_gat.proof
def _(p: Proof) -> None:
    each = p.have(
        "all(AT(k, phi, y, alpha) == GAT(k, absolute, phi, y, alpha) for y in labels(k))",
        by=termwise(AT, GAT, c, absolute),
        why="Every increment of the absolute error is 1.",
    )
    p.conclude(by=termwise(AT_risk, A, over="y", then=auto(each)))


it_is_gat = Lemma(
    "ordinal.it-as-gat",
    title="IT is GAT for the 0-1 loss",
    source=PAPER.at("Section 3.4"),
    definitions=SURROGATES,
    differs=REBUILT,
    statement="""all(
        IT_risk(k, phi, p, alpha) == A(k, zero_one, phi, p, alpha)
        for k in naturals for phi in functions(reals, reals)
        for p in vectors(labels(k)) for alpha in vectors(range(1, k)))""",
)


@it_is_gat.proof
def _(p: Proof) -> None:
    with p.prove(
        "all(IT(k, phi, y, alpha) == GAT(k, zero_one, phi, y, alpha) for y in labels(k))",
        why="The first increment of the 0-1 loss is 1, and the rest are 0.",
    ) as each:
        below = each.have(
            """sum(c(zero_one, y - i) * phi(-alpha[i]) for i in range(1, y))
               == (phi(-alpha[y - 1]) if y > 1 else 0)""",
            by=termwise(c, zero_one, apart="y - 1"),
        )
        above = each.have(
            """sum(c(zero_one, i - y + 1) * phi(alpha[i]) for i in range(y, k))
               == (phi(alpha[y]) if y < k else 0)""",
            by=termwise(c, zero_one, apart="y"),
        )
        each.conclude(by=auto(IT, GAT, below, above))
    p.conclude(by=termwise(IT_risk, A, over="y", then=auto(each)))


def _statement(name: str) -> str:
    return f"""all(
        implies(any(slope(phi, d) for d in reals if d < 0), {name}_consistent(k, phi))
        and implies(any(all(phi(x) >= low for x in reals) for low in reals)
                    and {name}_consistent(k, phi),
                    any(slope(phi, d) for d in reals if d < 0))
        for k in naturals if k >= 2 for phi in functions(reals, reals) if convex(phi))"""


def _from_theorem_13(name: str, loss: str, as_gat: Lemma) -> Callable[[Proof], None]:
    consistent = SURROGATES[f"{name}_consistent"]
    falls = "any(slope(phi, d) for d in reals if d < 0)"

    def write(p: Proof) -> None:
        allowed = p.have(
            f"{loss} in admissible(k) and c({loss}, 1) > 0",
            by=auto(admissible, c, SURROGATES[loss]),
        )
        with p.prove(
            f"""all(all({name}_risk(k, phi, p, alpha) <= {name}_risk(k, phi, p, beta)
                        for beta in S(k))
                    == minimiser(k, {loss}, phi, p, alpha)
                    for p in simplex(labels(k)) for alpha in S(k))""",
            why="The two surrogates have the same risk.",
        ) as minimisers:
            equal = minimisers.have(
                f"all({name}_risk(k, phi, p, a) == A(k, {loss}, phi, p, a) for a in S(k))",
                by=auto(as_gat),
            )
            minimisers.conclude(by=auto(minimiser, equal))
        same = p.have(
            f"{name}_consistent(k, phi) == GAT_consistent(k, {loss}, phi)",
            by=auto(consistent, GAT_consistent, minimisers),
        )
        sufficient = p.have(
            f"implies({falls}, GAT_consistent(k, {loss}, phi))",
            by=auto(GAT_consistent, allowed, gat_consistency.at(g=loss)),
            why="Theorem 13, “if”.",
        )
        with p.prove(
            f"""implies(any(all(phi(x) >= low for x in reals) for low in reals),
                        implies(GAT_consistent(k, {loss}, phi), {falls}))""",
            why="Theorem 13, “only if”.",
        ) as necessary:
            necessary.conclude(by=auto(allowed, gat_necessity.at(g=loss)))
        p.conclude(by=auto(same, sufficient, necessary))
        p.defined(by=auto(prediction))

    return write


at_consistency = Theorem(
    "ordinal.at-consistency",
    title="When AT is Fisher consistent",
    source=PAPER.at("Theorem 5"),
    definitions=SURROGATES,
    says="For convex φ, AT is consistent for the absolute error if φ′(0) exists and is negative, "
    "and, when φ is bounded below, only then.",
    differs=DIFFERS,
    statement=_statement("AT"),
)
at_consistency.proof(_from_theorem_13("AT", "absolute", at_is_gat))

it_consistency = Theorem(
    "ordinal.it-consistency",
    title="When IT is Fisher consistent",
    source=PAPER.at("Theorem 12"),
    definitions=SURROGATES,
    says="For convex φ, IT is consistent for the 0-1 loss if φ′(0) exists and is negative, and, "
    "when φ is bounded below, only then.",
    differs=DIFFERS,
    statement=_statement("IT"),
)
it_consistency.proof(_from_theorem_13("IT", "zero_one", it_is_gat))
