"""For the printers: a formula that was written as a word shows as that word again.

The parser leaves the word as a hint. It is used only if writing it out gives this very term, and
if each vector still has the index set that the parser would take for it.
"""

from contextlib import suppress
from functools import reduce

from proofs.language.errors import SortError
from proofs.language.operators import BINDERS
from proofs.language.parser import formula_of, indices_of, written_out
from proofs.language.sorts import INT
from proofs.language.spaces import Spaces
from proofs.language.terms import (
    ZERO,
    Definition,
    Term,
    abstract,
    fresh,
    make,
    name_of,
    number,
    opened,
    rebuild,
    remembered,
    shift,
    subterms,
)
from proofs.language.words import WORDS


class Word(Definition):
    """It stands in a term only while that is printed. Its body just gives it a sort."""


def abbreviated(term: Term, spaces: Spaces | None = None) -> Term:
    """The term with a call of a `Word` for each formula that was written as one."""
    if not _has_words(term) or term.loose:
        return term
    parts = list(subterms(term))
    hidden = {name_of(part) for part in parts if part.op == "var"}
    hidden |= {part.data.name for part in parts if part.op == "call"}

    def within(part: Term, known: Spaces, domain: Term | None = None) -> Term:
        if not _has_words(part):
            return part
        if part.op == "lambda":
            var, body = opened(part)
            return abstract(var, within(body, {**known, var: domain} if domain else known))
        name, _, parameters = part.hint.partition(":")
        if name not in hidden and (args := _arguments(part, name, parameters, known)) is not None:
            return _call(name, [within(arg, known) for arg in args], part)
        over = part.args[0] if part.op in BINDERS else None
        return rebuild(part, [within(arg, known, over) for arg in part.args])

    return within(term, spaces or {})


@remembered
def _has_words(term: Term) -> bool:
    return ":" in term.hint or any(map(_has_words, term.args))


def _call(name: str, args: list[Term], like: Term) -> Term:
    body = ZERO if like.sort == INT else make("exp", ZERO)
    value = reduce(lambda inner, arg: abstract(fresh("x", arg.sort), inner), args[::-1], body)
    return make("call", *args, data=Word(name, len(args), value))


def _arguments(term: Term, name: str, parameters: str, spaces: Spaces) -> list[Term] | None:
    if parameters not in WORDS.get(name, ()):
        return None
    found: dict[str, Term] = {}
    with suppress(SortError, KeyError):
        _guess(formula_of(name, parameters, INT)[1], term, found)
        vectors = [found[letter] for letter in parameters if letter in "uv"]
        shown = {indices_of(vector, spaces) for vector in vectors}
        if shown <= {found.get("D", ZERO)} and written_out(name, parameters, found) == term:
            return [found[letter] for letter in parameters + "k" if letter in found]
    return None


def _guess(pattern: Term, term: Term, found: dict[str, Term]) -> None:
    """What stands in the term where the pattern has its parameters."""
    if pattern.op == "var" and not term.loose:
        found.setdefault(name_of(pattern), term)
    elif pattern.op == "apply" and pattern.args[1].op == "bound":
        with suppress(SortError):  # the entry is not at the innermost index
            found.setdefault(name_of(pattern.args[0]), _vector(term))
    elif pattern.op == "apply":  # at the index k
        found.setdefault("k", term.args[1] if term.op == "apply" else term)
    elif (pattern.op, term.op) == ("div", "number"):  # two numbers have been folded
        for part, value in zip(pattern.args, term.data.as_integer_ratio(), strict=True):
            _guess(part, number(value), found)
    elif (pattern.op, term.op) == ("neg", "number"):
        _guess(pattern.args[0], number(-term.data), found)
    elif pattern.op == term.op:
        for pair in reversed(list(zip(pattern.args, term.args, strict=False))):
            _guess(*pair, found)


def _vector(entry: Term) -> Term:
    if entry.reach != 1:
        raise SortError("it is no entry")
    if entry.op == "apply" and entry.args[1].op == "bound":
        return shift(entry.args[0], -1)
    return make("lambda", entry, data=next(iter(entry.loose))[1], hint="k")
