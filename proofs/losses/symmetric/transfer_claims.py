"""The facts behind `transfer`, for symmetric losses S and T, as claims about sets of labels.

The programs on orbits only propose. The kernel checks their multipliers against every outcome, and
then a proof that such multipliers bound the regret at every distribution, symmetric or not.
"""

import itertools
from collections.abc import Mapping, Sequence

from flint import fmpq

from proofs.authoring.outline import Proof
from proofs.finite import symmetry
from proofs.language.definedness import definedness
from proofs.language.parser import parse_statement
from proofs.language.source import source
from proofs.losses import transfer_claims
from proofs.losses.evidence import Evidence
from proofs.losses.regret_curve import Corner
from proofs.losses.symmetric.claims import notation
from proofs.losses.symmetric.curve import Pair
from proofs.losses.symmetric_loss import Counts, SymmetricLoss, orbit_size

_CLASSES = ("X & B & C", "X & B - C", "X & C - B", "X - B - C")


def evidence_for(
    first: SymmetricLoss, second: SymmetricLoss, pairs: Sequence[Pair], curve: Sequence[Corner]
) -> Evidence:
    evidence, base, worst = Evidence(), first.size + 1, curve[0].y
    notation(evidence, S=first, T=second)
    evidence.define(
        "orbit(B: set, C: set, X: set)",
        " + ".join(f"{base**k} * len({part})" for k, part in enumerate(_CLASSES)),
        "A number that tells how many labels X has in each of the four classes of B and C.",
    )
    starts = [
        [next(group).index + 1 for _, group in itertools.groupby(row, lambda p: p.classes[1])]
        for _, row in itertools.groupby(pairs, lambda p: p.classes[0])
    ]
    evidence.matrix(
        "start", starts, "The first pair with i - 1 shared labels and j - 1 in B alone."
    )
    evidence.define(
        "pair(B: set, C: set)",
        "start(len(B & C) + 1, len(B - C) + 1) + len(C - B)",
        "The number of a pair of reports, up to symmetry.",
    )
    points = [pairs[corner.report].masses(corner.point) for corner in curve]
    masses = [{a: m / orbit_size(p.classes, a) for a, m in p.masses.items()} for p in points]
    _sparse(evidence, "w", masses, base, "The mass of the set X at corner i of the curve.")
    evidence.vector("report", [c.report + 1 for c in curve], "The pair of reports at a corner.")
    transfer_claims.attained(
        evidence,
        worst,
        f"""any(distribution(w(1, B, C)) and regret(S, w(1, B, C), B) == 0
                and regret(T, w(1, B, C), B) == {worst}
                for B in Y for C in Y if pair(B, C) == report(1))""",
        symmetry(),
    )
    _bound(evidence, [pair.multipliers(worst) for pair in pairs], base, worst)
    transfer_claims.corners(
        evidence,
        curve,
        f"From {first.name} to {second.name}",
        """any(distribution(w(i, B, C)) and regret(S, w(i, B, C), B) <= level(i)
               and regret(T, w(i, B, C), B) >= height(i)
               for B in Y for C in Y if pair(B, C) == report(i))""",
        symmetry(),
    )
    return evidence


def _sparse(
    evidence: Evidence, name: str, rows: Sequence[Mapping[Counts, fmpq]], base: int, meaning: str
) -> None:
    """Define `name(i, B, C, X)`: the value that row i gives to the orbit of X, or else 0."""
    codes = [[sum(c * base**k for k, c in enumerate(counts)) for counts in row] for row in rows]
    evidence.vector(f"{name}_count", list(map(len, rows)), f"How many orbits row i of {name} has.")
    evidence.matrix(f"{name}_orbit", codes, "Those orbits.")
    evidence.matrix(f"{name}_value", [list(row.values()) for row in rows], "Their values.")
    evidence.define(
        f"{name}_at(i: int, n: int)",
        f"sum({name}_value(i, j) for j in labels({name}_count(i)) if {name}_orbit(i, j) == n)",
        f"The value of row i of {name} on the orbit n.",
    )
    evidence.define(
        f"{name}(i: int, B: set, C: set, X: set)", f"{name}_at(i, orbit(B, C, X))", meaning
    )


def _bound(
    evidence: Evidence, multipliers: Sequence[Mapping[Counts, fmpq]], base: int, worst: fmpq
) -> None:
    from proofs.tactics.core.automatic import auto
    from proofs.tactics.sums.comparison import termwise

    _sparse(evidence, "m", multipliers, base, "The multiplier of the report X, for pair i.")
    evidence.define(
        "weight(B: set, C: set, D: set)", "m(pair(B, C), B, C, D)", "The same, by pair."
    )
    others = "for D in {D for D in Y if weight(B, C, D) > 0}"
    lead = f"sum(weight(B, C, D) * (S(A, B) - S(A, D)) {others})"
    evidence.claim(
        "transfer.multipliers",
        "Multipliers for each pair of reports",
        f"On each outcome, the target loss of B exceeds that of C by at most {worst} plus a fixed "
        "positive combination of the amounts by which its source loss exceeds that of others.",
        f"all(T(A, B) - T(A, C) <= {worst} + {lead} for B in Y for C in Y for A in Y)",
        symmetry(),
    )
    both = "all(S(A, B) == T(A, B) for A in Y for B in Y)"
    evidence.claim(
        "transfer.defined",
        "The losses are defined",
        "Both losses have a value at each outcome and report.",
        source(definedness(parse_statement(both, evidence.notation))),
        symmetry(),
    )

    def proof(p: Proof) -> None:
        p.let("U", "support(p)")
        best = p.given("all(risk(S, p, B) <= risk(S, p, D) for D in Y)")
        total = p.have("sum(p[A] for A in U) == sum(p[A] for A in Y)", by=termwise(support))
        one = p.have("sum(p[A] for A in U) == 1", by=auto(total))
        with p.prove(
            f"all(p[A] * (T(A, B) - T(A, C)) <= p[A] * ({worst} + {lead}) for A in U)"
        ) as each:
            inside = each.have("A in Y and p[A] > 0", by=auto(support))
            each.conclude(by=auto(inside, "transfer.multipliers"))
        p.have(
            "risk(T, p, B) - risk(T, p, C) == sum(p[A] * (T(A, B) - T(A, C)) for A in U)",
            by=auto(risk),
        )
        gain = p.have(f"... <= sum(p[A] * ({worst} + {lead}) for A in U)", by=termwise(each))
        p.have(
            f"""sum(p[A] * {lead} for A in U)
                == sum(weight(B, C, D) * (risk(S, p, B) - risk(S, p, D)) {others})""",
            by=termwise(risk, over="D"),
            why="Exchange the sums.",
        )
        leads = p.have("... <= 0", by=termwise(over="D", then=auto(best)))
        p.conclude(by=auto(gain, leads, one))
        p.defined(by=auto("transfer.defined", support))

    support, risk = evidence.notation["support"], evidence.notation["risk"]
    transfer_claims.bound(
        evidence,
        worst,
        f"""all(risk(T, p, B) - risk(T, p, C) <= {worst}
                for p in simplex(Y) for B in Y
                if all(risk(S, p, B) <= risk(S, p, D) for D in Y) for C in Y)""",
        proof,
    )
