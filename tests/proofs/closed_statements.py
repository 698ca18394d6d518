"""Seeded random statements on finite domains, whose truth the evaluator knows."""

from contextlib import suppress

from proofs.language.errors import InputError, Undefined
from proofs.language.evaluate import Evaluator
from proofs.language.parser import parse_statement
from tests.proofs.random_statements import FREE, NOTATION, RATIONAL, Draw

_GRAMMAR = {**RATIONAL, "r": RATIONAL["r"].replace("u[$i]; u[$r];", "")}
_NAMES = {**FREE, "b": ["True", "(m < 2)"]}
_VALUES = (
    "for m in {%i} for n in {2} for x in {1/2} for y in {-3/2} for A in {{1}} for B in {{0, 2}}"
)


def true_statements(seeds):
    """For each seed a statement or its negation, unless it is undefined."""
    found = []
    for seed in seeds:
        draw = Draw(seed)
        body = draw.text("b", draw.randint(2, 5), _GRAMMAR, _NAMES)
        text = f"all({body} {_VALUES % draw.randint(-1, 3)})"
        with suppress(InputError, Undefined):
            holds = Evaluator(decide=None).value(parse_statement(text, NOTATION))
            found.append(parse_statement(text if holds else f"not {text}", NOTATION))
    return found
