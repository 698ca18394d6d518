"""Distributions and reports that are known by orbits, as an answer shows them."""

from collections.abc import Collection
from dataclasses import dataclass
from fractions import Fraction
from typing import Any

from flint import fmpq

from proofs.language.values import ordered
from proofs.losses.formulas import set_label
from proofs.losses.loss import MAX_SIDE, fraction
from proofs.losses.symmetric_loss import Counts, class_labels, members, orbit_size


@dataclass(frozen=True)
class OrbitMasses:
    """A distribution. Each mass is spread evenly over the sets with those counts in the classes."""

    classes: Counts
    masses: dict[Counts, fmpq]

    @property
    def is_small(self) -> bool:
        return _few(self.classes, self.masses)

    def listed(self) -> dict[str, Fraction]:
        """By set if they are few, and else by orbit."""
        names = named(self.classes, self.masses)
        return {
            name: fraction(self.masses[counts] * part) for name, (counts, part) in names.items()
        }

    def record(self) -> dict[str, Any]:
        return {
            "classes": [list(labels) for labels in class_labels(self.classes) if labels],
            "orbits": [
                {
                    "counts": [c for c, size in zip(counts, self.classes, strict=True) if size],
                    "sets": orbit_size(self.classes, counts),
                    "mass": str(mass),
                }
                for counts, mass in self.masses.items()
            ],
        }


def _few(classes: Counts, orbits: Collection[Counts]) -> bool:
    return sum(orbit_size(classes, counts) for counts in orbits) <= MAX_SIDE


def named(classes: Counts, orbits: Collection[Counts]) -> dict[str, tuple[Counts, fmpq]]:
    """Names for the sets of some orbits, each with its orbit and the share of it that it names."""
    if not _few(classes, orbits):
        return {_described(classes, counts): (counts, fmpq(1)) for counts in orbits}
    sizes = {counts: orbit_size(classes, counts) for counts in orbits}
    orbit = {s: c for c in sizes for s in members(classes, c)}
    return {set_label(s): (orbit[s], fmpq(1, sizes[orbit[s]])) for s in ordered(frozenset(orbit))}


def _described(classes: Counts, counts: Counts) -> str:
    """Such as `1 of {1} and 3 of {2..64}`."""
    return " and ".join(
        f"{count} of {{{labels[0]}{f'..{labels[-1]}' * (len(labels) > 1)}}}"
        for count, labels in zip(counts, class_labels(classes), strict=True)
        if labels
    )
