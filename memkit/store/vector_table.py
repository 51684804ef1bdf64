"""Facts as vectors. All of it is derived, and no two models' vectors are ever compared.

A fact's sign bits, its *code*, sit in a block with others of its scope, so that a scan reads few
rows. A finer copy, for the few facts that a scan picks, has a row of its own.
"""

import os
import struct
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from memkit.store.contract import Sql, View
from memkit.store.rows import marks

# Adding a fact rewrites one block, and a scan pays for each block.
_CODES_PER_BLOCK = 2048
_SEQ_BYTES = 8
_PAGE = 1000
_BLOCK = "space = ? AND scope = ? AND block = ?"


class Space(NamedTuple):
    """One model's vectors, and what was measured about that model."""

    tag: str
    dimensions: int
    name: str
    centre: bytes
    spread: float  # the standard deviation of the similarity of unrelated texts
    scripts: str  # those that it reads besides Latin, separated by spaces


Packed = tuple[bytes, bytes]  # the code, in whole 64-bit words, and the finer copy


class VectorTable:
    """Changes wait for `flush`, so that a batch rewrites each block once."""

    def __init__(self, sql: Sql, owner: int) -> None:
        self._sql = sql
        self._owner = owner
        self._added: dict[tuple[Space, str], dict[int, Packed]] = {}
        self._removed: dict[int, str] = {}

    def chosen_model(self) -> str | None:
        """This choice is the whole store's, not one owner's."""
        row = self._sql.execute("SELECT name FROM embedder").fetchone()
        return str(row[0]) if row else None

    def choose_model(self, name: str | None) -> None:
        self._sql.execute("DELETE FROM embedder")
        if name:
            self._sql.execute("INSERT INTO embedder VALUES (?)", (name,))

    def spaces(self) -> dict[Space, int]:
        """With how many facts each holds."""
        statement = f"""SELECT {", ".join(Space._fields)}, facts FROM vector_spaces
            WHERE owner = ? ORDER BY id"""
        rows = self._sql.execute(statement, (self._owner,))
        return {Space._make(row[:-1]): row[-1] for row in rows}

    def count_facts(self) -> int:
        """How many there are to index: history too, for reads as of a date."""
        statement = "SELECT sum(facts + ended) FROM scopes WHERE owner = ?"
        return int(self._sql.execute(statement, (self._owner,)).fetchone()[0] or 0)

    def is_intact(self) -> bool:
        """Whether each space has as many codes as vectors, and each vector its fact."""
        statement = f"""SELECT 1 FROM vector_spaces s WHERE s.owner = ? AND (
            s.facts <> (SELECT count(*) FROM vectors v JOIN facts f ON f.seq = v.seq
                        WHERE v.space = s.id)
            OR s.facts * {_SEQ_BYTES} <> (SELECT coalesce(sum(length(b.seqs)), 0)
                                         FROM code_blocks b WHERE b.space = s.id))"""
        return not self._sql.execute(statement, (self._owner,)).fetchall()

    def drop(self, space: Space) -> None:
        space_id = self._id(space)
        self._sql.execute("DELETE FROM vectors WHERE space = ?", (space_id,))
        self._sql.execute("DELETE FROM code_blocks WHERE space = ?", (space_id,))
        self._sql.execute("DELETE FROM vector_spaces WHERE id = ?", (space_id,))

    def add(self, space: Space, seq: int, scope: str, packed: Packed) -> None:
        """A fact that already has a vector in this space keeps it."""
        self._added.setdefault((space, scope), {})[seq] = packed

    def remove(self, seq: int, scope: str) -> None:
        self._removed[seq] = scope
        for added in self._added.values():
            added.pop(seq, None)

    def flush(self) -> None:
        if self._removed:
            self._erase(self._removed)
        for (space, scope), added in self._added.items():
            self._insert(space, scope, added)
        self._added, self._removed = {}, {}

    def nearest(self, space: Space, code: bytes, view: View, count: int) -> list[int]:
        """The seqs of the visible facts nearest by Hamming distance. Ties go to the later write."""
        from memkit.store.code_scan import nearest

        return nearest(self._sql, self._owner, self._id(space), code, view, count)

    def fine(self, space: Space, seqs: Sequence[int]) -> dict[int, bytes]:
        """Facts without a vector are left out."""
        space_id = self._id(space)
        found: dict[int, bytes] = {}
        for page in _pages(seqs):
            statement = f"SELECT seq, fine FROM vectors WHERE seq IN ({marks(page)}) AND space = ?"
            found.update(self._sql.execute(statement, (*page, space_id)))
        return found

    def unindexed(self, space: Space | None, after: int, limit: int) -> list[int]:
        statement = """SELECT f.seq FROM facts f
            WHERE f.seq > ? AND f.owner + 0 = ?
              AND NOT EXISTS (SELECT 1 FROM vectors v WHERE v.seq = f.seq AND v.space = ?)
            ORDER BY f.seq LIMIT ?"""
        rows = self._sql.execute(
            statement, (after, self._owner, self._id(space) if space else 0, limit)
        )
        return [seq for (seq,) in rows]

    def _id(self, space: Space) -> int:
        statement = "SELECT id FROM vector_spaces WHERE owner = ? AND tag = ? AND dimensions = ?"
        row = self._sql.execute(statement, (self._owner, space.tag, space.dimensions)).fetchone()
        return int(row[0]) if row else 0

    def _insert(self, space: Space, scope: str, added: Mapping[int, Packed]) -> None:
        waiting = sorted(added.keys() - self.fine(space, list(added)).keys())
        if not waiting:
            return
        ((space_id,),) = self._sql.execute(
            f"""INSERT INTO vector_spaces (owner, {", ".join(Space._fields)}, facts)
                VALUES (?, {marks(space)}, ?) ON CONFLICT (owner, tag, dimensions)
                DO UPDATE SET facts = vector_spaces.facts + excluded.facts RETURNING id""",
            (self._owner, *space, len(waiting)),
        ).fetchall()
        block, seqs, codes = self._sql.execute(
            """SELECT block, seqs, codes FROM code_blocks WHERE space = ? AND scope = ?
               ORDER BY block DESC LIMIT 1""",
            (space_id, scope),
        ).fetchone() or (0, b"", b"")
        while waiting:
            room = _CODES_PER_BLOCK - len(seqs) // _SEQ_BYTES
            if some := waiting[:room]:
                codes += b"".join(added[seq][0] for seq in some)
                self._put((space_id, scope, block), seqs + _packed_seqs(some), codes)
                rows = [(seq, space_id, block, added[seq][1]) for seq in some]
                self._sql.executemany("INSERT INTO vectors VALUES (?, ?, ?, ?)", rows)
            waiting, block, seqs, codes = waiting[room:], block + 1, b"", b""

    def _erase(self, scopes: Mapping[int, str]) -> None:
        """Uses no numpy: a purge must work where no model does."""
        erased: dict[tuple[int, str, int], set[int]] = {}
        for page in _pages(list(scopes)):
            statement = (
                f"DELETE FROM vectors WHERE seq IN ({marks(page)}) RETURNING seq, space, block"
            )
            for seq, space_id, block in self._sql.execute(statement, page).fetchall():
                erased.setdefault((space_id, scopes[seq], block), set()).add(seq)
        for place, gone in erased.items():
            statement = "UPDATE vector_spaces SET facts = facts - ? WHERE id = ?"
            self._sql.execute(statement, (len(gone), place[0]))
            statement = f"SELECT seqs, codes FROM code_blocks WHERE {_BLOCK}"
            seqs, codes = self._sql.execute(statement, place).fetchone() or (b"", b"")
            held = struct.unpack(f"<{len(seqs) // _SEQ_BYTES}q", seqs)
            if kept := {seq: n for n, seq in enumerate(held) if seq not in gone}:
                width = len(codes) // len(held)
                codes = b"".join(codes[n * width : (n + 1) * width] for n in kept.values())
                self._put(place, _packed_seqs(list(kept)), codes)
            else:
                self._sql.execute(f"DELETE FROM code_blocks WHERE {_BLOCK}", place)

    def _put(self, place: tuple[int, str, int], seqs: bytes, codes: bytes) -> None:
        # Random rather than counted, so that it also tells apart a store and its restored backup.
        stamp = int.from_bytes(os.urandom(7))
        self._sql.execute(
            """INSERT INTO code_blocks VALUES (?, ?, ?, ?, ?, ?)
               ON CONFLICT (space, scope, block) DO UPDATE
               SET stamp = excluded.stamp, seqs = excluded.seqs, codes = excluded.codes""",
            (*place, stamp, seqs, codes),
        )


def _packed_seqs(seqs: Sequence[int]) -> bytes:
    return struct.pack(f"<{len(seqs)}q", *seqs)


def _pages(seqs: Sequence[int]) -> Iterator[Sequence[int]]:
    return (seqs[start : start + _PAGE] for start in range(0, len(seqs), _PAGE))
