"""Propositional search with clause learning, which knows what each of its conclusions rests on.

A literal is a nonzero integer. The search assigns only what it must: a clause has to be satisfied
once its first literal, its guard, is false.
"""

from collections import defaultdict, deque
from collections.abc import Callable, Iterable, Sequence
from typing import Any, NamedTuple

# From the true literals, in order: a clause that they all falsify, with its label.
Theory = Callable[[Sequence[int]], tuple[list[int], Any] | None]
_DECAY, _RECENT = 1.05, 8


class Learned(NamedTuple):
    """The label of a clause that follows from earlier ones by unit propagation."""

    literals: list[int]


class _Clause(NamedTuple):
    literals: list[int]
    support: int  # as bits, the labelled clauses that it rests on


class Search:
    def __init__(self, spend: Callable[[float], None]) -> None:
        self.trail: list[int] = []
        self.true: dict[int, _Clause | None] = {}  # with the clause that forced it
        self._spend = spend
        self._labels: list[Any] = []
        self._new: list[_Clause] = []
        self._containing: dict[int, list[_Clause]] = defaultdict(list)
        self._guarded: dict[int, list[list[int]]] = defaultdict(list)
        self._level: dict[int, int] = {}
        self._starts: list[int] = []  # of each level, in the trail
        self._support: dict[int, int] = {}  # of what holds without any decision
        self._done = self._met = 0  # how much of the trail is propagated, and has its clauses met
        self._met_at: list[int] = []  # the latter, at the start of each level
        self._recent: deque[list[int]] = deque(maxlen=_RECENT)
        self._activity: dict[int, float] = defaultdict(float)
        self._bump = 1.0
        self._last: set[int] = set()  # how each variable was last assigned

    @property
    def has_news(self) -> bool:
        """Whether clauses have been added since the last search."""
        return bool(self._new)

    def add(self, literals: Sequence[int], label: Any = None) -> None:
        self._guarded[-literals[0]].append(list(literals[1:]))
        self._new.append(self._kept(literals, label))

    def _kept(self, literals: Iterable[int], label: Any, support: int = 0) -> _Clause:
        if label is not None:
            support |= 1 << len(self._labels)
            self._labels.append(label)
        clause = _Clause(list(dict.fromkeys(literals)), support)
        for literal in clause.literals:
            self._containing[literal].append(clause)
        return clause

    def refutation(self, theory: Theory = lambda trail: None) -> list[Any] | None:
        """The labels of clauses that cannot all hold, or None with an assignment in `true`."""
        self._back_to(0)
        conflict = self._visit(self._new)
        self._new, self._met = [], 0
        while True:
            conflict = conflict or self._propagate()
            if not conflict and (found := theory(self.trail)):
                conflict = self._kept(*found)
            if conflict:
                self._back_to(max((self._level[-x] for x in conflict.literals), default=0))
                if not self._starts:
                    bits = self._rested_on(conflict)
                    return [label for i, label in enumerate(self._labels) if bits >> i & 1]
                self._learn(conflict)
                conflict = None
            elif choice := self._choice():
                self._starts.append(len(self.trail))
                self._met_at.append(self._met)
                self._assign(choice, None)
            else:
                return None

    def _assign(self, literal: int, reason: _Clause | None) -> None:
        if reason and not self._starts:
            self._support[literal] = self._rested_on(reason)
        self.true[literal], self._level[literal] = reason, len(self._starts)
        self.trail.append(literal)
        self._last.discard(-literal)
        self._last.add(literal)

    def _rested_on(self, clause: _Clause) -> int:
        bits = clause.support
        for literal in clause.literals:
            bits |= self._support.get(-literal, 0)
        return bits

    def _back_to(self, level: int) -> None:
        if level < len(self._starts):
            self._done, self._met = self._starts[level], self._met_at[level]
            for literal in self.trail[self._done :]:
                del self.true[literal]
            del self.trail[self._done :], self._starts[level:], self._met_at[level:]

    def _visit(self, clauses: Sequence[_Clause]) -> _Clause | None:
        true = self.true
        self._spend(len(clauses))
        for clause in clauses:
            free = 0
            for literal in clause.literals:
                if -literal not in true:
                    if free or literal in true:
                        break
                    free = literal
            else:
                if not free:
                    return clause
                self._assign(free, clause)
        return None

    def _propagate(self) -> _Clause | None:
        while self._done < len(self.trail):
            self._done += 1
            if conflict := self._visit(self._containing[-self.trail[self._done - 1]]):
                return conflict
        return None

    def _learn(self, conflict: _Clause) -> None:
        """Resolve until one literal of the last level is left, and go back to where it follows."""
        seen, earlier, open_ends, support = set[int](), list[int](), 0, 0
        clause, position = conflict, len(self.trail)
        while True:
            support |= self._rested_on(clause)
            for literal in clause.literals:
                if abs(literal) not in seen and self._level[-literal]:
                    seen.add(abs(literal))
                    self._activity[abs(literal)] += self._bump
                    if self._level[-literal] == len(self._starts):
                        open_ends += 1
                    else:
                        earlier.append(literal)
            position -= 1
            while abs(self.trail[position]) not in seen:
                position -= 1
            reason = self.true[self.trail[position]]
            if (open_ends := open_ends - 1) == 0 or reason is None:
                break
            clause = reason
        literals = [-self.trail[position], *earlier]
        self._recent.append(literals)
        self._bump = min(self._bump * _DECAY, 1e200)
        self._back_to(max((self._level[-literal] for literal in earlier), default=0))
        self._assign(literals[0], self._kept(literals, Learned(literals), support))

    def _choice(self) -> int:
        """A literal for the latest learned clause that needs one, or else for the first such."""
        true, trail = self.true, self.trail
        self._spend(5)
        waiting = next(filter(true.keys().isdisjoint, reversed(self._recent)), None)
        while waiting is None and self._met < len(trail):
            self._spend(1)
            guarded = self._guarded.get(trail[self._met], ())
            waiting = next(filter(true.keys().isdisjoint, guarded), None)
            self._met += waiting is None
        free = [literal for literal in waiting or () if -literal not in true]
        return max(free, key=lambda x: (x in self._last, self._activity[abs(x)]), default=0)
