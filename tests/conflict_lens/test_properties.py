import random
import time

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from conflict_lens import compare, judge, read
from conflict_lens.lexicon.grammar import CUES, TAGS
from conflict_lens.lexicon.verbs import CHANGES
from tests.bench.conflicts import OWN_PAIRS, json_lines

CASES = json_lines(OWN_PAIRS / "pairs_everyday.jsonl")
FACTS = [text for case in CASES for text in (*case["before"], case["new"])]
GRAMMAR = [*TAGS, *CUES, *CHANGES, "moved", "replaced", "stopped", "`", "5", "Ann"]

seeded = settings(max_examples=200, derandomize=True, deadline=None, database=None)
texts = st.text() | st.lists(st.sampled_from(GRAMMAR), max_size=8).map(" ".join)


def assert_is_judged(old, new):
    old, new = read(old), read(new)
    assert new.subject == new.subject.lower()
    assert new.roles is None or all(new.roles)
    assert all(key and depth > 0 for key, depth in new.probes + new.wide_probes)
    for verdict in (compare(new, old), *judge(new, [old, old])):
        assert verdict.reason.endswith(".")


@seeded
@given(texts, texts)
def test_any_text_is_accepted(old, new):
    assert_is_judged(old, new)


def test_garbled_facts_are_accepted():
    chance = random.Random(1)

    def garble(text):
        words = text.split()
        at = chance.randrange(len(words) + 1)
        words[at : at + chance.randrange(3)] = chance.choices(GRAMMAR, k=chance.randrange(2))
        return " ".join(words)

    for fact in FACTS * 3:
        assert_is_judged(garble(fact), garble(fact))


@seeded
@given(texts | st.sampled_from(FACTS))
def test_a_fact_duplicates_itself(text):
    assert compare(read(text), read(f" {text} ")).action == "duplicate"


@pytest.mark.parametrize(
    "unit",
    ["a", "a ", "9", "9.", "(", ", and ", "of the ", "a=", "'s", "字", "字a", "e\u0301", "un-"],
)
def test_time_is_linear(unit):
    def seconds(length):
        text = unit * (length // len(unit))
        started = time.process_time()
        compare(read(text), read(text + " x"))
        return time.process_time() - started

    short, long = (min(seconds(length) for _ in range(3)) for length in (4_000, 32_000))
    assert long < 24 * short + 0.005


@pytest.mark.parametrize("seed", range(3))
def test_no_fact_is_superseded_without_a_successor(memory, seed):
    chance = random.Random(seed)
    updates = chance.sample([case for case in CASES if case["stale"]], 25)
    pool = [text for case in updates for text in (*case["before"], case["new"])]
    results = [memory.add(text) for text in chance.choices(pool, k=120)]
    successors = {old: result.id for result in results for old in result.superseded}
    current = {fact.id for fact in memory.list(limit=1000)}
    assert successors
    for result in results:
        fact_id, seen = result.id, set()
        while fact_id not in current:
            assert fact_id not in seen
            seen.add(fact_id)
            fact_id = successors[fact_id]


@pytest.mark.parametrize(
    "template",
    [
        "Build {} passed",
        "Order {} shipped to Oslo",
        "Order {} ships to Oslo",
        "User visited page {}",
        "User likes thing {}",
        "User has item {}",
        "note {}",
        "Ticket {} was closed",
        "The answer to question {} is yes",
        "service-{} listens on port 80",
        "订单{}已发货",
    ],
)
def test_lines_of_one_template_lose_nothing(memory, template):
    results = list(memory.add_many(template.format(number) for number in range(200)))
    assert {result.action for result in results} == {"add"}
    assert sum(bool(result.disputed) for result in results) <= 1


def test_an_old_fact_is_found_behind_many_about_the_same_subject(memory):
    home = memory.add("User lives in Ghent")
    tea = memory.add("User likes rooibos")
    list(memory.add_many(f"User likes thing {number}" for number in range(500)))
    assert memory.add("I moved to Turku").superseded == [home.id]
    assert memory.add("I hate rooibos").superseded == [tea.id]
