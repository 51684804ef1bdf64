"""Importing a file: exported rows are merged, and anything else takes the one write path."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping
from itertools import groupby
from typing import Any, BinaryIO

from memkit.errors import InvalidInput
from memkit.facts import Fact, Owner
from memkit.memory import Memory
from memkit.recall.block import Recalled
from memkit.remember.batches import batched
from memkit.remember.intake import Draft, Intake
from memkit.remember.secrets import masking_message
from memkit.upkeep.purge import scrub
from memkit.upkeep.transfer.columns import fields_of, plain_spaces
from memkit.upkeep.transfer.exported_rows import Exported, is_exported, read_exported
from memkit.upkeep.transfer.formats import READERS, Item, format_of
from memkit.upkeep.transfer.lines import TextFile
from memkit.upkeep.transfer.merging import Merger

OUTCOMES = ("add", "update", "duplicate", "unchanged", "purged", "recalled", "dispute", "refused")


class Import:
    """`defaults` are fields for facts that are not from an export, as in `Memory.add_many`."""

    def __init__(
        self,
        memory: Memory,
        on_refusal: Callable[[str], None],
        *,
        day_first: bool | None = None,
        allow_secrets: bool = False,
        **defaults: Any,
    ) -> None:
        self.tally = Counter(dict.fromkeys(OUTCOMES, 0))
        self._memory = memory
        self._on_refusal = on_refusal
        self._day_first = day_first
        self._allow_secrets = allow_secrets
        self._has_defaults = any(defaults.values())
        self._intake = Intake(memory.folder, allow_secrets=allow_secrets, **defaults)
        self._intake.check_defaults()
        self._last_own: dict[Owner, int] = {}

    def run(
        self, file: BinaryIO, name: str, *, format: str | None = None, encoding: str | None = None
    ) -> Iterator[None]:
        """Yields after each commit."""
        text = TextFile(file, encoding)
        if not (encoding or text.encoding.startswith("utf")):
            self._memory.notice(f"Reading it as {text.encoding}. --encoding names another.")
        items = self._prepared(READERS[format or format_of(name, text)](text))
        for batch in batched(items, _size):
            for owner, run in groupby(batch, key=lambda item: getattr(item, "owner", None)):
                if owner:
                    self._merge(owner, [one for one in run if isinstance(one, Exported)])
                else:
                    self._write([one for one in run if isinstance(one, Draft)])
            yield

    def _prepared(self, items: Iterable[Item]) -> Iterator[Draft | Exported]:
        for place, item in items:
            try:
                prepared = self._prepare(item)
            except Recalled:
                self.tally["recalled"] += 1
            except InvalidInput as problem:
                self.tally["refused"] += 1
                self._on_refusal(f"{place}: {problem}")
            else:
                if prepared.masked:
                    self._memory.notice(f"{place}: {masking_message(prepared.masked)}")
                yield prepared

    def _prepare(self, item: Any) -> Draft | Exported:
        if isinstance(item, InvalidInput):
            raise item
        if not isinstance(item, Mapping):
            return self._intake.draft(plain_spaces(item))
        if is_exported(item):
            if self._has_defaults:
                self._memory.notice("Exported facts keep their own scope, tags and source.")
            return read_exported(item, self._memory.owner, allow_secrets=self._allow_secrets)
        fields, unused = fields_of(item, self._day_first)
        for column in sorted(unused):
            self._memory.notice(f"Leaving out {column[:40]!r}, which is not a field of a fact.")
        return self._intake.draft(fields)

    def _write(self, drafts: list[Draft]) -> None:
        for result in self._memory.write(drafts):
            self.tally.update({result.action: 1, "dispute": len(result.disputed)})

    def _merge(self, owner: Owner, rows: list[Exported]) -> None:
        store = self._memory.store
        with store.writing(owner) as session:
            if owner not in self._last_own:
                self._last_own[owner] = session.facts.last_seq()
            merger = Merger(session, self._last_own[owner])
            outcomes = [merger.merge(exported.row) for exported in rows]
        self.tally.update(filter(None, outcomes))
        if merger.erased:
            scrub(store, owner, merger.erased)
            self._memory.notice("Facts that the file marks as purged were erased here too.")


def _size(item: Draft | Exported) -> int:
    if isinstance(item, Draft):
        return len(item.reading.text)
    return len(item.row.text) if isinstance(item.row, Fact) else 0
