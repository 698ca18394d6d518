"""Certificates for what z3 has found, so that nothing rests on its word."""
