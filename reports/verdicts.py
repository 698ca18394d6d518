"""How a verdict compares with the one that was expected, and how it is worded."""

from collections.abc import Mapping, Sequence
from typing import Any, Literal, get_args

Verdict = Literal["proved", "certified", "tested", "refuted", "undecided", "cited"]
VERDICTS: tuple[Verdict, ...] = get_args(Verdict)
VACUOUS = "vacuous"  # no verdict, but an author may expect it
_RISING = ("undecided", "tested", "certified", "proved")


def meets(verdict: str, expected: str) -> bool:
    expected = "proved" if expected == VACUOUS else expected
    if verdict in _RISING and expected in _RISING:
        return _RISING.index(verdict) >= _RISING.index(expected)
    return verdict == expected


def fell_short(record: Mapping[str, Any]) -> bool:
    """A claim with a `reason` lacks some evidence that was asked for, whatever its verdict."""
    if record["expected"] == VACUOUS or record.get("vacuous_parts"):
        return bool(record["reason"])
    if record["expected"] == record["verdict"] == "undecided":
        return False
    return bool(record["reason"]) or not meets(record["verdict"], record["expected"])


def assumes(record: Mapping[str, Any]) -> bool:
    """Whether the verdict rests on a citation from outside the library."""
    return bool(record.get("assuming")) and record["verdict"] in ("proved", "certified")


def qualified(record: Mapping[str, Any]) -> str:
    """The verdict, with its caveat and what it assumes."""
    assuming = f"assuming {', '.join(record['assuming'])}" if assumes(record) else ""
    return ", ".join(filter(None, [record["verdict"], caveat(record), assuming]))


def caveat(record: Mapping[str, Any]) -> str:
    """Whether the claim says nothing, or may not. Results of version 0.1.0 do not tell."""
    if record.get("vacuous"):
        return VACUOUS
    if parts := record.get("vacuous_parts"):
        return f"{VACUOUS} in {_named(parts)}"
    if parts := record.get("unmet"):
        return "no instance found" + f" for {_named(parts)}" * (record["witness"] is not None)
    return ""


def _named(parts: Sequence[int]) -> str:
    return f"part{'s' * (len(parts) > 1)} {' and '.join(map(str, parts))}"
