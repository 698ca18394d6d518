"""`python -m proofs.deriving [NAME...]` writes the named derivations again, or all of them."""

import json
import sys

from proofs.deriving import functions, products, subsets, sums
from proofs.deriving.theorems import FORMAT, Derived, derivation, statements
from proofs.kernel.axioms import DERIVED

THEOREMS = [
    each
    for file in (functions, sums, subsets, products)
    for each in vars(file).values()
    if isinstance(each, Derived)
]


def main(names: list[str]) -> None:
    if unknown := set(names) - {theorem.name for theorem in THEOREMS}:
        sys.exit(f"there is no derived axiom {min(unknown)}")
    for position, theorem in enumerate(THEOREMS):
        if theorem.name in names or not names:
            found = derivation(theorem, THEOREMS[:position])
            if any(rule == "smt" for rule, *_ in found["inferences"]):
                sys.exit(f"a step of {theorem.name} has no certificate: make it smaller")
            text = json.dumps(found, separators=(",", ":"))
            (DERIVED / f"{theorem.name}.json").write_text(text + "\n")
            print(f"{theorem.name}: {len(found['inferences'])} inferences")
    text = json.dumps({"format": FORMAT, "statements": statements(THEOREMS)}, indent=1)
    (DERIVED / "statements.json").write_text(text + "\n")


if __name__ == "__main__":
    main(sys.argv[1:])
