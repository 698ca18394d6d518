"""Proves the derived axioms. `python -m proofs.deriving` stores them for the kernel to replay."""
