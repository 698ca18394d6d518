"""Goals, derived rules, matching, and `auto`."""
