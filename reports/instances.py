"""Counterexamples and witnesses, as plain text."""

import re
from typing import Any

from reports.formula import LETTERS
from reports.results import Claim, Instance
from reports.wording import series

_SHORT_INSTANCE, _INLINE_INSTANCE = 240, 75  # characters
_VARIANTS = {"eps": "varepsilon", "epsilon": "varepsilon", "phi": "varphi", "lam": "lambda"}


def variable(name: str) -> str:
    greek = LETTERS.get("\\" + _VARIANTS.get(name, name))
    return greek or name


def value(written: Any) -> str:
    """A table whose keys are 1, 2, … is written as the list of its entries."""
    if isinstance(written, str):
        text = re.sub(r"\Alambda (\w+):", r"\1 ↦", written).replace("set()", "∅")
        text = re.sub(r"\Alambda ([\w, ]+):", r"(\1) ↦", text)
        text = re.sub(r"(?:(?<=[ (-])|\A)(?<![*/]-)1\*(?!\*)", "", text)  # a factor of 1
        return text.replace("**", "^").replace("*", "·").replace("-", "−")
    if list(written) == [str(index + 1) for index in range(len(written))]:
        return "(" + ", ".join(map(value, written.values())) + ")"
    return "(" + ", ".join(f"{value(key)} ↦ {value(item)}" for key, item in written.items()) + ")"


def instance(values: Instance) -> list[str]:
    return [f"{variable(name)}\u00a0=\u00a0{value(written)}" for name, written in values.items()]


def is_short(values: Instance, length: int = _SHORT_INSTANCE) -> bool:
    return sum(map(len, instance(values))) <= length


def refutation(claim: Claim) -> str:
    """As much of a counterexample as fits in one sentence."""
    if not claim.counterexample:
        return ""
    short = is_short(claim.counterexample, _INLINE_INSTANCE)
    at = ", ".join(instance(claim.counterexample)) if short else "the instance in its entry"
    if claim.failure and claim.failure.kind == "undefined":
        return f"Undefined at {at}."
    values = [_rounded(value(side.value)) for side in claim.failure.sides] if claim.failure else []
    if len(values) == 2 and values[0] != values[1] and len("".join(values)) < 40:
        return f"False at {at}, where the sides are {series(values)}."
    return f"False at {at}."


def _rounded(text: str) -> str:
    """Of a value that comes with a decimal approximation, only that."""
    found = re.search(r" ≈ (−?[0-9]+\.[0-9]+)\Z", text)
    return (
        "≈\u00a0" + f"{float(found[1].replace('−', '-')):.4g}".replace("-", "−") if found else text
    )
