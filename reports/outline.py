"""Which claims are main results, in what order they come, and which of them each helper serves."""

import math
from collections.abc import Iterable, Mapping, Sequence

from reports import wording
from reports.results import Claim

Claims = Mapping[str, Claim]


def find_helpers(claims: Claims) -> set[str]:
    """The claims that are set apart from the main text. Bad news never is."""
    used = {id for claim in claims.values() for id in claim.uses}
    of_papers = [id for claim in claims.values() if claim.paper is not None for id in claim.uses]
    serving = set(reached(of_papers, claims, claims))
    corrections = {claim.corrected_by for claim in claims.values()}
    helpers = {
        id
        for id, claim in claims.items()
        if (
            _looks_minor(claim, id in (used if claim.beyond else serving), claims)
            if claim.helper is None
            else claim.helper
        )
        and claim.verdict not in ("cited", "refuted", "undecided")
        and not claim.fell_short
        and id not in corrections
    }
    # What nothing uses was asked for by name, unless it came with the results of its own family.
    ends = [id for id in claims if id not in used]
    families = {id.partition(".")[0] for id in ends if id not in helpers}
    return helpers - {id for id in ends if id.partition(".")[0] not in families}


def _looks_minor(claim: Claim, serves: bool, claims: Claims) -> bool:
    """A guess, for a claim whose paper does not list its main results."""
    if whole := claims.get(claim.id.rpartition(".")[0]):
        return not wording.is_numbered(claim) or claim.source == whole.source
    if claim.source.endswith(", proof"):
        return True
    unplaced = claim.beyond or (claim.paper is None and not wording.is_numbered(claim))
    return unplaced and claim.kind == "lemma" and serves


def in_paper_order(claims: Sequence[Claim]) -> list[Claim]:
    """At one place, claims stay after those that they use, and an erratum leads its correction."""
    rank = {
        claim.id: (claim.beyond, math.inf if claim.position is None else claim.position, index)
        for index, claim in enumerate(claims)
    }
    return sorted(
        claims, key=lambda c: (rank.get(c.corrected_by or "", rank[c.id]), not c.corrected_by)
    )


def reached(ids: Iterable[str], through: Iterable[str], claims: Claims) -> list[str]:
    """These claims, and what is used by those of them in `through`, and so on."""
    passable, stack = set(through), list(ids)
    found: dict[str, None] = {}
    while stack:
        if (id := stack.pop()) in claims and id not in found:
            found[id] = None
            stack += claims[id].uses if id in passable else []
    return list(found)


def find_owners(results: Sequence[Claim], helpers: set[str], claims: Claims) -> dict[str, str]:
    """For each helper that has one, the main result under which it is filed.

    That is the result whose id its own continues, or else one that needs it: from the same place
    in the paper if possible, and otherwise the first.
    """
    needed_by: dict[str, list[Claim]] = {id: [] for id in helpers}
    for result in results:
        for id in helpers.intersection(reached(result.uses, helpers, claims)):
            needed_by[id].append(result)
    owners = {}
    for id, needing in needed_by.items():
        place = claims[id].paper, claims[id].position
        named = [result for result in results if id.startswith(result.id + ".")]
        near = [r for r in needing if r.position is not None and (r.paper, r.position) == place]
        if candidates := named or near or needing:
            owners[id] = candidates[0].id
    return owners
