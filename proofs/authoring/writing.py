"""Claims back to the text of a lemma file, with each step as its author gave it."""

import itertools
import json
import keyword
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any

from proofs.authoring.claims import Cited, Claim, Corollary, Theorem
from proofs.authoring.facts import Assumed, Axiom, Citation, Fact, Hypothesis, StepFact, as_fact
from proofs.authoring.outline import Move, Proof
from proofs.language.definitions import body_of, signature_of
from proofs.language.errors import InputError
from proofs.language.parser import YIELDING
from proofs.language.source import source
from proofs.language.syntax import composed, folded
from proofs.language.terms import Definition, definitions_in
from proofs.tactics.core.goal import Call, Tactic

WIDTH = 100
_INDENT = "    "


class Code(str):
    """Python that we wrote. Any other text becomes a literal, so nothing of a user's is run."""


def literal(text: str) -> str:
    quoted = json.dumps(text, ensure_ascii=False)
    return "".join(c if c.isprintable() else ascii(c)[1:-1] for c in quoted)


def _folded_literal(text: str, indent: str) -> str:
    """A text in the author's own lines, or else in several literals, which Python joins."""
    if "\n" in text and not re.search(r'["\\]', text) and text.replace("\n", "").isprintable():
        return f'"""{text}"""'
    lines, room = list[str](), WIDTH - len(indent) - len('statement="",')
    while len(text) > room and (spaces := [m.end() for m in re.finditer(" ", text[:room])]):
        late = [end for end in spaces if end > room // 3] or spaces
        end = max(late, key=lambda end: _fitness(text, end))
        lines.append(text[:end])
        text = text[end:]
    return f"\n{indent}".join(map(literal, [*lines, text]))


def _fitness(text: str, end: int) -> tuple[int, bool, int]:
    """A line ends best outside brackets, before a relation or a `for`, and late."""
    depth = text.count("(", 0, end) - text.count(")", 0, end)
    return -depth, bool(re.match(r"(for|if|and|or) |[<>=!]", text[end:])), end


class Writer:
    """Python for calls. `names` has the variables that hold facts, by `key`."""

    def __init__(self, proof: str = "p") -> None:
        self.proof = proof
        self.names: dict[object, str] = {}
        self.imports: dict[str, None] = {}

    def code(self, value: Any, indent: str | None = None) -> str:
        """On one line, or from a line of its own with this indent."""
        if isinstance(value, Code):
            return value
        if isinstance(value, str):
            return literal(value) if indent is None else _folded_literal(value, indent)
        if isinstance(value, list | tuple):
            return f"[{', '.join(map(self.code, value))}]"
        if value is None:
            return "None"
        if isinstance(value, Tactic):
            if value.call is None:
                raise InputError(f"the tactic {value.method!r} is your own, and cannot be written")
            self.imports[value.call.name] = None
            return self.call(value.call, indent)
        return self._fact(as_fact(value))

    def call(self, call: Call, indent: str | None = None, before: str = "") -> str:
        def arguments(indent: str | None) -> Iterator[str]:
            yield from (self.code(value, indent) for value in call.positional)
            for name, value in call.named.items():
                if name.isidentifier() and not keyword.iskeyword(name) and folded(name) == name:
                    yield f"{name}={self.code(value, indent)}"
                else:
                    yield f"**{{{literal(name)}: {self.code(value)}}}"

        line = f"{before}{call.name}({', '.join(arguments(None))})"
        if indent is None or len(indent + line) < WIDTH - len(" as step_1_1:"):
            return line
        inner = indent + _INDENT
        listed = "".join(f"{inner}{argument},\n" for argument in arguments(inner))
        return f"{before}{call.name}(\n{listed}{indent})"

    def _fact(self, fact: Fact | Definition) -> str:
        name = self.names.get(key(fact))
        match fact:
            case Definition():
                return name or f"{self.proof}.definition({literal(fact.name)})"
            case Axiom():
                return self.call(Call(f"{self.proof}.axiom", (fact.name,), dict(fact.values)))
            case Citation() if not (name or fact.values):
                return literal(fact.id)
            case Citation():
                name = name or f"{self.proof}.claim({literal(fact.id)})"
            case Assumed():
                name = f"{self.proof}.given({literal(fact.text)})"
            case StepFact():
                name = name or f"{self.proof}.step({literal(fact.labels[-1])})"
            case Hypothesis():
                name = name or f"{self.proof}.hypothesis({literal(fact.variable)})"
        assert name is not None
        return self.call(Call(f"{name}.at", (), dict(fact.values))) if fact.values else name


def key(fact: Fact | Definition) -> object:
    """What a fact is, whatever instance of it is taken."""
    match fact:
        case StepFact():
            return "step", fact.labels
        case Hypothesis():
            return "hypothesis", fact.label
        case Citation():
            return "claim", fact.id
    return fact


def lemma_file(claims: Sequence[Claim]) -> str:
    """Each claim comes after those among them that it uses."""
    writer, blocks = Writer(), list[str]()
    tables, variables = _Tables(writer), set[str]()
    for claim in claims:
        kind = next(
            (k.__name__ for k in (Cited, Theorem, Corollary) if isinstance(claim, k)), "Lemma"
        )
        name = _new_name(claim.id.rpartition(".")[2], kind, writer)
        writer.imports[kind] = None
        named: dict[str, Any] = {"title": claim.title} if claim.title != claim.id else {}
        named["statement"] = claim.text
        if needed := _needed(claim):
            blocks += tables.declare(needed)
            named["definitions"] = Code(tables.name)
        named |= {"expected": claim.expected} if claim.expected not in ("proved", "cited") else {}
        blocks.append(writer.call(Call(kind, (claim.id,), named), "", f"{name} = "))
        if claim.outline and claim.outline.moves:
            used = {key(fact) for step in claim.outline.walk() for fact in step.facts}
            body = "\n".join(_moves(claim.outline, writer, used, _INDENT))
            blocks.append(f"\n@{name}.proof\ndef _(p):\n{body}\n")
        writer.names = {k: v for k, v in writer.names.items() if v in variables}
        writer.names[key(claim.at())] = name
        variables.add(name)
    imports = f"from proofs import {', '.join(sorted(writer.imports))}"
    if len(imports) > WIDTH:
        listed = "".join(f"{_INDENT}{name},\n" for name in sorted(writer.imports))
        imports = f"from proofs import (\n{listed})"
    return "\n\n".join([imports, *blocks]).rstrip("\n") + "\n"


def _moves(proof: Proof, writer: Writer, used: set[object], indent: str) -> Iterator[str]:
    own = writer.proof
    for move in proof.moves:
        writer.proof = own
        call = move.call._replace(name=f"{own}.{move.call.name}")
        label = move.step.label if move.step else proof.label
        if move.step and move.step.block:
            name = f"step_{label.replace('.', '_')}"
            yield f"{indent}{writer.call(call, indent, 'with ')} as {name}:"
            writer.proof = writer.names[key(StepFact((label,)))] = name
            inner = list(_moves(move.step.block, writer, used, indent + _INDENT))
            yield from inner or [f"{indent}{_INDENT}pass"]
        elif isinstance(move.result, Fact) and key(move.result) in used:
            word = "step" if move.step else "hypothesis"
            name = f"{word}_{label.replace('.', '_')}".rstrip("_")
            yield indent + writer.call(call, indent, f"{name} = ")
            writer.names[key(move.result)] = name
        else:
            yield indent + writer.call(call, indent)
    writer.proof = own


def _new_name(wish: str, kind: str, writer: Writer) -> str:
    """A variable that hides no tactic, no step and no other claim."""
    name = re.sub(r"\W", "_", wish)
    # A tactic has a plain name, which a claim of the same name would hide.
    name = f"{name}_{kind.lower()}" if name.isidentifier() else f"{kind.lower()}_{name}"
    while name in writer.names.values():
        name += "_"
    return name


def _texts(value: Any) -> Iterator[str]:
    if isinstance(value, str):
        yield value
    elif isinstance(value, Tactic):
        yield from _texts(value.call)
    elif isinstance(value, Fact):
        yield from _texts([getattr(value, "text", ""), value.values])
    elif isinstance(value, Mapping | list | tuple):
        for part in value.values() if isinstance(value, Mapping) else value:
            yield from _texts(part)


def _all_moves(proof: Proof | None) -> Iterable[Move]:
    blocks = [proof, *(step.block for step in proof.walk())] if proof else []
    return (move for block in blocks if block for move in block.moves)


def _needed(claim: Claim) -> dict[str, Definition]:
    """The definitions that a claim's texts name or its steps unfold, each after those it uses."""
    texts = " ".join([claim.text, *_texts([move.call for move in _all_moves(claim.outline)])])
    words = set(re.findall(r"[^\s()\[\]{},:+\-*/<>=!&|]+", composed(texts)))
    named = {name: found for name, found in claim.definitions.items() if name in words}
    steps = claim.outline.walk() if claim.outline else ()
    unfolded = [fact for step in steps for fact in step.facts if isinstance(fact, Definition)]
    needed: dict[str, Definition] = {}
    for name, wanted in [*named.items(), *((each.name, each) for each in unfolded)]:
        for definition in (*definitions_in(wanted.value), wanted):
            if name != wanted.name or needed.setdefault(definition.name, definition) != definition:
                raise InputError(f"{name} names two definitions, or one that has another name")
    return needed


class _Tables:
    """The file's `Definitions`. Claims share one for as long as their names agree."""

    def __init__(self, writer: Writer) -> None:
        self.writer, self.name, self._count = writer, "", itertools.count(1)
        self._held: dict[str, Definition] = {}

    def declare(self, needed: Mapping[str, Definition]) -> list[str]:
        lines = []
        hides = YIELDING & (self._held.keys() ^ needed.keys())  # one of them may mean the word
        if not self.name or hides or any(self._held.get(n, d) != d for n, d in needed.items()):
            self.name, self._held = f"definitions_{next(self._count)}".removesuffix("_1"), {}
            self.writer.imports["Definitions"] = None
            lines.append(f"{self.name} = Definitions()")
        for name, definition in needed.items():
            if name not in self._held:
                self._held[name] = definition
                texts = signature_of(definition), source(body_of(definition)), definition.meaning
                call = Call(f"{self.name}.define", tuple(filter(None, texts)), {})
                lines.append(self.writer.call(call, ""))
        return ["\n".join(lines)] if lines else []
