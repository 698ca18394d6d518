"""The regret under one loss of reports that are good for another."""

import os
from dataclasses import dataclass, replace
from fractions import Fraction
from typing import Any

from proofs.language.errors import InputError
from proofs.losses import transfer_claims
from proofs.losses.answered import Answered
from proofs.losses.evidence import MAX_ENTRIES, Evidence, distribution, written
from proofs.losses.formulas import set_label, symmetric_form
from proofs.losses.geometry import optimal
from proofs.losses.loss import Loss, fraction, numbered
from proofs.losses.options import Reading
from proofs.losses.reading import read_any_loss
from proofs.losses.regret_curve import distinct_pairs, worst_curve
from proofs.losses.symmetric import curve as orbit_curve
from proofs.losses.symmetric import transfer_claims as orbit_transfer_claims
from proofs.losses.symmetric.listing import OrbitMasses
from proofs.losses.symmetric_loss import SymmetricLoss, members
from proofs.processes.interrupts import clean_interrupts

MAX_LABELS = 16  # of symmetric losses
MAX_PAIRS = 4096  # of reports, up to symmetry
MAX_CERTIFIED = 40_000  # outcomes times pairs of reports, for the kernel to check the upper bound


@dataclass(frozen=True, repr=False)
class Transfer(Answered):
    """What `transfer` found. docs/losses.md describes the fields."""

    _KEY = "transfer"

    source: Loss | SymmetricLoss
    target: Loss | SymmetricLoss
    worst_regret: Fraction
    witness: dict[str, Fraction]
    report: str
    better_report: str
    curve: list[tuple[Fraction, Fraction]]
    evidence: Evidence
    witness_orbits: OrbitMasses | None = None

    def record(self) -> dict[str, Any]:
        """What `transfer --json` prints."""
        return {
            "format": 1,
            "source": self.source.record(),
            "target": self.target.record(),
            "outcomes": self.source.shape[0],
            "reports": self.source.shape[1],
            "worst_regret": str(self.worst_regret),
            "witness": written(self.witness),
            "witness_orbits": self.witness_orbits and self.witness_orbits.record(),
            "report": self.report,
            "better_report": self.better_report,
            "curve": [[str(x), str(y)] for x, y in self.curve],
            "evidence": self.evidence.record(),
        }

    def save(self, folder: str | os.PathLike[str]) -> None:
        """Write results.json, the certificates and the reports."""
        self.evidence.save(folder, self._KEY, self.record())


@clean_interrupts()
def transfer(
    source: str | os.PathLike[str] | Loss,
    target: str | os.PathLike[str] | Loss,
    size: int | None = None,
    *,
    reading: Reading | None = None,
) -> Transfer:
    """The worst regret under `target` of a report that is optimal for `source`, and its curve.

    The losses, `size` and `reading` are as for `read_loss`.
    """
    first, second = (read_any_loss(loss, size, reading) for loss in (source, target))
    if first.shape != second.shape:
        shapes = ["{} × {}".format(*loss.shape) for loss in (first, second)]
        raise InputError(
            f"{first.name} is {shapes[0]} and {second.name} is {shapes[1]}: "
            "they need the same outcomes and reports"
        )
    if isinstance(first, SymmetricLoss) or isinstance(second, SymmetricLoss):
        assert isinstance(first, SymmetricLoss) and isinstance(second, SymmetricLoss)  # by shape
        return _by_orbits(first, second)
    first, second = _aligned(first, second)
    if not _certifiable(first):
        ours, theirs = (symmetric_form(loss.name, loss.formula) for loss in (first, second))
        if ours and theirs:
            return replace(_by_orbits(ours, theirs), source=first, target=second)
    return _listed(first, second)


def _certifiable(loss: Loss) -> bool:
    return len(loss.outcomes) * len(loss.reports) ** 2 <= MAX_CERTIFIED


def _by_orbits(source: SymmetricLoss, target: SymmetricLoss) -> Transfer:
    if source.size > MAX_LABELS:
        raise InputError(f"the losses are too large: transfer takes up to {MAX_LABELS} labels")
    pairs, curve = orbit_curve.worst_curve(source, target)
    pair = pairs[curve[0].report]
    masses = pair.masses(curve[0].point)
    return Transfer(
        source=source,
        target=target,
        worst_regret=fraction(curve[0].y),
        witness=masses.listed(),
        report=set_label(*members(pair.classes, pair.report)),
        better_report=set_label(*members(pair.classes, pair.rival)),
        curve=[(fraction(corner.x), fraction(corner.y)) for corner in curve],
        evidence=orbit_transfer_claims.evidence_for(source, target, pairs, curve),
        witness_orbits=masses,
    )


def _listed(source: Loss, target: Loss) -> Transfer:
    count, reports = len(source.outcomes), source.reports
    if count * len(reports) > MAX_ENTRIES:
        raise InputError(
            f"the losses are too large: transfer takes up to {MAX_ENTRIES} entries, "
            "unless both are formulas in A and B that treat all labels alike"
        )
    first, second = source.matrix.tolist(), target.matrix.tolist()
    pairs = distinct_pairs(first, second)
    if len(pairs) > MAX_PAIRS:
        raise InputError(
            f"the losses have {len(pairs)} pairs of reports that no known symmetry relates, "
            f"and transfer takes up to {MAX_PAIRS}"
        )
    curve = worst_curve(first, second, pairs)
    worst = curve[0]
    return Transfer(
        source=source,
        target=target,
        worst_regret=fraction(worst.y),
        witness=distribution(source, worst.point),
        report=reports[worst.report],
        better_report=reports[optimal(second, worst.point)[0]],
        curve=[(fraction(corner.x), fraction(corner.y)) for corner in curve],
        evidence=transfer_claims.evidence_for(source, target, curve, _certifiable(source)),
    )


def _aligned(source: Loss, target: Loss) -> tuple[Loss, Loss]:
    """Outcomes and reports are matched by label, or by position where one loss has no labels."""
    orders, notes = [], list(target.notes)
    sides = (
        ("outcomes", source.outcomes, target.outcomes),
        ("reports", source.reports, target.reports),
    )
    for kind, ours, theirs in sides:
        if set(ours) == set(theirs):
            orders.append([theirs.index(label) for label in ours])
        elif numbered(len(ours)) in (ours, theirs):
            orders.append(list(range(len(ours))))
            notes.append(f"The {kind} of the two losses were matched by position.")
        else:
            missing = next(label for label in ours if label not in theirs)
            raise InputError(
                f"{missing!r} is among the {kind} of {source.name}, but not of {target.name}: "
                "give both the same labels, or leave the labels out of one"
            )
    rows, columns = orders
    moved = any(order != sorted(order) for order in orders)
    return source, replace(
        target,
        outcomes=tuple(target.outcomes[y] for y in rows),
        reports=tuple(target.reports[r] for r in columns),
        entries=tuple(tuple(target.entries[y][r] for r in columns) for y in rows),
        notes=tuple(notes),
        formula=None if moved else target.formula,
    )
