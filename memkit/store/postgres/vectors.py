"""The nearest-code scan inside the server, where pgvector is installed."""

from typing import cast

from memkit.store.contract import View
from memkit.store.postgres.connection import Connection
from memkit.store.rows import marks
from memkit.store.vector_table import Space, VectorTable
from memkit.store.visibility import visible

PGVECTOR = """SELECT pronamespace::regnamespace::text FROM pg_proc
    WHERE proname = 'hamming_distance' AND has_schema_privilege(pronamespace, 'USAGE')
      AND pronamespace = (SELECT extnamespace FROM pg_extension WHERE extname = 'vector')"""
# A seq is packed little-endian in eight bytes, of which it needs five.
_SEQ = " + ".join(f"(get_byte(b.seqs, 8 * n + {n})::bigint << {8 * n})" for n in range(5))
_SPARE = 4


class PostgresVectors(VectorTable):
    """Both scans are exact, so they agree. An HNSW index would not."""

    def nearest(self, space: Space, code: bytes, view: View, count: int) -> list[int]:
        # One scan is not worth fetching every code for. A process that scans again caches them.
        connection = cast(Connection, self._sql)
        first, connection.scanned_codes = not connection.scanned_codes, True
        if first and (extension := connection.execute(PGVECTOR).fetchone()):
            closest = self._closest(extension[0], space, code, view, _SPARE * count)
            shown = self._shown(view, closest)
            if len(shown) >= count or len(closest) < _SPARE * count:
                return shown[:count]
        return super().nearest(space, code, view, count)

    def _closest(self, schema: str, space: Space, code: bytes, view: View, count: int) -> list[int]:
        bits = 8 * len(code)
        chosen = "" if view.scopes is None else f"AND scope IN ({marks(view.scopes)})"
        # OFFSET has each block unpacked once, rather than once for each code in it.
        statement = f"""SELECT {_SEQ} AS seq FROM (
                SELECT seqs || '' AS seqs, ('x' || encode(codes, 'hex'))::varbit AS codes
                FROM code_blocks WHERE space = ? {chosen} OFFSET 0) AS b,
                generate_series(0, length(b.seqs) / 8 - 1) AS n
            ORDER BY {schema}.hamming_distance(
                substring(b.codes FROM n * {bits} + 1 FOR {bits}), (SELECT ?::varbit)), seq DESC
            LIMIT ?"""
        values = (self._id(space), *(view.scopes or ()), f"x{code.hex()}", count)
        return [seq for (seq,) in self._sql.execute(statement, values)]

    def _shown(self, view: View, seqs: list[int]) -> list[int]:
        condition, values = visible(view)
        statement = f"SELECT f.seq FROM facts f WHERE f.seq = ANY (?::bigint[]) AND {condition}"
        shown = {seq for (seq,) in self._sql.execute(statement, (seqs, *values))}
        return [seq for seq in seqs if seq in shown]
