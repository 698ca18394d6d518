"""Terms as LaTeX for math mode, with amsmath and amssymb. docs/reports.md lists the notation."""

from dataclasses import replace

from proofs.language.abbreviations import abbreviated
from proofs.language.latex.boxes import Box, lines, row, spread
from proofs.language.latex.names import Names
from proofs.language.latex.notation import called, sign
from proofs.language.latex.printer import Printer
from proofs.language.sorts import BOOL
from proofs.language.terms import Definition, Term, remembered

__all__ = ["latex", "latex_definition", "latex_lines"]


def _box(term: Term) -> Box:
    shown = abbreviated(term)
    return Printer(Names(shown)).box(shown)


@remembered
def _lines(term: Term) -> list[str]:
    return lines(_box(term))


def latex(term: Term) -> str:
    """The formula on one line."""
    return _box(term).tex


def latex_lines(term: Term) -> list[str]:
    """The formula in lines that fit a page, each to be set flush left in display style."""
    return list(_lines(term))


def latex_definition(definition: Definition) -> list[str]:
    """`name(parameters) := body`, in lines."""
    definition = replace(definition, value=abbreviated(definition.value))
    names = Names(definition.value, definition)
    head = names.fixed[definition].box
    if parameters := [names.enter(binder).box for binder in definition.binders]:
        head = called(head, parameters).box
    body = Printer(names).box(definition.body)
    is_predicate = definition.body.sort == BOOL
    equals = sign(r"\;:\Longleftrightarrow\;", 3.3) if is_predicate else sign(":=", 1.6)
    return lines(spread([head, row(equals, body)]))
