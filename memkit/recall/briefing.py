"""The briefing: the best facts that fit a budget, without saying anything twice."""

from memkit.facts import MODEL_SOURCE, Briefing, Fact
from memkit.recall.block import entry, wrap
from memkit.recall.likeness import Wording
from memkit.recall.overlap import overlap_levels
from memkit.recall.priority import Priority
from memkit.recall.search import disputed_by
from memkit.store.contract import View
from memkit.store.session import Session
from memkit.store.shelf_index import scopes_in

# Maximal marginal relevance: each line is the best of this many, less points for likeness.
_WINDOW = 16
_LIKENESS_POINTS = 3
# After this many near-duplicates of one line, the store is asked to pass over the rest.
_CROWD = 12
_MOST_CROWDS = 40
_SHORTEST_FRAME = len('[12345678] ""\n')


def brief(session: Session, view: View, task: str, *, budget: int, half_life: float) -> Briefing:
    sizes = session.terms.scope_sizes()
    scopes = scopes_in(view, sizes)
    total = session.shelves.count(view, sizes)
    # One character is kept for the newline that ends it when it is printed.
    room = budget - 1 - len(wrap([], _heading(total, total)))
    if not total or room < 0:
        return Briefing("", [], total)
    levels = overlap_levels(session, task)
    priority = Priority(session.shelves, view, scopes, levels, total=total, half_life=half_life)
    page = _Page(session, view, priority, room)
    page.fill()
    return Briefing(wrap(page.lines, _heading(len(page.lines), total)), page.facts, total)


def _heading(shown: int, total: int) -> str:
    return f"{shown} of {total} memories loaded"


class _Candidate(Wording):
    score = 0.0
    likeness = 0.0  # to the most similar line so far
    repeated = 0  # for a line, how many near-duplicates of it were dropped
    shared: frozenset[str] | None = None  # the terms that all of those hold


class _Page:
    def __init__(self, session: Session, view: View, priority: Priority, room: int) -> None:
        self.lines: list[str] = []
        self.facts: list[Fact] = []
        self._session = session
        self._view = view
        self._priority = priority
        self._room = room
        # Short of this, looking further would only trade rank for a snug fit.
        self._nearly_full = room // 10
        self._shown: list[_Candidate] = []
        self._window: list[_Candidate] = []

    def fill(self) -> None:
        ranked = self._priority.best_first()
        while True:
            self._priority.longest = self._room - _SHORTEST_FRAME
            while len(self._window) < _WINDOW and self._room > self._nearly_full:
                if not (scored := next(ranked, None)):
                    break
                candidate = _Candidate(scored[1])
                candidate.score = scored[0]
                if self._stays(candidate, self._shown):
                    self._window.append(candidate)
            if not self._window:
                return
            # The window is in rank order, and `max` keeps the first of equals.
            best = max(self._window, key=lambda one: one.score - _LIKENESS_POINTS * one.likeness)
            self._window.remove(best)
            self._show(best)

    def _show(self, candidate: _Candidate, *, with_rival: bool = True) -> None:
        (fact,) = self._session.facts.by_seq([candidate.fact.seq]).values()
        rivals = disputed_by(self._session, self._view, [fact]).get(fact.id, [])
        line = entry(fact, rivals)
        if len(line) >= self._room:
            return
        self._room -= len(line) + 1
        self.lines.append(line)
        self.facts.append(fact)
        self._shown.append(candidate)
        if candidate.fact.bot:
            self._priority.spent_bots.add(candidate.fact.bot)
        self._window = [other for other in self._window if self._stays(other, [candidate])]
        # A doubted fact is followed by the one that doubts it, however alike they read.
        if with_rival and rivals and (rival := self._session.facts.get(rivals[0])):
            for contender in self._session.shelves.contenders(self._view, [rival.seq]):
                if rival not in self.facts and contender.bot not in self._priority.spent_bots:
                    self._show(_Candidate(contender), with_rival=False)

    def _stays(self, candidate: _Candidate, lines: list[_Candidate]) -> bool:
        """Whether it can still be shown, given these lines. Notes its likeness to them."""
        fact = candidate.fact
        if fact.bot in self._priority.spent_bots or len(fact.text) + _SHORTEST_FRAME > self._room:
            return False
        for line in lines:
            if line.fact.seq == fact.seq:
                return False
            if candidate.terms.isdisjoint(line.terms):
                continue
            similarity = candidate.similarity(line)
            # A model's claim never stands in for what someone else said.
            spared = fact.pinned or line.fact.bot.startswith(MODEL_SOURCE)
            if not spared and candidate.repeats(line, similarity):
                self._note_repeat(line, candidate)
                return False
            candidate.likeness = max(candidate.likeness, similarity)
        return True

    def _note_repeat(self, line: _Candidate, repeat: _Candidate) -> None:
        line.repeated += 1
        line.shared = (line.shared or line.terms) & repeat.terms
        skipped = self._priority.skipped
        is_crowd = line.repeated == _CROWD and len(skipped) < _MOST_CROWDS
        if is_crowd and (template := line.template(line.shared)):
            skipped.append(template)
