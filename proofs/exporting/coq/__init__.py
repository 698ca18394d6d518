"""Claims and their certificates as Coq theorems."""
