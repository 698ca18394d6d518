"""z3 as a witness. What rests on its word is reported as "proved, trusting z3"."""
