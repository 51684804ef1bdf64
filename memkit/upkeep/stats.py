"""A summary of one user's facts, across their scopes."""

from memkit.memory import Memory
from memkit.records import Record

_MOST_CHOICES = 500
_DAYS = 30


def summarise(memory: Memory) -> Record:
    view = memory.view(all_scopes=True)
    with memory.store.reading(memory.owner) as session:
        counts = session.facts.count_by_status(view.now)
        disputes = session.links.count_disputes(view)
        pruned, purged = session.tombstones.count()
        scopes = {name: size.facts for name, size in session.terms.scope_sizes().items()}
        resolver = session.rulings.usage()
        vectors = [{"model": one.name, "facts": n} for one, n in session.vectors.spaces().items()]
    usage = memory.usage()
    return {
        "store": memory.store.name,
        "bytes": memory.store.size(),
        **counts,
        "disputes": disputes,
        "pruned": pruned,
        "purged": purged,
        "scopes": dict(sorted(scopes.items(), key=lambda scope: (-scope[1], scope[0]))),
        "used": usage.used,
        "never_used": usage.never_used,
        "misleading": usage.misleading,
        "most_used": [{"id": f.id, "text": f.text, "times": n} for f, n in usage.most_used],
        "oldest_never_used": [{"id": f.id, "text": f.text} for f in usage.oldest_never_used],
        "most_misleading": [
            {"id": f.id, "text": f.text, "times": f.misled} for f in usage.most_misleading
        ],
        "resolver": resolver,
        "vectors": vectors,
    }


def overview(memory: Memory) -> Record:
    """The part of a summary that is quick to make at any size, for the page."""
    view = memory.view(all_scopes=True)
    with memory.store.reading(memory.owner) as session:
        scopes = sorted(session.terms.scope_sizes().items())[:_MOST_CHOICES]
        return {
            "scopes": {name: size.facts for name, size in scopes},
            "tags": dict(session.shelves.tag_counts(view).most_common(_MOST_CHOICES)),
            "disputes": session.links.count_disputes(view),
            "days": session.facts.count_by_day(view.now, _DAYS),
        }
