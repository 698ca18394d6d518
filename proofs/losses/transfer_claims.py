"""The facts behind `transfer`, each as a claim about the source S and the target T."""

from collections.abc import Sequence

from flint import fmpq

from proofs.finite import linear_programs
from proofs.losses.evidence import Evidence, Grounds
from proofs.losses.loss import Loss
from proofs.losses.regret_curve import Corner

_BOUND = "At no distribution has such a report a target regret above {}."


def evidence_for(source: Loss, target: Loss, curve: Sequence[Corner], bounded: bool) -> Evidence:
    """For listed losses. `bounded` asks the kernel to check that no regret is worse."""
    evidence, worst = Evidence(), curve[0]
    evidence.spaces(source)
    evidence.loss("S", source)
    evidence.loss("T", target)
    evidence.define(
        "regret(M: int -> int -> real, p: int -> real, r: int)",
        "risk(M, p, r) - min(risk(M, p, c) for c in R)",
        "By how much the expected loss of report r exceeds the least.",
    )
    evidence.vector("q", worst.point, "The witness of the worst regret.")
    attained(
        evidence,
        worst.y,
        f"q in simplex(Y) and optimal(S, q, {worst.report + 1}) "
        f"and regret(T, q, {worst.report + 1}) == {worst.y}",
    )
    if bounded:
        bound(
            evidence,
            worst.y,
            f"""all(risk(T, p, r) - risk(T, p, c) <= {worst.y}
                    for r in R for p in simplex(Y) if optimal(S, p, r) for c in R)""",
            linear_programs(),
        )
    else:
        says = _BOUND.format(worst.y)
        evidence.omit(f"{says} At this size, exact linear programs show it outside the kernel.")
    evidence.vector("report", [corner.report + 1 for corner in curve], "The report at a corner.")
    evidence.matrix("w", [corner.point for corner in curve], "The distribution at a corner.")
    corners(
        evidence,
        curve,
        f"From {source.name} to {target.name}",
        """w(i) in simplex(Y) and regret(S, w(i), report(i)) <= level(i)
           and regret(T, w(i), report(i)) >= height(i)""",
    )
    return evidence


def attained(evidence: Evidence, worst: fmpq, statement: str, by: Grounds = None) -> None:
    says = f"At the witness, a report that is optimal for the source has target regret {worst}."
    evidence.claim("transfer.attained", "The worst regret is attained", says, statement, by)


def bound(evidence: Evidence, worst: fmpq, statement: str, by: Grounds) -> None:
    evidence.claim("transfer.bound", "No regret is worse", _BOUND.format(worst), statement, by)


def corners(
    evidence: Evidence, curve: Sequence[Corner], title: str, reached: str, by: Grounds = None
) -> None:
    """`reached` says that corner i, at `level(i)` and `height(i)`, is attained."""
    evidence.vector("level", [corner.x for corner in curve], "The source regret at a corner.")
    evidence.vector("height", [corner.y for corner in curve], "The target regret at a corner.")
    evidence.claim(
        "transfer.curve",
        "The corners of the curve are attained",
        "Each corner of the curve is reached at some distribution.",
        f"all({reached} for i in labels({len(curve)}))",
        by,
    )
    points = [[str(corner.x), str(corner.y)] for corner in curve]
    series = [{"name": "worst case", "style": "line", "points": points}]
    axes = {"x": "source regret", "y": "target regret"}
    evidence.draw("transfer.curve", {"title": title, "series": series, **axes})
    evidence.unchecked.append(
        "The curve between its corners, and that nothing lies above it past source regret 0: "
        "exact linear programs show these."
    )
