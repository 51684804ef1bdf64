"""The vector table, kept from flooding SQLite's page cache."""

from memkit.store.contract import View
from memkit.store.vector_table import Space, VectorTable


class SqliteVectors(VectorTable):
    def nearest(self, space: Space, code: bytes, view: View, count: int) -> list[int]:
        # A scan reads each page once. Finding memory to cache them all would double its time.
        (usual,) = self._sql.execute("PRAGMA cache_size").fetchone()
        self._sql.execute("PRAGMA cache_size = -2000")
        try:
            return super().nearest(space, code, view, count)
        finally:
            self._sql.execute(f"PRAGMA cache_size = {usual}")
