"""A whole store as JSON Lines."""

from collections.abc import Callable, Iterable
from typing import NamedTuple, TextIO

from memkit.records import export_record, json_line
from memkit.store.contract import Store


def export(store: Store, file: TextIO) -> int:
    """Write every owner's rows, each owner's from one snapshot. Returns the number of facts."""
    facts = 0
    for owner in store.owners():
        with store.reading(owner) as session:
            # Facts come last, so that an import knows what was decided about each as it arrives.
            tables: dict[str, Callable[[], Iterable[NamedTuple]]] = {
                "tombstone": session.tombstones.all,
                "link": session.links.all,
                "ruling": session.rulings.all,
                "fact": session.facts.in_write_order,
            }
            for kind, rows in tables.items():
                for row in rows():
                    file.write(json_line(export_record(kind, owner, row)) + "\n")
                    facts += kind == "fact"
    return facts
