"""Nodes, names and comments as Coq text."""

import itertools
import re
import unicodedata

from flint import fmpq

from proofs.exporting.coq.nodes import Node, NotCovered, dual, number
from proofs.language.symbolic import EQ, GE, GT, LE, LT, NE
from proofs.language.syntax import printable

# Coq's levels: the lower, the tighter.
_ATOM, _APPLIED, _POWER, _UNARY, _PRODUCT, _SUM = 0, 10, 30, 35, 40, 50
_RELATION, _AND, _OR, _OPEN = 70, 80, 85, 200
_RELATIONS = {LT: "<", LE: "<=", EQ: "=", NE: "<>", GE: ">=", GT: ">"}
_DECISIONS = {LT: "Rlt_dec", LE: "Rle_dec", EQ: "Req_EM_T", GE: "Rge_dec", GT: "Rgt_dec"}
_FUNCTIONS = {"max": "Rmax", "min": "Rmin", "abs": "Rabs", "sqrt": "sqrt"}
_INFIX = {"add": (" + ", _SUM), "sub": (" - ", _SUM), "mul": (" * ", _PRODUCT)}
_WIDTH = 96


def identifier(written: str) -> str:
    """A user's name in ASCII letters, digits and underscores."""

    def spelled(letter: str) -> str:
        words = unicodedata.name(letter, "").split()
        return words[-1].lower() if words[:1] == ["GREEK"] and words[-1].isalpha() else "_"

    letters = "".join(c if c.isascii() and c.isalnum() else spelled(c) for c in written)
    return letters if letters[:1].isalpha() else f"x{letters}"


def variable(written: str) -> str:
    """No keyword and no name of the library is one letter, or ends in an underscore."""
    plain = identifier(written)
    return plain if re.fullmatch(r"(?![RZ])[A-Za-z][0-9]*", plain) else f"{plain}_"


def comment(words: str) -> str:
    """Coq reads quotation marks and comment brackets even inside a comment."""
    safe = printable(words).replace('"', "''").replace("(*", "( *").replace("*)", "* )")
    return "(* " + safe.replace("\n", "\n   ") + " *)"


def text(node: Node, level: int = _OPEN) -> str:
    """For a proof, in which every quotient is a product with an inverse."""
    return _Printer(" * / ").at(node, level)


def argument(node: Node) -> str:
    return text(node, _ATOM)


def decision(condition: Node) -> str:
    return _Printer(" * / ").decision(condition)


def readable(node: Node, indent: int = 2) -> str:
    """For a statement, with a line for each hypothesis and each part if it is long."""
    return " " * indent + _Printer(" / ").laid_out(node, _OPEN, indent)


def sort_of(variable: Node) -> str:
    return "Z" if variable.data[1].kind == "integer" else "R"


class _Printer:
    def __init__(self, over: str) -> None:
        self.over = over

    def at(self, node: Node, level: int) -> str:
        written, own = self.bare(node)
        return f"({written})" if own > level else written

    def bare(self, node: Node) -> tuple[str, int]:
        op, args = node.op, node.args
        if op in _INFIX or op == "div":
            sign, level = _INFIX.get(op, (self.over, _PRODUCT))
            rest = [self.at(arg, _POWER if op == "div" else level - 1) for arg in args[1:]]
            return sign.join([self.at(args[0], level), *rest]), level
        match op:
            case "number" if node.data.q != 1:
                return f"{node.data.p}{self.over}{node.data.q}", _PRODUCT
            case "number":
                return str(node.data), _UNARY if node.data < 0 else _ATOM
            case "name":
                whole = sort_of(node) == "Z"
                return (f"IZR {node.data[0]}", _APPLIED) if whole else (node.data[0], _ATOM)
            case "poly":
                return self.polynomial(node)
            case "neg":  # Coq reads - 3 as one number, and - (3) as a negation
                inner = self.at(args[0], _POWER)
                return f"- ({inner})" if inner.isdigit() else f"- {inner}", _UNARY
            case "inv":
                return f"/ {self.at(args[0], _POWER)}", _UNARY
            case "pow":
                return f"{self.at(args[0], _APPLIED)} ^ {node.data}", _POWER
            case "max" | "min" | "abs" | "sqrt":
                return _nested(_FUNCTIONS[op], [self.at(arg, _ATOM) for arg in args]), _APPLIED
            case "call":
                applied = " ".join([node.data[0], *(self.at(arg, _ATOM) for arg in args)])
                return applied, _APPLIED if args else _ATOM
            case "if":
                then, otherwise = (self.at(arg, _SUM) for arg in args[1:])
                return f"(if {self.decision(args[0])[1:-1]} then {then} else {otherwise})", _ATOM
            case "compare":
                left, right = (self.at(arg, _SUM) for arg in args)
                return f"{left} {_RELATIONS[node.data[0]]} {right}", _RELATION
            case "true" | "false":
                return op.capitalize(), _ATOM
        head, sign, parts, level = _logic(node)
        return (head and f"{head} ") + f" {sign} ".join(self.at(*part) for part in parts), level

    def polynomial(self, node: Node) -> tuple[str, int]:
        pieces = []
        for count, (c, positions) in enumerate(node.data):
            runs = [(node.args[i], len(list(run))) for i, run in itertools.groupby(positions)]
            factors = [Node("pow", (base,), n) if n > 1 else base for base, n in runs]
            shown = abs(c) if count else c
            if abs(shown) != 1 or not factors:
                factors.insert(0, number(shown))
            elif shown == fmpq(-1):
                factors[0] = Node("neg", (factors[0],))
            term = Node("mul", tuple(factors)) if len(factors) > 1 else factors[0]
            if len(node.data) == 1:
                return self.bare(term)
            sign = "" if not count else " - " if c < 0 else " + "
            pieces.append(sign + self.at(term, _PRODUCT))
        return "".join(pieces), _SUM

    def decision(self, node: Node) -> str:
        """A test that `if` can take, in brackets."""
        if node.op == "compare" and node.data[0] == NE:
            return f"(not_dec {self.decision(dual(node))})"
        if node.op == "compare":
            return f"({_DECISIONS[node.data[0]]} {' '.join(self.at(a, _ATOM) for a in node.args)})"
        if node.op not in ("and", "or", "implies"):
            raise NotCovered("a condition has a quantifier over an infinite domain")
        return f"({_nested(f'{node.op}_dec', [self.decision(arg) for arg in node.args])})"

    def laid_out(self, node: Node, level: int, indent: int) -> str:
        flat = self.at(node, level)
        if indent + len(flat) <= _WIDTH or node.op not in ("and", "or", "implies", "all", "any"):
            return flat
        head, sign, parts, own = _logic(node)
        inner = indent + (own > level)
        fold = "\n" + " " * inner
        lines = [self.laid_out(part, at, inner) for part, at in parts]
        written = head and head + fold
        for count, line in enumerate(lines):
            room = _WIDTH - inner - len(written.rpartition("\n")[2].lstrip())
            joined = node.op != "implies" and max(map(len, lines[count - 1 :][:2])) < 30
            written += (
                f" {sign}{' ' if joined and len(line) + 7 < room else fold}" * bool(count) + line
            )
        return f"({written})" if own > level else written


def _nested(function: str, args: list[str]) -> str:
    """f a (f b c), or f a."""
    opening = "".join(f"{function} {arg} (" for arg in args[:-2])
    return f"{opening}{function} {' '.join(args[-2:])}{')' * len(args[:-2])}"


def _logic(node: Node) -> tuple[str, str, list[tuple[Node, int]], int]:
    """What comes first, what stands between the parts, the parts with their levels, its level."""
    if node.op in ("all", "any"):
        names = " ".join(bound.data[0] for bound in node.data)
        head = f"{'forall' if node.op == 'all' else 'exists'} {names} : {sort_of(node.data[0])},"
        return head, "", [(node.args[0], _OPEN)], _OPEN
    if node.op == "implies":
        return "", "->", [(node.args[0], _OR), (node.args[1], _OPEN)], _OPEN
    sign, level = ("/\\", _AND) if node.op == "and" else ("\\/", _OR)
    return "", sign, [(arg, _RELATION) for arg in node.args], level
