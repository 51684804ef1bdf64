"""Search and writes on Postgres, beside a plain tsvector column ranked with ts_rank."""

import sqlite3
import tempfile
from collections.abc import Iterator
from contextlib import closing
from itertools import islice
from pathlib import Path
from statistics import median

import psycopg

from memkit import Memory
from memkit.store.term_index import _scope_term, position
from tests.bench import corpus
from tests.bench.report import Figure, at_least, main
from tests.bench.scale import QUESTIONS, SIZES, seconds, time_searches, words_of
from tests.postgres import Cluster, find_programs

_COPIED = ("facts", "links", "rivals", "terms", "scopes")
_PIPED = 5000


class PlainTsvector:
    """What one would write first: a stemmed column with a GIN index, and any word may match."""

    def __init__(self, db: psycopg.Connection) -> None:
        self.db = db
        db.execute(
            """CREATE TABLE public.plain AS SELECT text, to_tsvector('english', text) AS words
               FROM memkit.facts WHERE live = 1;
               CREATE INDEX ON public.plain USING gin (words)"""
        )

    def search(self, question: str) -> list[str]:
        query = """SELECT text FROM public.plain WHERE words @@ to_tsquery('english', %(any)s)
            ORDER BY ts_rank(words, to_tsquery('english', %(any)s)) DESC LIMIT 10"""
        rows = self.db.execute(query, {"any": " | ".join(words_of(question))}, prepare=False)
        return [text for (text,) in rows]


def postings_of(source: sqlite3.Connection) -> Iterator[str]:
    scope = _scope_term("global")
    for seq, length, live, terms in source.execute("SELECT seq, length, live, terms FROM facts"):
        start = f"{1 if live else -1}\t{position(seq, length)}\t"
        yield "".join(f"{start}{term}\n" for term in {scope, *terms.split()})


def load(path: Path, db: psycopg.Connection) -> None:
    """Copy one owner's SQLite tables into an empty store, and index them afterwards."""
    db.execute("SET search_path = memkit")
    keys = {"postings": "owner, term, position", "rivals": "owner, key, seq"}
    for table in keys:
        db.execute(f"ALTER TABLE {table} DROP CONSTRAINT {table}_pkey")
    with closing(sqlite3.connect(path)) as source, db.cursor() as cursor:
        for table in _COPIED:
            columns = ", ".join(row[1] for row in source.execute(f"PRAGMA table_info({table})"))
            with cursor.copy(f"COPY {table} ({columns}) FROM STDIN") as copy:
                for row in source.execute(f"SELECT {columns} FROM {table}"):
                    copy.write_row(row)
        with cursor.copy("COPY postings FROM STDIN") as copy:
            for lines in postings_of(source):
                copy.write(lines)
    for table, key in keys.items():
        db.execute(f"ALTER TABLE {table} ADD PRIMARY KEY ({key})")
    db.execute("SELECT setval(pg_get_serial_sequence('facts', 'seq'), max(seq)) FROM facts")


def figures(url: str, path: Path, size: int) -> Iterator[Figure]:
    label, texts = f"{size:,}", corpus.facts(size + _PIPED + 100)
    with Memory(path) as local, Memory(url) as memory, psycopg.connect(url, autocommit=True) as db:
        # Verbatim, because judging a million facts would take most of the run.
        for _ in local.add_many(islice(texts, size), resolve=False):
            pass
        with memory.store.writing(memory.owner):
            pass
        load(path, db)
        plain = PlainTsvector(db)
        db.execute("VACUUM ANALYZE")
        db.execute("CHECKPOINT")
        current = [text for (text,) in db.execute("SELECT text FROM public.plain")][::7]
        questions = corpus.questions(current, QUESTIONS)

        def search(question: str, store: Memory = memory) -> list[str]:
            return [hit.text for hit in store.search(question)]

        # This pass, and the plain one after it, also warm the caches.
        alike = sum(search(question) == search(question, local) for question in questions)
        time_searches(plain.search, questions[::10])
        p95, _ = time_searches(search, questions)
        plain_p95, _ = time_searches(plain.search, questions)
        target = at_least(5) if size >= 1_000_000 else None
        yield Figure(f"{label}: search p95", p95, format="{:.2f} ms")
        yield Figure(f"{label}: plain tsvector p95", plain_p95, format="{:.2f} ms")
        yield Figure(f"{label}: times faster", plain_p95 / p95, target, "{:.1f}x")
        yield Figure(f"{label}: same hits as SQLite", alike / QUESTIONS, at_least(1), "{:.0%}")
        yield Figure(f"{label}: bytes a fact", memory.store.size() / size, format="{:,.0f}")
        briefing = median(seconds(memory.context) for _ in range(5))
        yield Figure(f"{label}: briefing", briefing * 1000, format="{:.1f} ms")
        one = median(seconds(memory.add, text) for text in islice(texts, 100))
        yield Figure(f"{label}: one durable add", one * 1000, format="{:.1f} ms")
        rate = _PIPED / seconds(list, memory.add_many(texts))
        yield Figure(f"{label}: batched add", rate, format="{:,.0f}/s")


def run(data: Path | None) -> Iterator[Figure]:
    if not find_programs():
        print("  Postgres is not installed: skipped.")
        return
    settings = {"shared_buffers": "512MB", "maintenance_work_mem": "256MB", "max_wal_size": "4GB"}
    with Cluster(durable=True, **settings) as cluster, tempfile.TemporaryDirectory() as scratch:
        for size in sorted({SIZES[0], SIZES[-1]}):
            url = cluster.create_database()
            yield from figures(url, Path(scratch) / f"{size}.db", size)
            cluster.drop_database(url)


if __name__ == "__main__":
    main(run)
