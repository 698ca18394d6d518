"""Identities and inequalities of polynomials, quotients and sizes of sets."""
