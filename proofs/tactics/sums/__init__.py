"""Finite sums and extrema."""
