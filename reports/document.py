"""The content of a report in reading order. The templates only lay it out."""

from __future__ import annotations

import hashlib
import re
import shlex
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from reports import wording
from reports.formula import BadFormula, Node, parse
from reports.graph import dependency_graph
from reports.outline import find_helpers, find_owners, in_paper_order, reached
from reports.results import Claim, Definition, Paper, Results, ResultsError, Step
from reports.scene import Scene
from reports.summary import Summary

_MAX_NESTING = 4  # deeper steps keep their labels, and are indented no further
_FEW = 12  # claims: so many are shown unfolded, and drawn with their helpers


class Part(NamedTuple):
    """Claims under one heading, which may be empty."""

    heading: str
    claims: list[Claim]


@dataclass
class Chapter:
    role: Literal["results", "cited", "helpers"]
    title: str
    paper: Paper | None
    parts: list[Part]
    definitions: list[Notation] = field(default_factory=list)
    graph: list[Scene] = field(default_factory=list)
    number: int = 0

    @property
    def name(self) -> str:
        """A title that tells it from the others."""
        served = self.paper.title if self.paper and self.role == "helpers" else ""
        return ": ".join(filter(None, [self.title, served]))

    @property
    def claims(self) -> list[Claim]:
        return [claim for part in self.parts for claim in part.claims]


class Notation(NamedTuple):
    number: int
    definition: Definition
    symbol: Node | None


@dataclass(frozen=True)
class Branch:
    step: Step
    children: list[Branch] = field(default_factory=list)

    @property
    def hides_gap(self) -> bool:
        """A block is not shown as checked while a step inside it is not."""
        return any(child.step.status == "gap" or child.hides_gap for child in self.children)


def formula(lines: Sequence[str]) -> list[Node]:
    """The lines as trees, or none at all if one is refused: half a formula would mislead."""
    try:
        trees = [parse(line) for line in lines]
    except BadFormula:
        return []
    return trees if all(tree.parts for tree in trees) else []


def nested(steps: Iterable[Step]) -> list[Branch]:
    """Step 3.1 goes under step 3."""
    top: list[Branch] = []
    path: list[Branch] = []
    for step in steps:
        while path and not step.label.startswith(path[-1].step.label + "."):
            path.pop()
        branch = Branch(step)
        (path[-1].children if path else top).append(branch)
        if len(path) < _MAX_NESTING - 1:
            path.append(branch)
    return top


def anchor(claim_id: str) -> str:
    """A name for links that is safe in both formats, and the same from run to run."""
    if re.fullmatch(r"[a-z0-9][a-z0-9._-]{0,119}", claim_id):
        return claim_id
    return "X" + hashlib.sha256(ascii(claim_id).encode()).hexdigest()[:16]


class Document:
    """The main results of each paper, then the cited facts, then the helpers of each paper."""

    def __init__(self, results: Results) -> None:
        self.results = results
        self.claims = {claim.id: claim for claim in results.claims}
        if len(self.claims) < len(results.claims):
            ((twice, _),) = Counter(claim.id for claim in results.claims).most_common(1)
            raise ResultsError(f"results.claims repeats the id {twice}")
        self.short = len(self.claims) <= _FEW
        self.helpers = find_helpers(self.claims)
        cited = [claim for claim in results.claims if claim.verdict == "cited"]
        self.main = self._main_chapters()
        main = [claim for chapter in self.main for claim in chapter.claims]
        self.summary = Summary(results, main)
        self.chapters = list(self.main)
        if cited:
            works = self.summary.cited_by_work.values()
            cited = [claim for work in works for claim in work]
            self.chapters.append(Chapter("cited", "Cited facts", None, [Part("", cited)]))
        self.chapters += self._helper_chapters(main)
        for number, chapter in enumerate(self.chapters, 1):
            chapter.number = number
        self.placed = any(claim.source for claim in main)
        ordered = [claim for chapter in self.chapters for claim in chapter.claims]
        self._order = {claim.id: index for index, claim in enumerate(ordered)}
        helpers = [claim for claim in ordered if claim.id in self.helpers]
        self.numbers = {c.id: f"C{n}" for n, c in enumerate(cited, 1)}
        self.numbers |= {c.id: f"S{n}" for n, c in enumerate(helpers, 1)}
        self._places = Counter(claim.source for claim in main)
        figures = [(claim.id, n) for claim in ordered for n in range(len(claim.figures))]
        self.figure_numbers = {key: number for number, key in enumerate(figures, 1)}
        self.notation: dict[str, Notation] = {}
        self._place_definitions()

    def _main_chapters(self) -> list[Chapter]:
        main = [c for c in self.claims.values() if c.verdict != "cited"]
        main = [claim for claim in main if claim.id not in self.helpers]
        chapters: list[Chapter] = []
        for index, paper in [*enumerate(self.results.papers), (None, None)]:
            if own := in_paper_order([claim for claim in main if claim.paper == index]):
                parts = [
                    Part("Results" * bool(paper), [claim for claim in own if not claim.beyond]),
                    Part("Beyond the paper", [claim for claim in own if claim.beyond]),
                ]
                title = paper.title if paper else "Other claims" if chapters else "The claims"
                chapter = Chapter("results", title, paper, [part for part in parts if part.claims])
                chapter.graph = list(dependency_graph(self._links(own), self.claims))
                chapters.append(chapter)
        return chapters

    def _links(self, own: Sequence[Claim]) -> dict[str, list[str]]:
        """What each node of a graph uses. In a long report, helpers are passed through."""
        if self.short:
            ids = [claim.id for claim in own]
            nodes = dict.fromkeys([*ids, *reached(ids, self.claims, self.claims)])
            return {id: [used for used in self.claims[id].uses if used in nodes] for id in nodes}
        hidden = self.helpers | {id for id, c in self.claims.items() if c.verdict == "cited"}
        return {
            c.id: [id for id in reached(c.uses, self.helpers, self.claims) if id not in hidden]
            for c in own
        }

    def _helper_chapters(self, main: Sequence[Claim]) -> list[Chapter]:
        owners = find_owners(main, self.helpers, self.claims)
        groups: dict[str, list[Claim]] = {}
        for id, claim in self.claims.items():
            if id in self.helpers:
                groups.setdefault(owners.get(id, ""), []).append(claim)
        rest, chapters = groups.get("", []), []
        for chapter in self.main:
            served = [claim for claim in chapter.claims if claim.id in groups]
            parts = [Part(wording.serving(c), groups[c.id]) for c in served]
            if spare := [c for c in rest if c.paper == chapter.claims[0].paper]:
                parts.append(Part("Further lemmas", spare))
                rest = [claim for claim in rest if claim.paper != chapter.claims[0].paper]
            if parts:
                chapters.append(Chapter("helpers", "Supporting lemmas", chapter.paper, parts))
        if rest:
            chapters.append(Chapter("helpers", "Further lemmas", None, [Part("", rest)]))
        return chapters

    def _place_definitions(self) -> None:
        """What no main statement needs waits for the helpers, so that the results come sooner."""
        later = {
            id(chapter.paper): chapter for chapter in self.chapters if chapter.role == "helpers"
        }
        waiting: dict[int, list[str]] = {}
        for chapter in self.chapters:
            keys = waiting.pop(id(chapter), [])
            sequel = None if self.short else later.get(id(chapter.paper))
            for claim in chapter.claims:
                stated = [w for w in re.findall(r"\w+", claim.statement) if w in claim.definitions]
                keys += [claim.definitions[name] for name in stated]
                rest = [key for _, key in sorted(claim.definitions.items())]
                if sequel and chapter.role == "results":
                    waiting.setdefault(id(sequel), []).extend(rest)
                else:
                    keys += rest
            chapter.definitions = self._introduce(keys)
            first = chapter.parts[0]
            if (chapter.definitions or chapter.graph) and not first.heading:
                chapter.parts[0] = first._replace(heading="Statements")

    def errata_of(self, claim: Claim) -> list[str]:
        return [erratum.id for erratum in self.summary.errata if erratum.corrected_by == claim.id]

    def reference(self, claim: Claim) -> str:
        """The shortest name by which a reader finds the claim, on paper too."""
        if claim.id in self.numbers:
            return self.numbers[claim.id]
        if self._places[claim.source] == 1 and wording.place(claim):
            return claim.source
        return f"“{wording.brief(claim.title or claim.id)}”"

    def full_reference(self, claim: Claim) -> str:
        label = self.numbers.get(claim.id) or wording.place(claim)
        title = wording.brief(claim.title or claim.id)
        return f"{label} ({title})" if label else title

    def in_order(self, ids: Iterable[str]) -> list[str]:
        return sorted(ids, key=lambda id: self._order.get(id, -1))

    def origin(self, claim: Claim) -> str:
        """The source, unless the heading has it, and with the authors for a cited fact."""
        if claim.id not in self.numbers and wording.place(claim):
            return ""
        cited = claim.verdict == "cited" and claim.paper is not None
        authors = self.results.papers[claim.paper or 0].authors if cited else ""
        return ", ".join(filter(None, [authors, claim.source]))

    def _introduce(self, keys: Sequence[str]) -> list[Notation]:
        """Number those of these definitions that are new, each after those that it uses."""
        known, found = self.results.definitions, []
        stack, seen = [(key, False) for key in reversed(keys)], set(self.notation)
        while stack:
            key, ready = stack.pop()
            if ready:
                head = [node for line in formula(known[key].latex)[:1] for node in line.parts[:1]]
                symbol = Node("group", parts=tuple(head)) if head else None
                self.notation[key] = Notation(len(self.notation) + 1, known[key], symbol)
                found.append(self.notation[key])
            elif key in known and key not in seen:
                seen.add(key)
                inner = sorted(known[key].definitions.items(), reverse=True)
                stack += [(key, True), *((used, False) for _, used in inner)]
        return found

    def notation_of(self, used: Mapping[str, str]) -> list[Notation]:
        found = [self.notation[key] for key in used.values() if key in self.notation]
        return sorted(found, key=lambda entry: entry.number)

    def command(self, claim: Claim) -> str:
        if claim.kind == "finding" or claim.target is None:  # only its folder holds it
            return "python -m proofs recheck ."
        options = ["--depth", self.results.depth, "--seed", str(self.results.seed)]
        return shlex.join(["python", "-m", "proofs", "verify", claim.target or claim.id, *options])
