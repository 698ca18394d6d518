"""A statement as a reader sees it: variables and hypotheses, then a conclusion."""

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from proofs.language.errors import InputError
from proofs.language.sorts import INT
from proofs.language.terms import (
    FALSE,
    TRUE,
    Term,
    beta,
    bind,
    expansion,
    instantiate,
    make,
    number,
    opened,
    variable,
)


class Binding(NamedTuple):
    var: Term
    domain: Term

    @property
    def name(self) -> str:
        return str(self.var.data[0])


class Clause(NamedTuple):
    """The prefix lists bindings and hypotheses in the order in which they guard each other."""

    prefix: tuple[Binding | Term, ...]
    conclusion: Term

    @property
    def bindings(self) -> list[Binding]:
        return [item for item in self.prefix if isinstance(item, Binding)]

    def closed(self) -> Term:
        term = self.conclusion
        for item in reversed(self.prefix):
            term = (
                bind("all", *item, term)
                if isinstance(item, Binding)
                else make("implies", item, term)
            )
        return term


def denied(clause: Clause) -> Clause:
    """The clause with `False` for what it concludes. If that holds too, the clause says nothing.

    Hypotheses may also stand within the conclusion: in a definition, an `and` or an `if`.
    """

    def guarded(term: Term) -> Term:
        if term.op == "implies":
            return make("implies", term.args[0], guarded(term.args[1]))
        if term.op == "call":
            return guarded(beta(expansion(term)))
        if term.op not in ("and", "ite"):
            return FALSE
        start = term.op == "ite"
        parts = [arg if arg == TRUE else guarded(arg) for arg in term.args[start:]]
        says_more = FALSE in parts and (term.op == "and" or TRUE not in parts)
        return (
            FALSE
            if says_more or set(parts) == {TRUE}
            else make(term.op, *term.args[:start], *parts)
        )

    return Clause(clause.prefix, guarded(clause.conclusion))


def clauses(statement: Term) -> list[Clause]:
    """Split a closed statement. It holds exactly when each of its clauses does.

    A conjunction is split only where that exposes more variables. Within a clause the variables
    have distinct names, which are those of the statement wherever these differ.
    """

    def walk(prefix: tuple[Binding | Term, ...], term: Term) -> Iterator[Clause]:
        if term.op == "all":
            taken = {item.name for item in prefix if isinstance(item, Binding)}
            name = term.args[1].hint or "x"
            while name in taken:
                name += "_"
            var = variable(name, term.args[1].data)
            yield from walk((*prefix, Binding(var, term.args[0])), instantiate(term.args[1], var))
        elif term.op == "implies":
            yield from walk((*prefix, term.args[0]), term.args[1])
        elif term.op == "and" and any(arg.op == "all" for arg in term.args):
            for arg in term.args:
                yield from walk(prefix, arg)
        else:
            yield Clause(prefix, term)

    return list(walk((), statement))


def restrict(statement: Term, sizes: Mapping[str, Sequence[int]]) -> Term:
    """The statement with some of its leading integer variables confined to the given values."""
    if not sizes:
        return statement
    if statement.op == "implies":
        return make("implies", statement.args[0], restrict(statement.args[1], sizes))
    if statement.op != "all":
        raise InputError(f"the size {next(iter(sizes))} is not a leading variable of the statement")
    domain, name = statement.args[0], statement.args[1].hint
    var, body = opened(statement.args[1])
    body = restrict(body, {other: values for other, values in sizes.items() if other != name})
    if name not in sizes:
        return bind("all", var, domain, body)
    if var.sort != INT or any(type(value) is not int for value in sizes[name]):
        raise InputError(f"the size {name} must be an integer variable, with integer values")
    listed = make("set", *map(number, sizes[name]), data=INT)
    return bind("all", var, listed, make("implies", make("in", var, domain), body))
