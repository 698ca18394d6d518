"""Ordinal regression: a score w·x, cut by ordered thresholds."""
