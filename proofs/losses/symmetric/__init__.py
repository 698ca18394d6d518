"""Losses that treat all labels alike, by their orbits."""
