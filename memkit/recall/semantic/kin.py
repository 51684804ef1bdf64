"""A batch of drafts as vectors, and the facts that are near each in meaning.

The model runs, and the store is scanned, before the lock is taken.
"""

from collections.abc import Iterable, Sequence

import numpy as np

from conflict_lens import Verdict
from conflict_lens.nearness import reconsider
from memkit.facts import Fact, Owner
from memkit.models.embedder import Embedder
from memkit.recall.semantic.encoding import encode, similarities
from memkit.recall.semantic.meaning import Meaning, beyond_chance, count_live
from memkit.remember.entries import reading_of
from memkit.remember.intake import Draft
from memkit.scopes import wider_scopes
from memkit.store.contract import Store, View
from memkit.store.rival_index import Rival
from memkit.store.session import Session

_MOST_PROPOSED = 8


class Kin:
    def __init__(
        self, store: Store, owner: Owner, embedder: Embedder, drafts: Sequence[Draft]
    ) -> None:
        texts = list(dict.fromkeys(draft.reading.text for draft in drafts))
        self._numbers = {text: number for number, text in enumerate(texts)}
        self._encoded = encode(store, owner, embedder, texts)
        self._kept: dict[int, int] = {}  # the number of the text of each fact written, by seq
        self._kept_in: dict[str, list[int]] = {}  # their seqs, by scope
        self._stored: dict[tuple[str, str], list[int]] = {}  # the nearest, by text and scope
        for draft in drafts:
            if draft.details.resolve and not draft.details.key:
                # A transaction each, so that other threads are not kept from the store.
                with store.reading(owner) as session:
                    view = View(session.now.timestamp(), _scopes_seen_from(draft.details.scope))
                    meaning = Meaning(self._encoded, self._numbers[draft.reading.text])
                    nearest = meaning.nearest(session, view, _MOST_PROPOSED)
                self._stored[draft.reading.text, draft.details.scope] = list(nearest)

    def keep(self, session: Session, fact: Fact) -> None:
        if fact.seq not in self._kept:
            self._kept[fact.seq] = self._numbers[fact.text]
            self._kept_in.setdefault(fact.scope, []).append(fact.seq)
            self._encoded.keep(session, self._kept[fact.seq], fact)

    def reconsider(
        self, session: Session, fact: Fact, rivals: list[Rival], verdicts: list[Verdict]
    ) -> tuple[list[Rival], list[Verdict]]:
        """Add the facts near in meaning to those that the words found, and amend the verdicts."""
        scopes, when = _scopes_seen_from(fact.scope), fact.confirmed_at.timestamp()
        batch = [seq for scope in scopes for seq in self._kept_in.get(scope, ())]
        chance = beyond_chance(self._encoded.space, count_live(session, scopes) + len(batch))
        judged: dict[Rival, Verdict | None] = dict(zip(rivals, verdicts, strict=True))
        known = {rival.seq for rival in rivals}
        near = self._similarities(session, fact, known, batch)
        proposed = sorted(seq for seq in near.keys() - known if near[seq] >= chance)
        # The lock was not held when these were found.
        for seq, old in sorted(session.facts.by_seq(proposed).items(), reverse=True):
            if old.status == "current" and old.scope in scopes:
                judged[Rival(old.confirmed_at.timestamp(), seq, old.text, old.scope, old.key)] = (
                    None
                )
        return list(judged), reconsider(
            reading_of(fact.text),
            [reading_of(rival.text) for rival in judged],
            list(judged.values()),
            # A change that is backfilled casts no doubt on what came after it.
            [near.get(rival.seq, 0.0) * (rival.confirmed_at <= when) for rival in judged],
            chance=chance,
        )

    def _similarities(
        self, session: Session, fact: Fact, rivals: Iterable[int], batch: list[int]
    ) -> dict[int, float]:
        """To its rivals, and to the nearest facts in the store and in this batch."""
        vector = self._encoded.vectors[self._numbers[fact.text]]
        closeness = (self._encoded.vectors @ vector)[[self._kept[seq] for seq in batch]]
        nearest = [batch[at] for at in np.argsort(-closeness, kind="stable")[:_MOST_PROPOSED]]
        seqs = [*rivals, *self._stored.get((fact.text, fact.scope), ()), *nearest]
        fine = session.vectors.fine(self._encoded.space, seqs)
        for seq in self._kept.keys() & seqs:
            fine[seq] = self._encoded.fine[self._kept[seq]]
        return similarities(vector, fine)


def _scopes_seen_from(scope: str) -> tuple[str, ...]:
    return (scope, *wider_scopes(scope))
