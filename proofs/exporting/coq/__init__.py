"""Inequalities and their certificates as Coq theorems."""
