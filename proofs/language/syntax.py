"""Text to a Python syntax tree, within limits. Nothing here runs the text."""

import ast
import re
import textwrap
import warnings
from fractions import Fraction

from proofs.language.errors import InputError

MAX_LENGTH = 20_000
MAX_DEPTH = 150
MAX_DIGITS = 1_000
# Python gives `^` the wrong precedence. The rest are what a paper or a word processor has.
_SPELLINGS = {"^": "**", "≤": "<=", "≥": ">=", "≠": "!=", "−": "-", "–": "-", "×": "*", "·": "*"}
_TO_PYTHON = str.maketrans(_SPELLINGS)
_SPACES = str.maketrans(dict.fromkeys("\t\u00a0\u2009\u202f", " "))


def printable(text: str) -> str:
    """Text with its control characters spelled out, so that it cannot drive a terminal."""
    return "".join(c if c.isprintable() or c == "\n" else ascii(c)[1:-1] for c in text)


class Syntax:
    """A parsed expression that can point at its own parts."""

    def __init__(self, text: str) -> None:
        if len(text) > MAX_LENGTH:
            raise InputError(f"the statement has {len(text)} characters; the limit is {MAX_LENGTH}")
        text = text.replace("\r\n", "\n").replace("\r", "\n").translate(_SPACES)
        self.lines = textwrap.dedent(text).strip().split("\n")
        self._check_characters()
        self._python = [line.translate(_TO_PYTHON) for line in self.lines]
        try:  # the outer brackets let a statement span lines
            with warnings.catch_warnings():
                warnings.simplefilter("ignore")
                self.tree = ast.parse("\n".join(["(", *self._python, ")"]), mode="eval").body
        except SyntaxError as error:
            row = min(max((error.lineno or 2) - 2, 0), len(self.lines) - 1)
            column = self._column(row, (error.offset or 1) - 1)
            raise self._error_at(row, column, error.msg) from None
        except (RecursionError, MemoryError):
            raise InputError(f"the statement nests more than {MAX_DEPTH} levels deep") from None
        nodes: list[tuple[ast.AST, int]] = [(self.tree, 1)]
        for node, depth in nodes:
            if depth > MAX_DEPTH:
                raise InputError(f"the statement nests more than {MAX_DEPTH} levels deep")
            children = list(ast.iter_child_nodes(node))
            # Each further argument, `for` or `if` is one more level of the term.
            chained = isinstance(node, ast.Call | ast.GeneratorExp | ast.comprehension)
            levels = max(1, len(children) - 1) if chained else 1
            nodes += [(child, depth + levels) for child in children]

    def _check_characters(self) -> None:
        if self.lines == [""]:
            raise InputError("the statement is empty")
        waiting: list[tuple[int, int]] = []
        for row, line in enumerate(self.lines):
            for column, char in enumerate(line):
                if char in "#'\"\\" or not char.isprintable():
                    raise self._error_at(row, column, f"unexpected character {char!a}")
                if char in "([{":
                    waiting.append((row, column))
                elif char in ")]}" and not (waiting and waiting.pop()):
                    raise self._error_at(row, column, f"this {char} closes nothing")
        if waiting:
            raise self._error_at(*waiting[-1], "this bracket is never closed")

    def _column(self, row: int, column: int) -> int:
        """From a column of the text that Python read to one of the text as written."""
        for index, char in enumerate(self.lines[row]):
            column -= len(_SPELLINGS.get(char, char))
            if column < 0:
                return index
        return len(self.lines[row])

    def _error_at(self, row: int, column: int, cause: str) -> InputError:
        place = f"line {row + 1}, " * (len(self.lines) > 1) + f"column {column + 1}"
        start = max(0, column - 60)
        before, after = self.lines[row][start:column], self.lines[row][column : column + 40]
        pointer = " " * len(printable(before)) + "^"
        return InputError(printable(f"{cause} ({place})\n    {before}{after}\n    {pointer}"))

    def error(self, node: ast.expr, cause: str) -> InputError:
        row = min(max(node.lineno - 2, 0), len(self.lines) - 1)
        column = len(self._python[row].encode()[: node.col_offset].decode(errors="ignore"))
        return self._error_at(row, self._column(row, column), cause)

    def literal(self, node: ast.Constant) -> tuple[Fraction, str]:
        """A number and its spelling, read from the text: Python would round 0.1 to a float."""
        line = self._python[node.lineno - 2].encode()
        text = line[node.col_offset : node.end_col_offset].decode().replace("_", "")
        found = re.fullmatch(r"[0-9]*\.?[0-9]*(?:[eE][-+]?([0-9]+))?", text)
        if not found:
            raise self.error(node, f"{text} is not a decimal number")
        if len(text) > MAX_DIGITS or int(found[1] or 0) > MAX_DIGITS:
            raise self.error(node, f"a number may have at most {MAX_DIGITS} digits")
        return Fraction(text), text
