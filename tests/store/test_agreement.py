"""The two stores, side by side."""

import io
import random
from contextlib import closing

import pytest

from memkit import Memory
from memkit.store import open_store
from memkit.store.vector_table import Space, VectorTable
from tests.bench import corpus
from tests.helpers import current, texts
from tests.postgres import run_sql

TEXTS = [*corpus.facts(400), "Zoë 喜欢 tea", "100% of a_b is \\ 'quoted'?", "x" * 15_000]
WRITES = [
    {
        "text": text,
        "at": f"2024-03-{1 + number * 7 % 28:02}T10:00:00.123457+09:00",
        "scope": "global" if number % 5 else "Ünïcode team",
        "tags": ["odd"] if number % 2 else [],
        "thread": f"t{number // 50}" if number % 3 == 0 else None,
        "source": "bot:Ci" if number % 11 == 0 else None,
    }
    for number, text in enumerate(TEXTS)
]


@pytest.fixture
def shared(postgres):
    """In a database whose defaults are all unhelpful."""
    url = postgres.create_database("TEMPLATE template0 LOCALE_PROVIDER icu ICU_LOCALE 'en'")
    for setting in ("extra_float_digits = -5", "default_transaction_isolation = serializable"):
        run_sql(url, f"ALTER DATABASE {url.rpartition('/')[2]} SET {setting}")
    with Memory(url) as memory:
        yield memory
    postgres.drop_database(url)


def readings(memory):
    choices = ({}, {"all_scopes": True, "tags": ["odd"]}, {"as_of": "2024-03-15"})
    return [
        [(hit.text, hit.score) for hit in memory.search(question, **choice)]
        for question in corpus.questions(TEXTS[:-1], 30)
        for choice in choices
    ] + [texts(memory.context().facts), texts(memory.list(all_scopes=True))]


def exported(memory):
    file = io.StringIO()
    memory.export(file)
    return file.getvalue()


def test_the_same_writes_get_the_same_verdicts_and_readings(db, shared):
    def verdicts(memory):
        results = memory.add_many(WRITES)
        return [(one.action, list(one.related.values()), len(one.disputed)) for one in results]

    with Memory(db) as local:
        expected = verdicts(local)
        assert {"add", "update"} <= {action for action, _, _ in expected}
        assert verdicts(shared) == expected
        assert readings(shared) == readings(local)


def test_a_store_moves_across_and_back_whole(db, cli, shared, tmp_path):
    def move(source, target):
        dump = cli("--db", source.settings.db, "export").stdout
        cli("--db", target.settings.db, "import", "-", stdin=dump)

    with Memory(db) as local, Memory(db, tenant="b") as other, Memory(tmp_path / "b.db") as back:
        results = list(local.add_many(WRITES))
        local.purge(results[0].id)
        other.add("Another tenant's fact")
        move(local, shared)
        move(shared, back)
        shared.backup(tmp_path / "copy.db")
        with Memory(tmp_path / "copy.db") as copy:
            for moved in (shared, back, copy):
                assert exported(moved) == exported(local)
                assert readings(moved) == readings(local)
                assert moved.context().text == local.context().text
    for location in (shared.settings.db, tmp_path / "copy.db"):
        rows = cli.rows("--db", location, "doctor")
        assert {row["status"] for row in rows if row["check"] == "indexes"} == {"ok"}


def test_a_rehearsal_sees_every_owner_and_holds_up_no_writer(postgres_url):
    with Memory(postgres_url) as first, Memory(postgres_url, user="b", lock_wait=1) as second:
        first.add("Ines lives in Ghent")
        second.add("Omar lives in Lima")
        with first.rehearsal() as twin:
            assert twin.add("Ines lives in Turku").action == "update"
            assert texts(twin.search("lives")) == ["Ines lives in Turku"]
            twin.owner = second.owner
            assert twin.add("Omar lives in Oslo").action == "update"
            second.add("Omar likes tea")
        assert current(first) == ["Ines lives in Ghent"]
        assert current(second) == ["Omar likes tea", "Omar lives in Lima"]


def test_pgvector_finds_the_same_codes(postgres, postgres_url, monkeypatch):
    if postgres.has_pgvector():
        run_sql(postgres_url, "CREATE EXTENSION vector")
    space, chance = Space("tag", 64, "model", b"", 1.0, ""), random.Random(1)
    with Memory(postgres_url) as memory:
        list(memory.add_many(WRITES[:300], resolve=False))
        with memory.store.writing(memory.owner) as session:
            for fact in session.facts.in_write_order():
                session.vectors.add(space, fact.seq, fact.scope, (chance.randbytes(8), b""))
        everything = memory.view(all_scopes=True)
    for view in (everything, everything._replace(scopes=("global",), tags=("odd",))):
        code = chance.randbytes(8)
        with closing(open_store(postgres_url)) as store, store.reading(memory.owner) as session:
            expected = VectorTable.nearest(session.vectors, space, code, view, 20)
            with monkeypatch.context() as patch:
                if postgres.has_pgvector():
                    patch.delattr(VectorTable, "nearest")
                assert session.vectors.nearest(space, code, view, 20) == expected
            assert len(expected) == 20
