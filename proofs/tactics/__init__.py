"""Untrusted proof search: ask a solver, and hand its answer to the kernel."""

import proofs.language.source  # noqa: F401 (so that a failure shows its terms as text)
