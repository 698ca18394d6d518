"""The claims of a running program, such as a notebook, where an id may have been used before."""

from collections.abc import Sequence

from proofs.authoring.catalogue import is_file
from proofs.authoring.claims import MADE, Claim
from proofs.authoring.facts import Citation
from proofs.authoring.files import in_library
from proofs.authoring.imports import IMPORTS
from proofs.language.errors import InputError


def known_as(id: str) -> Claim | None:
    """The library's claim, or else the newest that no lemma file has made."""
    own = (claim for _, claim in reversed(MADE) if claim.id == id and claim not in IMPORTS)
    return in_library(id) or next(own, None)


def reachable(targets: Sequence[str | Claim]) -> list[Claim]:
    """The program's own claims that the targets name, and those that these rest on.

    An id means the claim that was given, or else the one that a proof holds, or else the newest.
    """
    found: dict[str, Claim] = {}
    for claim in (target for target in targets if isinstance(target, Claim)):
        if (first := found.setdefault(claim.id, claim)) is not claim:
            raise InputError(f"{claim.place}: the id {claim.id} is taken, at {first.place}")
    waiting = list(found.values())

    def reach(id: str, held: Claim | None = None) -> None:
        if id not in found and (claim := held or known_as(id)):
            found[id] = claim
            waiting.append(claim)

    has_file = any(isinstance(target, str) and is_file(target) for target in targets)
    for target in (target for target in targets if isinstance(target, str) and not has_file):
        reach(target)
    while waiting:
        claim = waiting.pop(0)
        steps = claim.outline.walk() if claim.outline else ()
        cited = [fact for step in steps for fact in step.facts if isinstance(fact, Citation)]
        for fact in sorted(cited, key=lambda fact: fact.claim is None):
            reach(fact.id, fact.claim)
        if claim.corrected_by:
            reach(claim.corrected_by)
    return list(found.values())
