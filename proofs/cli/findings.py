"""Results in words, for the terminal."""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import Any

from proofs.console.terminal import counted, say
from reports.verdicts import VERDICTS, assumes

_NOTES = {
    "assuming": "assuming your citations",
    "vacuous_parts": "vacuous",
    "unmet": "with no instance found",
}


def value_text(value: Any) -> str:
    if not isinstance(value, dict):
        return str(value)
    return "{" + ", ".join(f"{key}: {value_text(entry)}" for key, entry in value.items()) + "}"


def tally(records: Sequence[Mapping[str, Any]], noun: str = "claim") -> str:
    counts = Counter(record["verdict"] for record in records)
    parts = []
    for verdict in filter(counts.get, VERDICTS):
        alike = [record for record in records if record["verdict"] == verdict]
        notes = (
            f"{count} {words}"
            for key, words in _NOTES.items()
            if (count := sum(bool(record.get(key)) for record in alike))
            and (key != "assuming" or any(map(assumes, alike)))
        )
        parts.append(f"{len(alike)} {verdict} ({', '.join(notes)})".removesuffix(" ()"))
    return counted(len(records), noun) + (": " + ", ".join(parts) if parts else "")


def print_counterexample(
    values: Mapping[str, Any], failure: Mapping[str, Any] | None, indent: int
) -> None:
    if values:
        say("Counterexample:", indent=indent)
    for name, value in values.items():
        say(f"{name} = {value_text(value)}", indent=indent + 2)
    if failure:
        say(f"Why: {failure['reason']}", indent=indent)
        for side in failure["sides"]:
            say(f"{side['statement']}  is  {side['value']}", indent=indent + 2)
