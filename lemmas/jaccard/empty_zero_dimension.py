"""The calibration dimension when the Jaccard score of two empty sets is 0."""

from lemmas.classic.calibration import affine_bound, optimal, subspace_bound
from lemmas.jaccard.dimension import holding, nonnegative
from lemmas.jaccard.empty_zero_ranks import ZERO_DIMENSIONS, blocks, loss0, ranks
from lemmas.jaccard.empty_zero_transfer import Jac0
from lemmas.jaccard.lineality import necessary, no_line
from lemmas.jaccard.notation import PAPER, Jac, cell, loss, mean, witness
from lemmas.jaccard.ranks import null_vectors
from lemmas.jaccard.witness import constants, distribution, scores
from proofs import Definitions, Lemma, Proof, auto, elimination, example, termwise

UNMIXED = Definitions(ZERO_DIMENSIONS)
unmixed = UNMIXED.define(
    "unmixed(s: int, A: set)",
    "1 / (Z(s - 1) * factorial(len(A - {1}))) if 1 in A else 0",
    "The factorial weights on the sets that hold label 1, without the empty outcome.",
)

unmixed_scores = Lemma(
    "jaccard.empty-zero-ccdim.witness",
    title="The witness without the empty outcome",
    source=PAPER.at("Appendix E"),
    definitions=UNMIXED,
    says="Its support and its optimal reports are both the sets that hold label 1.",
    statement="""all(
        sum(unmixed(s, A) for A in subsets(s)) == 1
        and (unmixed(s, B) > 0 and mean(s, Jac0, unmixed(s), B) == kappa(s - 1) if 1 in B
             else unmixed(s, B) == 0 and mean(s, Jac0, unmixed(s), B) < kappa(s - 1))
        for s in naturals if s >= 1 for B in subsets(s))""",
)


@unmixed_scores.proof
def _(p: Proof) -> None:
    p.let("k", "kappa(s - 1)")
    positive = p.have("k > 0 and Z(s - 1) > 0", by=auto(constants.at(n="s - 1")))
    rescaled = p.have(
        "all(unmixed(s, A) == ((1 + k) * witness(s, A) if A != set() else 0) for A in subsets(s))",
        by=auto(unmixed, witness, positive),
    )
    empty = p.have("(1 + k) * witness(s, set()) == k", by=auto(witness, positive))
    p.have(
        """sum(unmixed(s, A) for A in subsets(s))
           == (1 + k) * sum(witness(s, A) for A in subsets(s)) - (1 + k) * witness(s, set())""",
        by=termwise(rescaled, apart="set()"),
    )
    total = p.have("... == 1", by=auto(empty, distribution.at(s="s")))
    signs = p.have(
        "unmixed(s, B) > 0 if 1 in B else unmixed(s, B) == 0",
        by=auto(unmixed, positive),
    )
    with p.case("B == set()") as case:
        zero = case.have("mean(s, Jac0, unmixed(s), B) == 0", by=termwise(mean, blocks.at(s="s")))
        case.conclude(by=auto(total, signs, positive, zero))
    with p.case("B != set()") as case:
        scaled = case.have(
            "mean(s, Jac0, unmixed(s), B) == (1 + k) * mean(s, Jac, witness(s), B)",
            by=termwise(mean, then=auto(rescaled.at(A="A"), blocks.at(s="s", A="A", B="B"))),
        )
        case.conclude(by=auto(total, signs, positive, empty, scaled, scores.at(s="s", B="B")))
    p.defined(by=auto(constants))


subspace = Lemma(
    "jaccard.empty-zero-ccdim.subspace",
    title="The feasible subspace is still trivial",
    source=PAPER.at("Appendix E"),
    definitions=UNMIXED,
    says="The report {1} is optimal, and no nonzero direction is feasible both ways in its cell.",
    statement="""all(
        unmixed(s) in cell(s, loss0, {1})
        and all(v[A] == 0
                for v in vectors(subsets(s))
                if feasible(s, loss0, {1}, unmixed(s), v)
                if feasible(s, loss0, {1}, unmixed(s), lambda A: -v[A])
                for A in subsets(s))
        for s in naturals if s >= 1)""",
    checks=[elimination(s=range(1, 6))],
)


@subspace.proof
def _(p: Proof) -> None:
    p.let("Y", "subsets(s)")
    p.let("N", "Y - {set()}")
    p.let("q(A: set)", "unmixed(s, A)")
    p.let("k", "kappa(s - 1)")
    known = unmixed_scores.at(s="s")
    positive = p.have("k > 0", by=auto(constants.at(n="s - 1")))
    mass = p.have("sum(q(A) for A in Y) == 1", by=auto(unmixed_scores.at(s="s", B="set()")))
    risks = p.have(
        "all(mean(s, loss0, q, C) == 1 - mean(s, Jac0, q, C) for C in Y)",
        by=auto(mean, loss0, mass),
    )
    inside = p.have("q in cell(s, loss0, {1})", by=auto(cell, mass, risks, known))
    with p.prove(
        """all(v[T] == 0 for v in vectors(Y)
               if feasible(s, loss0, {1}, q, v) if feasible(s, loss0, {1}, q, lambda A: -v[A])
               for T in Y)"""
    ) as line:
        with line.prove(
            """all(sum(v[A] for A in Y) == 0
                   and (mean(s, Jac0, v, B) == mean(s, Jac0, v, {1}) if 1 in B else v[B] == 0)
                   for B in Y)""",
            why="In both directions at once, each inequality is an equation.",
        ) as both:
            tight = both.have(
                "mean(s, loss0, q, B) == mean(s, loss0, q, {1}) if 1 in B else q(B) == 0",
                by=auto(risks, known),
            )
            ways = [
                necessary.at(s="s", L="loss0", B="{1}", q="q", v=v, C="B")
                for v in ("v", "lambda A: -v[A]")
            ]
            both.conclude(by=auto(inside, tight, *ways, mean, loss0))
        line.obtain(
            "any(mean(s, Jac0, v, {1}) == a * k for a in reals)",
            by=example("mean(s, Jac0, v, {1}) / k", positive),
        )
        line.let("x(A: set)", "v[A] - a * q(A)")
        with line.prove(
            "all(x(B) == 0 or sum(Jac(B, A) * x(A) for A in N) == 0 for B in N)",
            why="Off the support x is zero, and on it the reports tie under both v and q.",
        ) as null:
            turned = null.have(
                "all(Jac0(A, B) == (Jac(B, A) if A != set() else 0) for A in Y)", by=auto(Jac0, Jac)
            )
            whole = null.have(
                "sum(Jac(B, A) * x(A) for A in N) == mean(s, Jac0, v, B) - a * mean(s, Jac0, q, B)",
                by=termwise(mean, then=auto(turned.at(A="A"))),
            )
            null.conclude(by=auto(whole, both.at(B="B"), unmixed_scores.at(s="s", B="B")))
        nonempty = line.have(
            "all(x(B) == 0 for B in N)",
            by=auto(null, null_vectors.at(s="s", x="x")),
            why="The Jaccard matrix is positive definite.",
        )
        parallel = line.have("all(v[A] == a * q(A) for A in Y)", by=auto(nonempty, both, known))
        total = line.have("sum(v[A] for A in Y) == a * sum(q(A) for A in Y)", by=termwise(parallel))
        line.conclude(
            by=auto(parallel, total, both.at(B="T"), mass), why="The total mass forces a = 0."
        )
    p.conclude(by=auto(inside, line))
    p.defined(by=auto(constants))


_SIGNS = auto(loss0, Jac0, loss, nonnegative.at(s="s"))

finite = Lemma(
    "jaccard.empty-zero-ccdim.finite",
    title="The calibration dimension is still finite",
    source=PAPER.at("Equation 4"),
    definitions=UNMIXED,
    says="The loss has a calibrated convex surrogate.",
    statement="""all(
        any(has_surrogate(subsets(s), subsets(s), loss0, d) for d in naturals)
        for s in naturals)""",
)


@finite.proof
def _(p: Proof) -> None:
    p.let("Y", "subsets(s)")
    size = p.have("len(Y) >= 1")
    signs = p.have("all(loss0(A, C) >= 0 for A in Y for C in Y)", by=_SIGNS)
    p.conclude(by=auto(size, signs, affine_bound.at(n="s", Y="Y", R="Y", L="loss0")))


bounds = Lemma(
    "jaccard.empty-zero-ccdim",
    title="The calibration dimension when two empty sets score 0",
    source=PAPER.at("Remark 5.4"),
    definitions=UNMIXED,
    says="The convex calibration dimension then lies between 2ˢ⁻¹ − 1 and 2ˢ − 1.",
    statement="""all(
        2**(s - 1) - 1 <= CCdim(subsets(s), subsets(s), loss0) <= 2**s - 1
        for s in naturals if s >= 1)""",
)


@bounds.proof
def _(p: Proof) -> None:
    p.let("Y", "subsets(s)")
    p.let("S", "{A for A in Y if unmixed(s, A) > 0}")
    size = p.have("len(Y) >= 1")
    signs = p.have("all(loss0(A, C) >= 0 for A in Y for C in Y)", by=_SIGNS)
    p.have(
        "CCdim(Y, Y, loss0) <= affdim(Y, Y, loss0)",
        by=auto(size, signs, affine_bound.at(n="s", Y="Y", R="Y", L="loss0")),
    )
    upper = p.have("... == 2**s - 1", by=auto(ranks.at(s="s")))
    p.have(
        "sum(1 for A in S) == sum(1 for A in Y if 1 in A)", by=termwise(unmixed_scores.at(s="s"))
    )
    support = p.have("... == 2**(s - 1)", by=auto(holding.at(s="s")))
    inside = p.have("unmixed(s) in cell(s, loss0, {1})", by=auto(subspace.at(s="s")))
    best = p.have(
        "unmixed(s) in simplex(Y) and optimal(Y, Y, loss0, unmixed(s), {1})",
        by=auto(inside, cell, mean, optimal),
    )
    flat = p.have(
        "lineality(Y, Y, loss0, {1}, unmixed(s)) == 0",
        by=auto(subspace.at(s="s"), no_line.at(s="s", L="loss0", B="{1}", q="unmixed(s)")),
    )
    bound = subspace_bound.at(n="s", Y="Y", R="Y", L="loss0", B="{1}", p="unmixed(s)")
    lower = p.have(
        "CCdim(Y, Y, loss0) >= len(S) - lineality(Y, Y, loss0, {1}, unmixed(s)) - 1",
        by=auto(size, signs, best, bound),
    )
    p.conclude(by=auto(lower, flat, support, upper))
    p.defined(by=auto(finite))
