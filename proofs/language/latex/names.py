"""Identifiers as symbols. Within a formula, different things never get the same symbol."""

from __future__ import annotations

import itertools
import re
import unicodedata
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from proofs.language.latex.boxes import Box, atom
from proofs.language.sorts import Sort
from proofs.language.syntax import folded
from proofs.language.terms import Definition, Term, name_of, subterms

# Omicron and the missing capitals look like Latin letters, so they are not among these.
_GREEK_NAMES = (
    "alpha beta gamma delta varepsilon zeta eta theta iota kappa lambda mu nu xi pi rho sigma tau "
    "upsilon varphi chi psi omega Gamma Delta Theta Lambda Xi Pi Sigma Upsilon Phi Psi Omega"
)
_GREEK = dict(zip("αβγδεζηθικλμνξπρστυφχψωΓΔΘΛΞΠΣΥΦΨΩ", _GREEK_NAMES.split(), strict=True))
_SPELLED = {name.removeprefix("var"): name for name in _GREEK.values()}
_SPELLED |= {"eps": "varepsilon", "lam": "lambda", "lambda_": "lambda", "ell": "ell", "ℓ": "ell"}
_ACCENT_NAMES = "grave acute hat tilde bar breve dot ddot mathring check"
_MARKS = "\u0300\u0301\u0302\u0303\u0304\u0306\u0307\u0308\u030a\u030c"
_ACCENTS = dict(zip(_MARKS, _ACCENT_NAMES.split(), strict=True))
_RAISED = {"star": "^{*}", "prime": "'", "": "'", "plus": "^{+}", "minus": "^{-}"}
_OUR_WORDS = "exp log erf max min sup inf root sqrt pow binomial true false then otherwise"


class Symbol(NamedTuple):
    stem: str
    width: float
    lower: str = ""
    upper: str = ""

    @property
    def tex(self) -> str:
        return self.stem + (f"_{{{self.lower}}}" if self.lower else "") + self.upper

    @property
    def box(self) -> Box:
        return atom(self.tex, self.width)


def _letter(char: str) -> tuple[str, float]:
    if char.isascii() and char.isalnum():
        return char, 0.8 if char.isupper() or char in "mw" else 0.53
    if char == "_":
        return r"\_", 0.6
    if char in _GREEK:
        return f"\\{_GREEK[char]}", 0.68
    if len(plain := folded(char)) == 1 and plain != char:  # `Names` keeps the two apart
        return _letter(plain)
    base, *marks = list(unicodedata.normalize("NFD", char))
    if base.isascii() and base.isalpha() and len(marks) == 1 and marks[0] in _ACCENTS:
        return f"\\{_ACCENTS[marks[0]]}{{{base}}}", 0.6
    # pdflatex has no glyph for it. The HTML report turns the number back into the character.
    return rf"\text{{[U+{ord(char):04X}]}}", 4.2


@lru_cache(maxsize=4096)
def _word(name: str) -> Symbol:
    letters = [_letter(char) for char in name]
    tex = "".join(
        tex + " " * (char in _GREEK) for char, (tex, _) in zip(name, letters, strict=True)
    )
    return Symbol(rf"\mathrm{{{tex.strip()}}}", 0.93 * sum(width for _, width in letters))


def _single(name: str) -> Symbol | None:
    if name in _SPELLED:
        return Symbol(f"\\{_SPELLED[name]}", 0.68)
    return Symbol(*_letter(name)) if len(name) == 1 and name != "_" else None


@lru_cache(maxsize=4096)
def symbol(name: str) -> Symbol:
    """`alpha` is α, `x_1` and `x1` are x₁, `c_star` is c*, `p_hat` is p̂; a word is upright."""
    if found := _single(name):
        return found
    stem, *suffixes = re.sub(r"^([^\W\d_]+)([0-9]+)(?=_|$)", r"\1_\2", name).split("_")
    found = _single(stem)
    for suffix in suffixes:
        if found is None or found.upper:
            return _word(name)
        if suffix in _RAISED:
            found = found._replace(upper=_RAISED[suffix], width=found.width + 0.45)
        elif suffix in ("hat", "bar", "tilde") and found.stem.count("{") < 2:
            found = found._replace(stem=f"\\{suffix}{{{found.stem}}}")
        elif found.lower:
            return _word(name)
        else:
            digits = suffix.isascii() and suffix.isdigit()
            lower = (
                Symbol(suffix, 0.5 * len(suffix)) if digits else _single(suffix) or _word(suffix)
            )
            found = found._replace(lower=lower.tex, width=found.width + 0.8 * lower.width)
    return found or _word(name)


def _variants(first: Symbol, is_function: bool) -> Iterator[Symbol]:
    yield first
    wider = first._replace(width=first.width + 0.5)
    if is_function:  # a prime would read as a derivative
        yield from (first._replace(stem=f"\\{a}{{{first.stem}}}") for a in ("tilde", "hat"))
    elif first.upper in ("", "'"):
        yield from (wider._replace(upper=first.upper + "'" * count) for count in (1, 2))
    for count in itertools.count(1):
        yield wider._replace(upper=f"^{{[{count}]}}", width=first.width + 1.2)


def _age(var: Term) -> tuple[str, int, str]:
    name, _, serial = var.data[0].partition("#")
    return name, int(serial) if serial.isdecimal() else -1, str(var.sort)


def _hints(term: Term) -> Iterator[tuple[str, Sort]]:
    # `subterms` would skip a lambda that differs from an earlier one only in its hint.
    seen, stack = set(), [term]
    while stack:
        part = stack.pop()
        if id(part) not in seen:
            seen.add(id(part))
            stack.extend(part.args)
            if part.op == "lambda":
                yield part.hint or "x", part.data


class Names:
    """The symbols of one formula: its definitions, its free variables, and the binders passed."""

    def __init__(self, term: Term, defining: Definition | None = None) -> None:
        parts = list(subterms(term))
        variables = sorted((part for part in parts if part.op == "var"), key=_age)
        definitions = [defining] if defining else []
        definitions += [part.data for part in parts if part.op == "call"]
        named = [*_hints(term), *((name_of(var), var.sort) for var in variables)]
        self._vectors = {symbol(name).stem for name, sort in named if sort.kind == "function"}
        self._vectors &= {symbol(name).stem for name, _ in named if not symbol(name).lower}
        # Greek letters cannot be set upright, so such a word looks like a product.
        spelled = [name for name, _ in named] + [definition.name for definition in definitions]
        self.has_greek_word = any(
            symbol(name).stem.startswith(r"\mathrm") and not _GREEK.keys().isdisjoint(name)
            for name in spelled
        )
        self._taken = {_word(word).tex for word in _OUR_WORDS.split()}
        self._taken |= {r"\Delta" for part in parts if part.op == "simplex"}
        ops = {part.op for part in parts}
        self._taken |= {symbol(op).tex for op in ("pi", "sin", "cos", "gcd") if op in ops}
        self.bound: list[Symbol] = []
        self.fixed: dict[Definition | Term, Symbol] = {}
        for definition in dict.fromkeys(definitions):
            self.fixed[definition] = self._take(definition.name, definition.arity > 0)
        for var in variables:
            self.fixed[var] = self._take(name_of(var), var.sort.kind == "function")

    def _take(self, name: str, is_function: bool) -> Symbol:
        first = symbol(name)
        if first.lower and first.stem in self._vectors:  # x_1 must not pass for an entry of x
            first = _word(name)
        found = next(s for s in _variants(first, is_function) if s.tex not in self._taken)
        self._taken.add(found.tex)
        return found

    def enter(self, binder: Term) -> Symbol:
        """Name the variable of a lambda. It hides no other, so no reader need think of scope."""
        self.bound.append(self._take(binder.hint or "x", binder.data.kind == "function"))
        return self.bound[-1]

    def leave(self, count: int = 1) -> None:
        for _ in range(count):
            self._taken.remove(self.bound.pop().tex)

    def of(self, term: Term) -> Symbol:
        if term.op != "bound":
            return self.fixed[term.data if term.op == "call" else term]
        if term.data[0] >= len(self.bound):
            raise ValueError("a term with a loose bound variable cannot be typeset")
        return self.bound[-1 - int(term.data[0])]
