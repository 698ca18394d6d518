"""`check`: prove or refute a statement with no help. docs/check.md describes it."""

from proofs.checking.checked import Checked, check

__all__ = ["Checked", "check"]
