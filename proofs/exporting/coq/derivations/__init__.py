"""Derivations as Coq proof terms, for every size."""
