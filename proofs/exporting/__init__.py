"""Saved evidence, written for other provers. docs/export.md describes it."""

from proofs.exporting.exporter import NotConfirmed, export

__all__ = ["NotConfirmed", "export"]
