"""The queries on which z3 was trusted, in standard SMT-LIB."""
