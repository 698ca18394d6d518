"""The convex calibration dimension of the Jaccard loss is exponential."""

from lemmas.classic.calibration import affine_bound, optimal, subspace_bound
from lemmas.jaccard.feasible_subspace import feasible_subspace
from lemmas.jaccard.lineality import no_line
from lemmas.jaccard.notation import PAPER, Jac, cell, loss, mean
from lemmas.jaccard.ranks import DIMENSIONS, ranks
from lemmas.jaccard.witness import factorial_witness
from proofs import Corollary, Lemma, Proof, Theorem, auto, remove_element, termwise

nonnegative = Lemma(
    "jaccard.ccdim-upper.nonnegative",
    title="The Jaccard loss is nonnegative",
    source=PAPER.at("Section 2"),
    definitions=DIMENSIONS,
    says="No entry of the loss matrix is negative, as the bounds on the dimension require.",
    statement="all(loss(A, B) >= 0 for s in naturals for A in subsets(s) for B in subsets(s))",
)


@nonnegative.proof
def _(p: Proof) -> None:
    sizes = p.have("0 <= len(A & B) <= len(A | B)")
    p.conclude(by=auto(sizes, loss, Jac))


finite = Lemma(
    "jaccard.ccdim-upper.finite",
    title="The calibration dimension is finite",
    source=PAPER.at("Equation 4"),
    definitions=DIMENSIONS,
    says="The Jaccard loss has a calibrated convex surrogate.",
    statement="""all(
        any(has_surrogate(subsets(s), subsets(s), loss, d) for d in naturals)
        for s in naturals)""",
)


@finite.proof
def _(p: Proof) -> None:
    p.let("Y", "subsets(s)")
    size = p.have("len(Y) >= 1")
    signs = p.have("all(loss(A, C) >= 0 for A in Y for C in Y)", by=auto(nonnegative.at(s="s")))
    p.conclude(by=auto(size, signs, affine_bound.at(n="s", Y="Y", R="Y", L="loss")))


upper = Corollary(
    "jaccard.ccdim-upper",
    title="The upper bound on the calibration dimension",
    source=PAPER.at("Corollary 4.3"),
    definitions=DIMENSIONS,
    says="The convex calibration dimension of the Jaccard loss is at most 2ˢ − 1.",
    statement="all(CCdim(subsets(s), subsets(s), loss) <= 2**s - 1 for s in naturals if s >= 1)",
)


@upper.proof
def _(p: Proof) -> None:
    p.let("Y", "subsets(s)")
    size = p.have("len(Y) >= 1")
    signs = p.have("all(loss(A, C) >= 0 for A in Y for C in Y)", by=auto(nonnegative.at(s="s")))
    p.have(
        "CCdim(Y, Y, loss) <= affdim(Y, Y, loss)",
        by=auto(size, signs, affine_bound.at(n="s", Y="Y", R="Y", L="loss")),
    )
    p.have("... == 2**s - 1", by=auto(ranks.at(s="s")))
    p.conclude()
    p.defined(by=auto(finite))


holding = Lemma(
    "jaccard.ccdim-bounds.count",
    title="Half of the sets hold label 1",
    source=PAPER.at("Appendix C, step 2"),
    says="Of the sets of labels, 2ˢ⁻¹ hold label 1.",
    statement="""all(
        sum(1 for A in subsets(s) if 1 in A) == 2**(s - 1) for s in naturals if s >= 1)""",
)


@holding.proof
def _(p: Proof) -> None:
    p.let("O", "labels(s) - {1}")
    others = p.have("len(O) == s - 1")
    p.have(
        "sum(1 for A in subsets(s) if 1 in A) == sum(1 for D in subsets(O))",
        by=remove_element("1", then=termwise()),
    )
    p.have("... == 2**(s - 1)", by=auto(others, p.axiom("len_subsets", D="O")))


bounds = Theorem(
    "jaccard.ccdim-bounds",
    title="Exponential bounds on the calibration dimension",
    source=PAPER.at("Theorem 5.2"),
    definitions=DIMENSIONS,
    says="The convex calibration dimension of the Jaccard loss lies between 2ˢ⁻¹ and 2ˢ − 1.",
    statement="""all(
        2**(s - 1) <= CCdim(subsets(s), subsets(s), loss) <= 2**s - 1
        for s in naturals if s >= 1)""",
)


@bounds.proof
def _(p: Proof) -> None:
    p.let("Y", "subsets(s)")
    p.let("S", "{A for A in Y if witness(s, A) > 0}")
    size = p.have("len(Y) >= 1")
    signs = p.have("all(loss(A, C) >= 0 for A in Y for C in Y)", by=auto(nonnegative.at(s="s")))
    p.have(
        "sum(1 for A in S) == 1 + sum(1 for A in Y if 1 in A)",
        by=termwise(factorial_witness.at(s="s"), apart="set()"),
        why="The support is the empty set and the sets that hold label 1.",
    )
    support = p.have("... == 1 + 2**(s - 1)", by=auto(holding.at(s="s")))
    inside = p.have("witness(s) in cell(s, loss, set())", by=auto(feasible_subspace.at(s="s")))
    best = p.have(
        "witness(s) in simplex(Y) and optimal(Y, Y, loss, witness(s), set())",
        by=auto(inside, cell, mean, optimal),
    )
    flat = p.have(
        "lineality(Y, Y, loss, set(), witness(s)) == 0",
        by=auto(
            feasible_subspace.at(s="s"), no_line.at(s="s", L="loss", B="set()", q="witness(s)")
        ),
    )
    lower = p.have(
        "CCdim(Y, Y, loss) >= len(S) - lineality(Y, Y, loss, set(), witness(s)) - 1",
        by=auto(
            size,
            signs,
            best,
            subspace_bound.at(n="s", Y="Y", R="Y", L="loss", B="set()", p="witness(s)"),
        ),
    )
    p.conclude(by=auto(lower, flat, support, upper.at(s="s")))
    p.defined(by=auto(finite))
