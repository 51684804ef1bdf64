"""Putting unclear pairs to a model. They are stored first, so a failure here loses nothing."""

from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from conflict_lens.resolver import Resolver, ResolverUnavailable
from memkit.errors import HostNotice
from memkit.facts import AddResult, Dispute, LinkKind, Owner
from memkit.models import open_client
from memkit.remember import corrections, succession
from memkit.remember.secrets import mask
from memkit.settings import Settings
from memkit.store.contract import Store
from memkit.store.session import Session

UNCLEAR: tuple[LinkKind, ...] = ("dispute", "question")
PAIRS_PER_CALL = 20
_PAIRS_PER_TRANSACTION = 1000
# A single add promises five seconds in all.
_ADD_WAIT_SECONDS = 4.4
_BATCH_WAIT_SECONDS = 90.0


class Decision(NamedTuple):
    pair: Dispute
    outcome: str  # "superseded", "shadow", "kept" or "dispute"
    reason: str


class Arbiter:
    def __init__(self, store: Store, settings: Settings, notice: Callable[[str], None]) -> None:
        self._notice = notice
        self._store = store
        self._resolver = Resolver(
            open_client(
                settings.resolver,
                model=settings.resolver_model,
                url=settings.resolver_url,
                api_key=settings.resolver_key,
            )
        )
        self._calls_left = int(settings.resolver_calls)

    def review(self, owner: Owner, result: AddResult) -> AddResult:
        """The result of a single write, once the doubts that it raised are decided."""
        with self._store.reading(owner) as session:
            pairs = [
                pair
                for link in session.links.of(result.id)
                if (pair := _still_open(session, link.old_id, link.new_id))
            ][:PAIRS_PER_CALL]
            unpaid = _unpaid(session, pairs)
        if unpaid:
            self._ask(owner, unpaid, _ADD_WAIT_SECONDS)
        for decision in self._apply(owner, pairs):
            result = _amended(result, decision)
        return result

    def work_through(self, owners: Sequence[Owner]) -> int:
        """Decide open pairs in batches, within the cap on calls. Returns how many were settled."""
        settled = 0
        for owner in owners:
            for batch, unpaid in self._batches(owner):
                if unpaid and self._calls_left:
                    self._calls_left -= 1
                    self._ask(owner, unpaid, _BATCH_WAIT_SECONDS)
                settled += sum(one.outcome != "dispute" for one in self._apply(owner, batch))
                if unpaid and not self._calls_left:
                    return settled
        return settled

    def _batches(self, owner: Owner) -> Iterator[tuple[list[Dispute], list[Dispute]]]:
        """Open pairs, and those of them with no ruling yet: at most one call's worth."""
        with self._store.reading(owner) as session:
            links = session.links.ids_of_kind(UNCLEAR)
        waiting = iter(links)
        while True:
            batch: list[Dispute] = []
            unpaid: list[Dispute] = []
            with self._store.reading(owner) as session:
                for old_id, new_id in waiting:
                    if pair := _still_open(session, old_id, new_id):
                        batch.append(pair)
                        unpaid += _unpaid(session, [pair])
                    if len(unpaid) == PAIRS_PER_CALL or len(batch) == _PAIRS_PER_TRANSACTION:
                        break
            if not batch:
                return
            yield batch, unpaid

    def _ask(self, owner: Owner, pairs: Sequence[Dispute], wait: float) -> None:
        texts = list(dict.fromkeys((old.text, new.text) for old, new, _ in pairs))
        try:
            rulings, usage = self._resolver.judge(
                [(mask(old)[0], mask(new)[0]) for old, new in texts], timeout=wait
            )
        except ResolverUnavailable as error:
            self._calls_left = 0
            gist = "The resolver gave no verdict, so unclear pairs stay open."
            self._notice(HostNotice(gist, error))
            if any(error.usage):
                with self._store.writing(owner) as session:
                    session.rulings.record_call(error.usage)
            return
        ruled = dict(zip(texts, rulings, strict=True))
        with self._store.writing(owner) as session:
            session.rulings.record_call(usage)
            for old, new, _ in pairs:
                # A fact purged while the model thought must leave no ruling behind.
                if session.facts.get(old.id) and session.facts.get(new.id):
                    session.rulings.put(old.text, new.text, *ruled[old.text, new.text])

    def _apply(self, owner: Owner, pairs: Sequence[Dispute]) -> list[Decision]:
        decisions = []
        if pairs:
            with self._store.writing(owner) as session:
                for stale in pairs:
                    pair = _still_open(session, stale.old.id, stale.new.id)
                    if pair and (ruling := session.rulings.get(pair.old.text, pair.new.text)):
                        decisions.append(
                            Decision(pair, _carry_out(session, pair, *ruling), ruling[1])
                        )
        return decisions


def _still_open(session: Session, old_id: str, new_id: str) -> Dispute | None:
    link = session.links.between(old_id, new_id)
    if link and link.kind in UNCLEAR and link.old_id == old_id:
        return corrections.current_pair(session, link)
    return None


def _unpaid(session: Session, pairs: Sequence[Dispute]) -> list[Dispute]:
    return [pair for pair in pairs if not session.rulings.get(pair.old.text, pair.new.text)]


def _carry_out(session: Session, pair: Dispute, action: str, reason: str) -> str:
    old, new, _ = pair
    # Whether a wider fact overrules a narrower one, or a model's a person's, is for a person.
    overreaches = action == "update" and succession.outcome_of_replacing(old, new) == "dispute"
    if action != "dispute" and not overreaches:
        return corrections.settle(session, old, new, replaces=action == "update", reason=reason)
    link = session.links.between(old.id, new.id)
    if link and link.kind == "question":
        succession.link(session, old, new, "dispute", reason)
    return "dispute"


def _amended(result: AddResult, decision: Decision) -> AddResult:
    (old, new, _), outcome, reason = decision
    other = old if new.id == result.id else new
    disputed = [one for one in result.disputed if one != other.id]
    result = result._replace(disputed=disputed)
    if outcome == "kept":
        settled_the_only_doubt = result.action == "add" and not (disputed or result.shadowed)
        return result._replace(reason=reason) if settled_the_only_doubt else result
    result = result._replace(related=result.related | {other.id: other.text})
    if outcome == "dispute":
        return result._replace(disputed=[*disputed, other.id])
    if other is new:
        return (
            result._replace(superseded_by=new.id, reason=reason)
            if outcome == "superseded"
            else result
        )
    if outcome == "shadow":
        return result._replace(shadowed=[*result.shadowed, old.id], reason=reason)
    action = "update" if result.action == "add" else result.action
    return result._replace(action=action, superseded=[*result.superseded, old.id], reason=reason)
