import socket
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress
from copy import copy

import pytest

from memkit import InvalidInput, Memory, StoreError
from memkit.errors import MemkitError, OutcomeUnknown, SchemaTooNew, StoreBusy, StoreUnreachable
from memkit.facts import Owner
from memkit.settings import load_settings
from memkit.store import migrations, open_store
from memkit.upkeep.carrying import store_arguments
from memkit.upkeep.doctor import examine, rebuild
from tests.helpers import current, texts
from tests.postgres import run_sql

pytestmark = pytest.mark.backends("postgres")

DROP_CONNECTIONS = """SELECT pg_terminate_backend(pid, 5000) FROM pg_stat_activity
    WHERE datname = current_database() AND application_name = 'memkit'"""


@pytest.fixture
def url(memory):
    return memory.settings.db


def test_reads_create_nothing_and_other_tables_are_left_alone(memory, url):
    run_sql(url, "CREATE TABLE facts AS SELECT 'theirs' AS text")
    assert memory.search("x") == current(memory) == memory.store.owners() == []
    memory.consolidate()
    with memory.rehearsal() as twin:
        twin.add("Rehearsed")
    assert run_sql(url, "SELECT to_regnamespace('memkit')") == [(None,)]
    memory.add("First")
    with Memory(url, user="reader") as reader:
        assert current(reader) == []
    assert memory.store.owners() == [memory.owner]
    assert run_sql(url, "SELECT * FROM public.facts") == [("theirs",)]


def test_another_programs_schema_is_refused(memory, url):
    run_sql(url, "CREATE SCHEMA memkit; CREATE TABLE memkit.things ()")
    with pytest.raises(StoreError, match="not changed"):
        memory.add("First")


def test_a_newer_format_is_refused_even_by_a_running_process(memory, url):
    memory.add("First")
    run_sql(url, "UPDATE memkit.memkit_format SET version = 99")
    for use in (memory.search, memory.add):
        with pytest.raises(SchemaTooNew, match="not changed"):
            use("fact")
    assert run_sql(url, "SELECT text FROM memkit.facts") == [("First",)]


def test_a_migration_applies_whole_or_not_at_all(memory, monkeypatch):
    memory.add("First")
    known, step = migrations.MIGRATIONS, "CREATE TABLE later (x INTEGER)"
    monkeypatch.setattr(migrations, "MIGRATIONS", (*known, f"{step}; nonsense"))
    with pytest.raises(StoreError):
        current(memory)
    monkeypatch.setattr(migrations, "MIGRATIONS", (*known, step))
    assert current(memory) == ["First"]


def test_hosts_that_start_together_leave_one_current_value(url):
    def host(number):
        with Memory(url) as memory:
            for turn in range(5):
                memory.add(f"Build is {number}-{turn}", key="build")
                memory.add("Ines likes tea")

    with ThreadPoolExecutor(6) as threads:
        list(threads.map(host, range(6)))
    with Memory(url) as memory:
        by_key = {fact.key: fact for fact in memory.list()}
        assert len(current(memory)) == 2
        assert by_key[None].seen == 30
        assert memory.history(by_key["build"].id)[-1] == by_key["build"]
        assert len(memory.history(by_key["build"].id)) == 30


def test_one_store_serves_more_threads_than_it_has_connections(memory):
    def client(number):
        mine = copy(memory)
        mine.owner = Owner(f"tenant's {number % 20}", "back\\slash")
        mine.add(f"Client {number} of tenant{number % 20}", resolve=False)
        return {text.split()[-1] for text in texts(mine.search("client"))}

    with ThreadPoolExecutor(40) as threads:
        assert list(threads.map(client, range(60))) == [{f"tenant{n % 20}"} for n in range(60)]


def test_a_writer_holds_up_only_its_own_owners_writers(memory, url):
    memory.add("First")
    with closing(open_store(url)) as holder, holder.writing(Owner("new", "default")):
        with Memory(url, tenant="also new", lock_wait=2) as unrelated:
            unrelated.add("Second")
        with Memory(url, tenant="new", lock_wait=0.5) as same:
            assert current(same) == []
            with pytest.raises(StoreBusy):
                same.add("Third")


def test_a_connection_that_went_stale_is_replaced(memory, postgres):
    memory.add("First")
    postgres.restart("immediate")
    assert memory.add("Second").action == "add"
    assert current(memory) == ["First", "Second"]


def test_a_connection_lost_in_a_write_keeps_nothing(memory, url):
    fact = memory.get(memory.add("First").id)
    lost = pytest.raises(StoreUnreachable, match="nothing else was kept")
    with lost, memory.store.writing(memory.owner) as session:
        session.facts.delete(fact)
        run_sql(url, DROP_CONNECTIONS)
    assert current(memory) == ["First"]


def test_a_connection_lost_in_a_commit_says_so_and_is_not_retried(memory, url):
    memory.add("First")
    run_sql(
        url,
        """CREATE SEQUENCE commits;
        CREATE FUNCTION hang_up() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN
            PERFORM nextval('public.commits'), pg_terminate_backend(pg_backend_pid()), pg_sleep(5);
            RETURN NULL; END $$;
        CREATE CONSTRAINT TRIGGER at_commit AFTER INSERT ON memkit.facts INITIALLY DEFERRED
            FOR EACH ROW EXECUTE FUNCTION hang_up()""",
    )
    with pytest.raises(OutcomeUnknown, match="may or may not"):
        memory.add("Second")
    assert run_sql(url, "SELECT last_value FROM commits") == [(1,)]


def test_a_swallowed_error_is_not_reported_as_a_commit(memory):
    fact = memory.get(memory.add("First").id)
    failed = pytest.raises(StoreError, match="nothing was kept")
    with failed, memory.store.writing(memory.owner) as session, suppress(Exception):
        session.facts.update(fact, fact._replace(seen=None))


def test_long_names_fit_or_are_refused_whole(memory):
    def noise(first):
        return "".join(chr(first + number * 7919 % 20_000) for number in range(500))

    memory.add(noise(0x4E00) * 30, scope=noise(0x4E00), key=noise(0x4E01), tags=[noise(0x4E02)])
    with pytest.raises(InvalidInput, match="index row"):
        memory.add("Second", scope=noise(0x4E00), thread=noise(0x4F03))
    assert len(current(memory, all_scopes=True)) == 1


def test_a_silent_server_is_given_up_on():
    with socket.create_server(("127.0.0.1", 0)) as silent:
        url = f"postgresql://me@127.0.0.1:{silent.getsockname()[1]}/db"
        with Memory(url, lock_wait=0.1) as memory, pytest.raises(StoreError, match="no answer"):
            memory.search("x")


def test_a_rebuild_mends_the_postings(memory, url):
    memory.add("Ines likes tea")
    run_sql(url, "DELETE FROM memkit.postings")
    assert "indexes" in [name for name, found in examine(memory) if found.status == "problem"]
    rebuild(memory.store)
    assert texts(memory.search("tea")) == ["Ines likes tea"]


def test_a_purge_leaves_no_row_or_statistic(memory, url):
    purged = memory.add("The codeword is zanzibar", key="zanzibar", tags=["zanzibar"])
    memory.add("The codeword is zanzibar", key="zanzibar", scope="other", tags=["zanzibar"])
    memory.add("Something else")
    run_sql(url, "ANALYZE")
    memory.purge(purged.id)
    memory.purge_scope("other")
    tables = run_sql(
        url, "SELECT 'memkit.' || tablename FROM pg_tables WHERE schemaname = 'memkit'"
    )
    for (table,) in [*tables, ("pg_stats",)]:
        assert run_sql(url, f"SELECT t::text FROM {table} t WHERE t::text ILIKE '%zanzib%'") == []


@pytest.mark.parametrize(
    "location",
    [
        "postgresql://me:hunter2@{server}/db",
        "POSTGRES://me:hunter2@{server}/db",
        "postgresql://me@{server}/db?password=hunter2",
        "postgresql://me:x@hunter2@{server}/db",
        "postgresql://me:1/hunter2@{server}/db",
        "postgresql://me:x?hunter2@{server}/db",
        "postgresql://me:hunter2%zz@{server}/db",
        "postgresql://me%3Ahunter2@{server}/db",
        "postgresql://me:hunter2/db",
        "postgresql://me:hunter2@[{server}/db",
        "postgresql://{server}/db?password=x&hunter2",
        "postgresql://{server}?password=x@hunter2",
        "postgresql://{server}/db&password=hunter2",
        "postgresql:/me:hunter2@{server}/db",
        "postgresql+psycopg://me:hunter2@{server}/db",
        "me:hunter2@://{server}",
        "host=127.0.0.1 password=hunter2",
    ],
)
def test_no_error_shows_a_password(postgres, location, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    given = location.format(server=f"127.0.0.1:{postgres.port}")
    with pytest.raises(MemkitError) as raised, Memory(given) as memory:
        memory.add("First")
    with pytest.raises(InvalidInput) as refused:
        store_arguments(load_settings(db=given), "a timer")
    assert "hunter2" not in f"{raised.value} {raised.value.__cause__} {refused.value}"
    assert list(tmp_path.iterdir()) == []


def test_a_role_with_only_a_schema_works_and_its_password_stays_hidden(cli, url, scratch_home):
    run_sql(url, "CREATE ROLE app LOGIN PASSWORD 'hunter2'; CREATE SCHEMA memkit AUTHORIZATION app")
    as_app = ("--db", url.replace("postgres@", "app:hunter2@"))
    commands = (
        ["add", "Ines lives in Ghent"],
        ["add", "Ines lives in Oslo"],
        ["stats"],
        ["doctor"],
    )
    runs = [cli(*as_app, *command) for command in commands]
    shown = [done.stdout + done.stderr for done in runs]
    assert "hunter2" not in f"{shown} {list(scratch_home.rglob('*'))}"
    assert list(scratch_home.rglob("*.activity.log"))
