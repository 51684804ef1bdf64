"""Finding a fact by any unique prefix of its id."""

from memkit.errors import InvalidInput, NotCurrent, NotFound
from memkit.facts import Fact, short
from memkit.store.session import Session

_IDS_SHOWN = 5


def _id_prefix(given: str) -> str:
    prefix = str(given).strip().lower()
    if not prefix or prefix.strip("0123456789abcdef"):
        raise NotFound(f"{str(given)[:40]!r} is not an id. `memkit list` and `search` show ids.")
    return prefix


def _only_match(prefix: str, ids: list[str]) -> str:
    if not ids:
        raise NotFound(f"No fact has an id that starts with {prefix[:40]}.")
    if len(ids) > 1:
        choices = ", ".join(one[: max(len(prefix) + 4, 8)] for one in ids[:_IDS_SHOWN])
        raise InvalidInput(f"Several ids start with {prefix}, among them {choices}. Give more.")
    return ids[0]


def find(session: Session, given: str) -> Fact:
    prefix = _id_prefix(given)
    facts = session.facts.starting_with(prefix, _IDS_SHOWN)
    if not facts and (removed := session.tombstones.starting_with(prefix, 1)):
        fate = "purged" if removed[0].purged else "pruned; importing the archive brings it back"
        raise NotFound(f"The fact {short(removed[0].id)} was {fate}.")
    _only_match(prefix, [fact.id for fact in facts])
    return facts[0]


def find_current(session: Session, given: str) -> Fact:
    fact = find(session, given)
    if not fact.live:
        successor = f" by {short(fact.superseded_by or '')}" * (fact.status == "superseded")
        raise NotCurrent(
            f"The fact {short(fact.id)} was {fact.status}{successor}. "
            f"Restore it first: memkit restore {short(fact.id)}"
        )
    return fact


def find_even_if_removed(session: Session, given: str) -> str:
    """The whole id of a fact that may have been pruned or purged."""
    prefix = _id_prefix(given)
    stored = session.facts.starting_with(prefix, _IDS_SHOWN)
    removed = session.tombstones.starting_with(prefix, _IDS_SHOWN)
    return _only_match(prefix, sorted({fact.id for fact in stored} | {fact.id for fact in removed}))
