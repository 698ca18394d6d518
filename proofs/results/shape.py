"""The shape of results.json, so that a damaged file gets a message that names the place."""

import re
from typing import Any, NamedTuple

from proofs.language.errors import InputError
from proofs.results.verdicts import VACUOUS, VERDICTS

FORMAT = 1


class _Table(NamedTuple):
    """An object with any keys."""

    entry: Any


class _Maybe(NamedTuple):
    """Or null."""

    shape: Any


class _Text(NamedTuple):
    pattern: str
    meaning: str


_NAMES = {
    str: "text",
    int: "an integer",
    float: "a number",
    bool: "true or false",
    list: "a list",
    dict: "an object",
}
_ID = _Text(r"(?=.{1,120}\Z)[a-z0-9]+([._-][a-z0-9]+)*", "an id")  # it names a file that is read
_VERDICT = _Text("|".join(VERDICTS), "a verdict")
_STEP = {
    **dict.fromkeys(("label", "kind", "statement", "why", "method", "status", "message"), str),
    **dict.fromkeys(("latex", "steps", "claims"), (str,)),
    "name": _Maybe(str),
    "z3": int,
    "counterexample": _Maybe(dict),
}
_SIDE = dict.fromkeys(("statement", "latex", "value"), str)
_CLAIM = {
    "id": _ID,
    **dict.fromkeys(("kind", "title", "source", "says", "differs", "statement", "reason"), str),
    **dict.fromkeys(("hash", "certificate_hash"), str),
    "verdict": _VERDICT,
    "expected": _Text("|".join((*VERDICTS, VACUOUS)), "a verdict"),
    **dict.fromkeys(("latex", "assuming", "uses", "cites"), (str,)),
    **dict.fromkeys(("steps", "gaps", "z3"), int),
    **dict.fromkeys(("search", "witness", "counterexample"), _Maybe(dict)),
    "paper": _Maybe(int),
    "definitions": _Table(str),
    "sizes": _Table((int,)),
    "proof": (_STEP,),
    "checks": ({"method": str, "sizes": _Table((int,)), "notes": (str,), "z3": int},),
    "failure": _Maybe({"kind": str, "reason": str, "sides": (_SIDE,)}),
    "seconds": float,
}
_DEFINITION = {
    **dict.fromkeys(("name", "signature", "body", "meaning"), str),
    "latex": (str,),
    "definitions": _Table(str),
}
_RESULTS = {
    "complete": bool,
    "depth": str,
    "seed": int,
    "versions": _Table(str),
    "papers": (dict.fromkeys(("authors", "title", "reference"), str),),
    "definitions": _Table(_DEFINITION),
    "claims": (_CLAIM,),
}


def check_shape(results: Any) -> None:
    """Keys that are not known here are let through: a later release may add some."""
    if not isinstance(results, dict) or type(results.get("format")) is not int:
        raise InputError('it lacks the integer "format" that `proofs verify` writes')
    if results["format"] != FORMAT:
        advice = ": upgrade proofs" if results["format"] > FORMAT else ""
        raise InputError(
            f"it has format {results['format']}, and this version reads format {FORMAT}{advice}"
        )
    _check(results, _RESULTS | ({"planned": (_ID,)} if "planned" in results else {}), "")


def _check(value: Any, shape: Any, path: str) -> None:
    """A dict is an object with at least those keys, and a 1-tuple is a list of such items."""
    if isinstance(shape, _Maybe):
        if value is not None:
            _check(value, shape.shape, path)
    elif isinstance(shape, _Text):
        if not (isinstance(value, str) and re.fullmatch(shape.pattern, value)):
            raise InputError(f"{path} must be {shape.meaning}")
    elif isinstance(shape, _Table):
        _check(value, dict, path)
        for key, item in value.items():
            _check(item, shape.entry, f"{path}.{key}")
    elif isinstance(shape, tuple):
        _check(value, list, path)
        for index, item in enumerate(value):
            name = item.get("id", index) if isinstance(item, dict) else index
            _check(item, shape[0], f"{path}[{name}]")
    elif isinstance(shape, dict):
        _check(value, dict, path)
        for key, inner in shape.items():
            place = f"{path}.{key}".lstrip(".")
            if key not in value:
                raise InputError(f"{place} is missing")
            _check(value[key], inner, place)
    elif type(value) is not shape and (type(value), shape) != (int, float):
        raise InputError(f"{path} must be {_NAMES[shape]}")
