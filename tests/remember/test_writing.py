import time
from datetime import UTC, datetime, timedelta

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from memkit import InvalidInput, Memory
from tests.helpers import current, texts


def test_a_new_value_replaces_the_old_and_keeps_it_as_history(memory):
    old = memory.add("User works at Google")
    new = memory.add("User works at OpenAI")
    assert (old.action, new.action, new.superseded) == ("add", "update", [old.id])
    assert texts(memory.search("where does the user work?")) == ["User works at OpenAI"]
    for either in (old.id, new.id[:6]):
        assert [fact.status for fact in memory.history(either)] == ["superseded", "current"]


def test_unrelated_facts_never_retire_each_other(memory):
    facts = [
        "ledger-api uses Postgres",
        "ledger-api is owned by Noor",
        "report-job uses ledger-api",
    ]
    assert [memory.add(fact).action for fact in facts] == ["add"] * 3
    assert current(memory) == sorted(facts)


def test_only_the_contradicted_fact_goes_and_it_can_be_restored(memory):
    facts = ["Ines speaks Catalan", "Ines speaks Dutch", "Ines lives in Ghent"]
    ghent = [memory.add(fact) for fact in facts][-1]
    memory.add("Ines's sister lives in Porto")
    assert memory.add("Ines lives in Turku").superseded == [ghent.id]
    memory.restore(ghent.id)
    assert len(current(memory)) == 5
    assert memory.disputes() == []


def test_an_explicit_switch_retires_the_reworded_fact(memory):
    memory.add("The web app is built with Webpack")
    memory.add("We moved the web app from Webpack to Vite")
    assert texts(memory.search("web app build")) == ["We moved the web app from Webpack to Vite"]


def test_a_duplicate_brings_along_what_it_has(memory):
    first = memory.add("Odile prefers tabs", tags=["style"], ttl="1h", at="2026-01-01")
    again = memory.add("odile prefers TABS.", tags=["editor"], pin=True, key="indent")
    fact = memory.get(first.id)
    assert (again.action, again.id) == ("duplicate", first.id)
    assert (fact.seen, fact.tags, fact.pinned) == (2, ("style", "editor"), True)
    assert (fact.key, fact.expires_at) == ("indent", None)
    assert fact.confirmed_at > fact.at
    assert texts(memory.search("tabs", tags=["editor"])) == ["Odile prefers tabs"]
    assert memory.add("Odile prefers spaces", key="indent").superseded == [first.id]


def test_a_value_that_comes_back_is_a_third_version(memory):
    results = [memory.add(f"Queue is {name}", key="queue") for name in ("SQS", "NATS", "SQS")]
    assert [result.action for result in results] == ["add", "update", "update"]
    assert texts(memory.history(results[0].id)) == ["Queue is SQS", "Queue is NATS", "Queue is SQS"]
    assert current(memory) == ["Queue is SQS"]


def test_keys_stand_apart_and_no_guess_changes_one(memory):
    memory.add("User works at Google", key="day-job")
    memory.add("User works at Acme", key="night-job")
    result = memory.add("User works at OpenAI")
    assert (result.superseded, len(current(memory))) == ([], 3)
    assert result.disputed


def test_a_duplicate_that_brings_a_key_takes_the_slot(memory):
    memory.add("Backups go to tape")
    held = memory.add("Backups go to S3", key="backups", resolve=False)
    assert memory.add("Backups go to tape", key="backups").superseded == [held.id]
    assert current(memory) == ["Backups go to tape"]


def test_verbatim_stores_as_given_but_keys_still_hold(memory):
    for text in ("User works at Google", "User works at OpenAI", "User works at OpenAI"):
        assert memory.add(text, resolve=False).action == "add"
    memory.add("one", key="k", resolve=False)
    assert memory.add("two", key="k", resolve=False).action == "update"


def test_a_backfilled_fact_takes_its_place_in_history(memory):
    newest = memory.add("Kofi works at Brightloom", at="2026-05")
    memory.add("Kofi works at Acme", at="2020-01")
    middle = memory.add("Kofi works at Tarnworks", at="2023-02")
    memory.add("Kofi works at Initech", at="2018-01")
    memory.consolidate()
    assert (middle.superseded, middle.superseded_by) == ([], newest.id)
    assert current(memory) == ["Kofi works at Brightloom"]
    for year, employer in ((2019, "Initech"), (2021, "Acme"), (2024, "Tarnworks")):
        assert texts(memory.search("Kofi", as_of=f"{year}-06-01")) == [f"Kofi works at {employer}"]
    chain = memory.history(newest.id)
    assert [fact.superseded_by for fact in chain[:-1]] == [fact.id for fact in chain[1:]]


def test_the_latest_confirmation_outranks_a_later_start(memory):
    memory.add("Kofi works at Brightloom", at="2020-01-01")
    memory.add("Kofi works at Brightloom", at="2026-01-01")
    memory.add("Kofi works at Tarnworks", at="2023-01-01")
    assert current(memory) == ["Kofi works at Brightloom"]


@pytest.mark.parametrize("key", [None, "region"])
def test_an_expiring_fact_only_hides_a_lasting_one(memory, key):
    lasting = memory.add("The deploy region is Oslo", key=key)
    brief = memory.add("The deploy region is Lima", key=key, ttl=0.5)
    assert (brief.superseded, brief.shadowed) == ([], [lasting.id])
    time.sleep(0.55)
    assert texts(memory.search("region")) == current(memory) == ["The deploy region is Oslo"]


def test_a_hidden_fact_said_again_wins_and_so_does_a_hider_made_lasting(memory):
    memory.add("The deploy region is Oslo")
    memory.add("The deploy region is Lima", ttl="1h")
    assert current(memory) == ["The deploy region is Lima"]
    memory.add("The deploy region is Oslo")
    assert current(memory) == ["The deploy region is Oslo"]
    memory.add("The deploy region is Pune", ttl="1h")
    assert len(memory.add("The deploy region is Pune").superseded) == 1


def test_a_pin_passes_to_the_new_value(memory):
    memory.add("User works at Google", pin=True)
    assert memory.get(memory.add("User works at OpenAI").id).pinned


def test_add_many_is_lazy_and_keeps_what_came_before_a_bad_item(memory):
    results = memory.add_many(["first", {"text": "second", "tags": ["t"]}, {"txt": "x"}, "last"])
    assert current(memory) == []
    assert texts([next(results), next(results)]) == ["first", "second"]
    with pytest.raises(InvalidInput, match="Unknown field 'txt'"):
        next(results)
    assert current(memory) == ["first", "second"]


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ({"text": " "}, "empty"),
        ({"text": "x" * 16_001}, "16,000"),
        ({"text": "a\0b"}, "NUL"),
        ({"text": "a\udc80"}, "UTF-8"),
        ({"text": 5}, "must be text"),
        ({"scope": ""}, "scope is empty"),
        ({"scope": "repo"}, "git repository"),
        ({"at": "soon"}, "not a date"),
        ({"at": 17}, "not a date"),
        ({"at": "01/02/2024"}, "ambiguous"),
        ({"at": datetime.now(UTC) + timedelta(days=2)}, "future"),
        ({"ttl": "0s"}, "longer than zero"),
        ({"ttl": "7"}, "not a duration"),
        ({"tags": 3}, "list"),
        ({"pin": "no"}, "true or false"),
    ],
)
def test_bad_input_is_refused_by_its_cause(memory, fields, cause):
    with pytest.raises(InvalidInput, match=cause):
        memory.add(**{"text": "fact"} | fields)
    assert current(memory) == []


def test_users_and_tenants_see_and_change_only_their_own(db):
    with Memory(db, tenant="a") as first, Memory(db, tenant="a", user="other") as second:
        mine = first.add("User works at Google")
        before = first.search("user work")
        assert second.add("User works at OpenAI").action == "add"
        list(second.add_many(f"User works on task {n}" for n in range(20)))
        assert first.search("user work") == before
        with pytest.raises(LookupError):
            second.forget(mine.id)


SEEDED = settings(
    derandomize=True, max_examples=25, deadline=None, suppress_health_check=list(HealthCheck)
)
WRITE = {
    "text": st.builds(
        "{} {} {}".format,
        st.sampled_from(["Ana", "Bo"]),
        st.sampled_from(["lives in", "no longer lives in", "likes", "banks with"]),
        st.sampled_from(["Oslo", "Lima", "Pune"]),
    ),
    "at": st.none() | st.sampled_from(["2020-01-01", "2022-01-01", "2024-01-01"]),
    "key": st.sampled_from([None, None, "k"]),
}


@SEEDED
@given(writes=st.lists(st.fixed_dictionaries(WRITE), max_size=25))
def test_every_superseded_fact_leads_to_a_current_one(memory, writes):
    with memory.rehearsal() as scratch:
        list(scratch.add_many(writes))
        facts = {fact.id: fact for fact in scratch.list(ended=True)}
        for fact in facts.values():
            for _ in facts:
                fact = facts[fact.superseded_by or fact.id]
            assert fact.status == "current"
        assert sum(fact.key == "k" and fact.live for fact in facts.values()) <= 1
        assert sum(fact.seen for fact in facts.values()) == len(writes)


@SEEDED
@given(
    writes=st.lists(
        st.fixed_dictionaries(
            WRITE, optional={"ttl": st.sampled_from(["1h", "9d"]), "resolve": st.booleans()}
        ),
        min_size=15,
        max_size=40,
    )
)
def test_a_batch_ends_as_its_writes_would_one_by_one(memory, writes):
    def outcome(scratch, results):
        verdicts = [(one.action, list(one.related.values()), len(one.disputed)) for one in results]
        with scratch.store.reading(scratch.owner) as session:
            assert session.audit.wrong_tables() == []
        facts = scratch.list(ended=True)
        return verdicts, [(f.text, f.status, f.seen, len(scratch.history(f.id))) for f in facts]

    with memory.rehearsal() as together, memory.rehearsal() as apart:
        expected = outcome(apart, (apart.add(**write) for write in writes))
        assert outcome(together, together.add_many(writes)) == expected


def test_a_backfill_is_placed_once_even_between_or_before_the_same_value(memory):
    for _ in range(2):
        for name, year in (("SQS", 2024), ("NATS", 2022), ("SQS", 2020)):
            memory.add(f"Queue is {name}", key="queue", at=str(year))
    assert len(current(memory, ended=True)) == 3
    memory.add("Kofi works at Acme", at="2020")
    memory.add("Kofi works at Acme", at="2026")
    memory.add("Kofi works at Initech", at="2023-03-15")
    assert texts(memory.search("queue", as_of="2021")) == ["Queue is SQS"]
    assert texts(memory.search("Kofi", as_of="2023-03")) == ["Kofi works at Initech"]


def test_a_key_shows_one_value_under_any_number_of_expiring_ones(memory):
    memory.add("Mode is base", key="k")
    brief = [memory.add(f"Mode is m{n}", key="k", ttl=f"{20 - n}h") for n in range(10)]
    memory.add("Mode is final", key="k")
    assert current(memory) == ["Mode is final"]
    memory.restore(brief[0].id)
    assert current(memory) == ["Mode is m0"]


def test_duplicates_lose_no_tag_and_grow_no_fact_without_limit(memory):
    list(memory.add_many({"text": "Build is ok", "tags": [f"t{n}"]} for n in range(100)))
    memory.consolidate()
    assert [len(fact.tags) for fact in memory.list()] == [36, 64]
