import io
import json
from pathlib import Path

import pytest

from memkit import Memory, NotFound
from memkit.facts import Tombstone
from tests.helpers import current, texts, traces


@pytest.fixture
def other(tmp_path):
    with Memory(tmp_path / "other" / "facts.db") as memory:
        yield memory


@pytest.fixture
def saved(tmp_path):
    def save(memory):
        path = tmp_path / f"export{len(list(tmp_path.glob('export*')))}.jsonl"
        path.write_text(exported(memory))
        return path

    return save


def exported(memory):
    file = io.StringIO()
    memory.export(file)
    return file.getvalue()


def fill(memory):
    chain = [memory.add(f"Queue is {name}", key="queue") for name in ("SQS", "NATS", "Kafka")]
    memory.purge(chain[1].id)
    memory.feedback(
        memory.add("Zoë 喜欢\ntea", pin=True, tags=["a"], at="2020-01-01T01:00+09:00").id, "helped"
    )
    for text in ("Noor banks with Monzo", "Noor banks with Triodos", "The region is Oslo"):
        memory.add(text, scope="team", thread="t", source="me")
    memory.add("The region is Lima", scope="team", ttl="1d")
    memory.relate("Noor", "mentors", "Ana")
    memory.add("Lasting", key="k")
    memory.add("Brief", key="k", ttl="1d")
    list(memory.add_many(["Ana lives in Oslo", "Ana lives in Lima"], resolve=False))
    memory.forget(memory.add("Forgotten").id)


def test_a_store_moves_whole_and_importing_again_changes_nothing(memory, db, other, saved):
    fill(memory)
    with Memory(db, tenant="acme", user="bo") as tenant:
        tenant.add("Another tenant's fact")
    path = saved(memory)
    assert other.import_file(path)["refused"] == 0
    assert exported(other) == path.read_text()
    for store in (memory, other):
        assert store.import_file(path)["add"] == 0
        assert exported(store) == path.read_text()
    ours, theirs = (
        store.search("queue region Noor Ana", all_scopes=True) for store in (memory, other)
    )
    assert [hit[1:] for hit in ours] == [hit[1:] for hit in theirs]
    assert texts(ours) == texts(theirs)


def test_an_older_export_undoes_nothing(memory, saved):
    facts = [memory.add(text) for text in ("User works at Google", "A", "Bo banks with Monzo")]
    memory.add("Bo banks with Triodos")
    old = saved(memory)
    memory.add("User works at OpenAI")
    memory.forget(facts[1].id)
    memory.settle(facts[2].id, replace=False)
    before = exported(memory)
    memory.import_file(old)
    assert exported(memory) == before


def test_two_machines_converge_and_the_later_value_wins(memory, other, saved):
    shared = memory.add("User lives in Porto")
    other.import_file(saved(memory))
    other.add("Queue is SQS", key="queue")
    memory.add("Queue is NATS", key="queue")
    memory.add("User works at Google")
    other.add("User works at OpenAI")
    memory.add("User lives in Turku")
    other.feedback(shared.id, "helped")
    ours, theirs = saved(memory), saved(other)
    memory.import_file(theirs)
    other.import_file(ours)
    assert current(memory) == current(other)
    assert current(memory) == ["Queue is NATS", "User lives in Turku", "User works at OpenAI"]
    assert memory.get(shared.id).helped == 1


@pytest.mark.parametrize("source", ["export", "archive"])
def test_a_pruned_fact_returns_only_as_history(memory, saved, source):
    memory.add("Kofi works at Acme", at="2020-01-01")
    memory.forget(memory.add("Forgotten").id)
    old = saved(memory)
    new = memory.add("Kofi works at Initech", at="2024-01-01")
    memory.consolidate(retention=0)
    memory.import_file(old if source == "export" else memory.store.archive_path)
    assert current(memory) == ["Kofi works at Initech"]
    assert len(memory.history(new.id)) == 2
    assert texts(memory.search("Kofi", as_of="2022-01-01")) == ["Kofi works at Acme"]


def test_a_purged_fact_never_returns_and_the_purge_travels(memory, other, saved):
    memory.add("The locker code is 1111")
    doomed = memory.add("The locker code is zqxwombat7741")
    memory.add("The locker code is 2222")
    old = saved(memory)
    other.import_file(old)
    memory.purge(doomed.id)
    memory.consolidate(retention=0)
    assert memory.import_file(old)["purged"] == 1
    other.import_file(saved(memory))
    for store in (memory, other):
        assert "wombat" not in exported(store)
        with pytest.raises(NotFound, match="purged"):
            store.get(doomed.id)
    assert traces(Path(other.store.name), "wombat") == []


def test_a_dry_run_purges_nothing_from_the_archive(memory, other, saved):
    fact = memory.forget(memory.add("Archived").id)
    other.import_file(saved(memory))
    other.purge(fact.id)
    memory.consolidate(retention=0)
    before = Path(memory.store.archive_path).read_bytes()
    with memory.rehearsal() as twin:
        twin.import_file(saved(other))
    assert Path(memory.store.archive_path).read_bytes() == before


def test_duplicates_under_different_ids_merge_once(memory, other, saved):
    memory.add("Backups run nightly at 02:00")
    other.add("backups run nightly at 02:00.")
    memory.import_file(saved(other))
    assert [memory.consolidate().merged for _ in range(2)] == [1, 0]
    assert len(current(memory)) == 1


def test_bad_exported_rows_are_named_and_credentials_masked(cli, other):
    for text in ("One", "Two", "Three", "postgres://app:fakeHeron82@db.invalid", "Five"):
        other.add(text, allow_secrets=True, resolve=False)
    rows = list(map(json.loads, exported(other).splitlines()))
    rows[1]["seen"], rows[2]["id"] = "often", "x"
    done = cli("import", "-", stdin="\n".join(map(json.dumps, rows))[:-40], code=1)
    for expected in ('line 2: "seen"', 'line 3: "id"', "line 4: Masked", "line 5: Invalid JSON"):
        assert expected in done.stderr
    assert cli.texts("list") == ["postgres://app:[masked]@db.invalid", "One"]


FACTS = ["Zoë lives in Málaga", "It’s 5 €, or more"]
FILES = {
    "notes.txt": "{0}\n\n{1}\n",
    "CLAUDE.md": "---\ntags:\n- no\n---\n# T\nProse\n\n- [x] {0}\n  1. {1}\n```\n- code\n```\n",
    "rows.jsonl": '{{"Text": "{0}", "id": 1}}\n"{1}"\n',
    "array.json": '[\n{{"content": "{0}"}},\n"{1}"]',
    "commas.csv": 'id,Text\n1,{0}\n,\n2,"{1}"\n',
    "titled.csv": "Notes;\n\n FACT ;Tags\n{0};a\n;\n{1};\n",
    "pasted.md": "-\xa0{0}\n* {1}",
    "fenced.csv": '```csv\ntext,scope\n{0},Global\n"{1}",\n```\n',
    "single.csv": "text\n{0}\n{1}\n",
    "tabs.tsv": "text\tpin\n{0}\tyes\n{1}\tFALSE\n",
}


@pytest.mark.parametrize("name", FILES)
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_files_as_people_save_them(other, tmp_path, name, encoding):
    path = tmp_path / name
    path.write_text(FILES[name].format(*FACTS), encoding=encoding, newline="\r\n")
    assert other.import_file(path)["refused"] == 0
    assert current(other) == sorted(FACTS)


def test_an_ambiguous_date_is_refused_until_told(cli, tmp_path):
    path = tmp_path / "dated.csv"
    path.write_text('text,date,tags\nOne,"March 5, 2024",a;b\nTwo,01/02/2024,\n')
    done = cli("import", path, "--dry-run", code=1)
    assert "line 3" in done.stderr and "--day-first" in done.stderr
    assert cli.rows("list") == []
    cli("import", path, "--day-first")
    rows = [(row["at"][:10], row["tags"]) for row in cli.rows("list")]
    assert rows == [("2024-03-05", ["a", "b"]), ("2024-02-01", [])]


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("a.csv", b"name,city\nAna,Oslo\n", "no header"),
        ("a.csv", b"text,tags\nOne, two, three\n", "more cells"),
        ("a.csv", b'text,tags\n"Never closed,a\n', "Invalid CSV"),
        ("a.md", b"Only prose.\n", "no list items"),
        ("a.json", b'[\n{"text": "One"},\n]', "line 3"),
        ("a.txt", b"x" * 600_000, "16,000"),
        ("a.gz", b"\x1f\x8b\x08\x00cut", "cut short"),
        ("a.png", b"\x89PNG\r\n\x1a\n" + bytes(range(32)) * 9, "not text"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_file_that_cannot_be_read_names_the_cause(cli, tmp_path, name, content, cause):
    (tmp_path / name).write_bytes(content)
    assert cause in cli("import", name, code=1).stderr
    assert cli.rows("list") == []


def test_utf8_after_a_long_opening_in_ascii(other, tmp_path):
    path = tmp_path / "long.txt"
    path.write_text("Plain\n" + "\n" * 1_100_000 + "Zoë and Борис\n")
    other.import_file(path)
    assert current(other) == ["Plain", "Zoë and Борис"]


def test_machines_that_each_merge_duplicates_keep_the_same_one(memory, other, saved):
    for store in (memory, other):
        store.add("Backups run nightly")
    for _ in range(3):
        ours, theirs = saved(memory), saved(other)
        for store, path in ((memory, theirs), (other, ours)):
            store.import_file(path)
            store.consolidate(retention=0)
            assert current(store) == ["Backups run nightly"]


def test_opposite_supersessions_never_end_both_facts(memory, other, saved):
    first, second = (memory.add(text, resolve=False) for text in ("One", "Two"))
    other.import_file(saved(memory))
    memory.update(first.id, "Two")
    other.update(second.id, "One")
    memory.import_file(saved(other))
    assert current(memory)


def test_a_merge_elsewhere_does_not_undo_a_forget(memory, other, saved):
    fact = memory.add("Door code is 4411")
    other.import_file(saved(memory))
    other.add(fact.text, resolve=False)
    memory.forget(fact.id)
    other.consolidate()
    memory.import_file(saved(other))
    assert current(memory) == []


def test_a_life_lengthened_elsewhere_outlasts_pruning(memory, other, saved):
    with memory.store.writing(memory.owner) as session:
        session.tombstones.put(Tombstone("a" * 32, "global", session.now, expires_at=session.now))
    lasting = other.add("VPN is required")
    path = saved(other)
    path.write_text(path.read_text().replace(lasting.id, "a" * 32))
    memory.import_file(path)
    assert current(memory) == ["VPN is required"]


def test_a_purge_takes_along_merged_copies_that_were_pruned(memory, saved):
    kept, _ = memory.add_many(["Locker is zqxwombat"] * 2, resolve=False)
    old = saved(memory)
    memory.consolidate(retention=0, archive=False)
    memory.purge(kept.id)
    memory.import_file(old)
    assert "wombat" not in exported(memory)
