"""Coq terms as a graph, written so that what occurs often is defined once.

Coq's time goes by the length of what it reads. So every argument is explicit, nothing is left to a
tactic, and a repeated part becomes a definition whose parameters are its free variables.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass
from operator import attrgetter

_DEFINITION = 25  # what one costs Coq, in words
_DEEPEST = 120  # Coq's parser is recursive


@dataclass(frozen=True, slots=True, eq=False)
class Code:
    form: str  # a format for the parts, or the name of a variable, whose one part is its type
    parts: tuple[Piece, ...]
    free: set[Code]
    serial: int


Piece = Code | str  # a text is closed: a constant, or a numeral
_SERIAL = attrgetter("serial")


class Script:
    """The terms of one file. Names that it makes up hold a prime, as no user's name does."""

    def __init__(self) -> None:
        self._made: dict[tuple[str, tuple[Piece, ...]], Code] = {}
        self._variables: dict[object, Code] = {}
        self._lemmas: dict[str, str] = {}
        self._all: list[Code] = []

    def _code(self, form: str, parts: tuple[Piece, ...], binds: bool = False) -> Code:
        if (found := self._made.get((form, parts))) is None:
            free: set[Code] = set()
            for part in parts[::-1] if binds else parts:
                if isinstance(part, Code):
                    if binds and part is parts[0]:
                        free = free - {part}
                    elif not part.free <= free:
                        free = free | part.free if free else part.free
            found = self._made[form, parts] = Code(form, parts, free, len(self._all))
            self._all.append(found)
        return found

    def variable(self, key: object, type: Piece) -> Code:
        if (found := self._variables.get(key)) is None:
            free = set(type.free) if isinstance(type, Code) else set()
            found = Code(f"x'{len(self._variables)}", (type,), free, len(self._all))
            free.add(found)
            self._variables[key] = found
            self._all.append(found)
        return found

    def apply(self, *parts: Piece) -> Piece:
        return self._code(f"({' '.join(['{}'] * len(parts))})", parts) if parts[1:] else parts[0]

    def function(self, variable: Code, body: Piece) -> Code:
        return self._code("(fun {} : {} => {})", (variable, variable.parts[0], body), True)

    def arrow(self, left: Piece, right: Piece) -> Code:
        return self._code("({} -> {})", (left, right))

    def cast(self, term: Piece, type: Piece) -> Code:
        return self._code("({} : {})", (term, type))

    def lemma(self, text: str) -> str:
        """The name of a closed definition. `text` is all that follows the name."""
        return self._lemmas.setdefault(text, f"a'{len(self._lemmas)}")

    def written(self, roots: Mapping[str, Piece]) -> str:
        """Definitions that give these names to closed terms."""
        uses = Counter(root for root in roots.values() if isinstance(root, Code))
        for code in reversed(self._all):
            if code in uses:
                for part in code.parts:
                    if isinstance(part, Code):
                        uses[part] += 3 if code in code.free else 1  # a type is often repeated
        lines = [f"Definition {title} {text}." for text, title in self._lemmas.items()]
        texts: dict[Piece, tuple[str, int, int]] = {}  # with its words and its depth

        def define(title: str, parameters: list[Code], text: str) -> None:
            typed = (f" ({p.form} : {texts.get(p.parts[0], p.parts)[0]})" for p in parameters)
            lines.append(f"Definition {title}{''.join(typed)} := {text}.")
            # Or else Coq may unfold a sum to compare it with the abbreviation of that sum.
            lines[-1] += f" Local Strategy expand [{title}]."

        for code in sorted(uses, key=_SERIAL):
            if code in code.free:
                texts[code] = code.form, 1, 0
                continue
            parts = [(p, 1, 0) if isinstance(p, str) else texts[p] for p in code.parts]
            text = code.form.format(*(part[0] for part in parts))
            words, depth = sum(part[1] for part in parts), 1 + max(part[2] for part in parts)
            count = len(code.free)
            if (uses[code] - 1) * (words - 1 - count) > _DEFINITION + 4 * count or depth > _DEEPEST:
                title, parameters = f"t'{code.serial}", sorted(code.free, key=_SERIAL)
                define(title, parameters, text)
                text = f"({title} {' '.join(p.form for p in parameters)})" if count else title
                words, depth = 1 + count, 1
            texts[code] = text, words, depth
        for name, root in roots.items():
            define(name, [], root if isinstance(root, str) else texts[root][0])
        return "\n".join(lines)
