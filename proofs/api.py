"""Everything that a lemma file may import from `proofs`."""

from proofs.checking import check
from proofs.claims import Cited, Corollary, Lemma, Paper, Theorem
from proofs.exporting import export
from proofs.figures import Plot, Series, evaluate
from proofs.finite import (
    definiteness,
    elimination,
    enumeration,
    faces,
    linear_programs,
    semidefinite_program,
    symmetry,
)
from proofs.language.definitions import Definitions
from proofs.language.errors import InputError
from proofs.language.terms import Definition
from proofs.losses.analysis import analyze
from proofs.losses.calibration.polyhedral import calibrate
from proofs.losses.calibration.thresholds import link_consistency, margin_consistency
from proofs.losses.loss import Loss
from proofs.losses.options import Reading
from proofs.losses.reading import read_loss
from proofs.losses.regret_transfer import transfer
from proofs.script.facts import Fact
from proofs.script.outline import Proof
from proofs.tactics.application import applying
from proofs.tactics.automatic import auto
from proofs.tactics.backward import backward
from proofs.tactics.derivatives import derivative
from proofs.tactics.existence import example, extremum
from proofs.tactics.identities import identity
from proofs.tactics.multipliers import linear
from proofs.tactics.recurrences import zeilberger
from proofs.tactics.squares import sum_of_squares
from proofs.tactics.subsets import count_by_size, remove_element, split_subsets
from proofs.tactics.sums import termwise
from proofs.tactics.tangents import tangent_lines
from proofs.tactics.telescoping import telescope
from proofs.tactics.venn import venn

__all__ = [
    "Cited",
    "Corollary",
    "Definition",
    "Definitions",
    "Fact",
    "InputError",
    "Lemma",
    "Loss",
    "Paper",
    "Plot",
    "Proof",
    "Reading",
    "Series",
    "Theorem",
    "analyze",
    "applying",
    "auto",
    "backward",
    "calibrate",
    "check",
    "count_by_size",
    "definiteness",
    "derivative",
    "elimination",
    "enumeration",
    "evaluate",
    "example",
    "export",
    "extremum",
    "faces",
    "identity",
    "linear",
    "linear_programs",
    "link_consistency",
    "margin_consistency",
    "read_loss",
    "remove_element",
    "semidefinite_program",
    "split_subsets",
    "sum_of_squares",
    "symmetry",
    "tangent_lines",
    "telescope",
    "termwise",
    "transfer",
    "venn",
    "zeilberger",
]
