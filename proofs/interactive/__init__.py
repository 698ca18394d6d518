"""Proving from Python: `verify`, the live goal, and claims as tests."""
