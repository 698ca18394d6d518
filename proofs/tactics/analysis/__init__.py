"""Inequalities with exp, log and real powers."""
