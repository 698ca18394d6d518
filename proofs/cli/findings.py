"""Results in words, for the terminal."""

import itertools
from collections import Counter
from collections.abc import Mapping, Sequence
from typing import Any

from proofs.console.terminal import counted, say
from proofs.results.verdicts import VERDICTS

_NOTES = {
    "assuming": "assuming your citations",
    "vacuous_parts": "vacuous",
    "unmet": "with no instance found",
}


def sizes_text(sizes: Mapping[str, Sequence[int]]) -> str:
    """Such as `s = 1..4, 7`."""
    parts = []
    for name, values in sizes.items():
        runs = []
        for _, pairs in itertools.groupby(enumerate(values), lambda pair: pair[1] - pair[0]):
            run = [str(value) for _, value in pairs]
            runs += [f"{run[0]}..{run[-1]}"] if len(run) > 2 else run
        parts.append(f"{name} = {', '.join(runs)}")
    return "; ".join(parts)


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
            and (key != "assuming" or verdict in ("proved", "certified"))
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
