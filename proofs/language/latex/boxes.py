"""Pieces of TeX that know roughly how large they are, and where a line may end in them.

Brackets get explicit sizes, not `\\left` and `\\right`, so a line may also end between them.
"""

from __future__ import annotations

import re
from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import chain
from typing import NamedTuple

LINE = 36.0  # widths are in em
ROOM = 32.0  # for a piece that cannot be broken: it may be indented, and follow a sign
SCRIPT = 0.75
MAX_STOREYS = 6
_MAX_INDENT = 4
_NEVER_SHALLOW = 10**6
_SIZES = ("", "big", "Big", "bigg")
_SIZED = re.compile(r"\\(?:big|Big|bigg)[lr](?![a-z])(?!\\[lr]vert)")
_COMMAND_AT_END = re.compile(r"\\[A-Za-z]+$")


class Run(NamedTuple):
    tex: str
    width: float


class Break(NamedTuple):
    """Shallow breaks are taken first. `space` stands here if the line goes on."""

    depth: int
    space: Run
    indent: bool


class Box(NamedTuple):
    items: tuple[Run | Break, ...]
    height: int = 0  # which size of bracket fits around it
    bars: int = -1  # the size of its largest |...|
    storeys: int = 0  # how deep its fractions and scripts nest

    @property
    def tex(self) -> str:
        return _tex(self.items)

    @property
    def width(self) -> float:
        return _width(self.items)

    @property
    def small(self) -> str:
        """For a subscript or an exponent. Nested bars keep their sizes, which pair them."""
        return _SIZED.sub("", self.tex)


def _runs(items: Iterable[Run | Break]) -> list[Run]:
    return [item.space if isinstance(item, Break) else item for item in items]


def _width(items: Iterable[Run | Break]) -> float:
    return sum(run.width for run in _runs(items))


def _tex(items: Iterable[Run | Break]) -> str:
    pieces = [""]
    for run in _runs(items):
        if run.tex[:1].isalpha() and _COMMAND_AT_END.search(pieces[-1]):
            pieces.append(" ")
        if run.tex:
            pieces.append(run.tex)
    return "".join(pieces)


def atom(tex: str, width: float, height: int = 0, holds: Sequence[Box] = ()) -> Box:
    """A piece with no break. `holds` lists the boxes that are stacked inside it."""
    bars, storeys = -1, 0
    for box in holds:
        bars, storeys = max(bars, box.bars), max(storeys, box.storeys + 1)
    return Box((Run(tex, width),), height, bars, storeys)


def words(text: str) -> Box:
    return atom(rf"\text{{{text}}}", 0.48 * len(text))


def row(*boxes: Box) -> Box:
    items, heights, bars, storeys = zip(*boxes, strict=True)
    return Box(tuple(chain.from_iterable(items)), max(heights), max(bars), max(storeys))


NOTHING = Run("", 0)
BLANK = Run(" ", 0)
THIN = Run(r"\,", 0.17)
SPACE = Run(r"\ ", 0.33)
WIDE = Run(r"\;\;", 0.56)
LAST_RESORT = Box((Break(_NEVER_SHALLOW, NOTHING, indent=True),))


def deeper(box: Box, indent: bool = False) -> Box:
    """The same box, with breaks that are taken later, and which all indent if that is asked."""
    items = [_later(item, indent) if type(item) is Break else item for item in box.items]
    return Box(tuple(items), box.height, box.bars, box.storeys)


@lru_cache(maxsize=4096)
def _later(gap: Break, indent: bool) -> Break:
    return Break(min(gap.depth + 1, _NEVER_SHALLOW), gap.space, gap.indent or indent)


def spread(parts: Sequence[Box], space: Run = BLANK, indent: bool = True) -> Box:
    """A row that is broken between its parts before it is broken inside one."""
    if len(parts) == 1:
        return parts[0]
    gap = Box((Break(0, space, indent),))
    return row(*[box for part in parts for box in (gap, deeper(part))][1:])


def listed(parts: Sequence[Box]) -> Box:
    return spread([*(row(part, atom(",", 0.45)) for part in parts[:-1]), parts[-1]])


def fenced(left: str, box: Box, right: str) -> Box:
    size, bars = box.height, box.bars
    if left == r"\lvert":
        size = bars = min(max(size, bars + 1), 3)
    elif left == "(" and size == 0 and box.width > 9 and "(" in box.tex:
        size = 1
    name, width = _SIZES[size], 0.42 + 0.1 * size
    if name:
        left, right = rf"\{name}l{left}", rf"\{name}r{right}"
    whole = row(
        atom(left, width), LAST_RESORT, deeper(box, indent=True), LAST_RESORT, atom(right, width)
    )
    return whole._replace(height=size, bars=bars)


def bracketed(box: Box) -> Box:
    return fenced("(", box, ")")


def fits(box: Box) -> bool:
    """Whether a piece that cannot be broken is small enough to be set in that form."""
    return box.width <= ROOM and box.storeys <= MAX_STOREYS


def lines(box: Box) -> list[str]:
    """Each continued line starts with one `\\quad` for each level of its indentation."""
    found = []
    for indent, items in _broken(box.items, 0):
        tex = _tex(items)
        # After an empty group, a leading sign is spaced as the binary operator that it is.
        found.append(r"\quad " * indent + ("{}" + tex if tex[:2] in ("+ ", "- ") else tex))
    return found


_Items = tuple[Run | Break, ...]


def _broken(items: _Items, indent: int) -> list[tuple[int, _Items]]:
    depths = [item.depth for item in items if isinstance(item, Break)]
    if not depths or indent + _width(items) <= LINE:
        return [(indent, items)]
    least = min(depths)
    cuts = [i for i, item in enumerate(items) if isinstance(item, Break) and item.depth == least]
    found = _broken(items[: cuts[0]], indent)
    whole = len(found) == 1  # nothing is put after the tail of a part that had to be broken
    for cut, end in zip(cuts, [*cuts[1:], len(items)], strict=True):
        gap, (level, line) = items[cut], found[-1]
        if whole and level + _width(line + items[cut:end]) <= LINE:
            found[-1] = (level, line + items[cut:end])
            continue
        step = isinstance(gap, Break) and gap.indent
        part = _broken(items[cut + 1 : end], min(indent + step, _MAX_INDENT))
        found += part
        whole = len(part) == 1
    return found
