"""One file for each distinct query."""

from collections.abc import Mapping, Sequence

from proofs.exporting.manifest import Contents
from proofs.exporting.smtlib.standard import NotStandard, standard
from proofs.results.judged import Json

_STATES = "The assertions have no model."


def query_files(results: Json, queries: Mapping[str, Sequence[str]]) -> Contents:
    contents = Contents()
    entries: dict[str, Json] = {}
    contents.omit(
        None,
        "the inferences and certificates that use no z3, and the translation of steps to queries",
        "the kernel does these itself, and `recheck` replays them",
    )
    for record in results["claims"]:
        id, asked = record["id"], queries[record["id"]]
        if len(asked) < record["z3"]:
            raise RuntimeError(f"{id} trusts z3 {record['z3']} times, but {len(asked)} were logged")
        if record["verdict"] == "cited":
            contents.omit(id, "the statement", "it is cited, and has no proof here")
        for count, script in enumerate(dict.fromkeys(asked), 1):
            if script in entries:
                entries[script]["also"].append(id)
                continue
            try:
                text = f"; Query {count} of {id}, on which z3 was trusted.\n{standard(script)}"
            except NotStandard as error:
                contents.omit(id, f"query {count}", f"{error} has no standard form")
            else:
                entries[script] = contents.add(f"{id}-{count:04}.smt2", text, id, _STATES, also=[])
    return contents
