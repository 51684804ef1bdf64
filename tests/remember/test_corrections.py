import pytest

from memkit import InvalidInput, NotFound
from memkit.errors import NotCurrent
from tests.helpers import current, texts


def test_update_keeps_the_details_and_the_old_text(memory):
    old = memory.add("Lunch is at noon", scope="team", tags=["food"], key="lunch", source="me")
    new = memory.get(memory.update(old.id, "Lunch is at 12:30").id)
    assert (new.scope, new.tags, new.key, new.source) == ("team", ("food",), "lunch", "me")
    assert texts(memory.history(new.id)) == ["Lunch is at noon", "Lunch is at 12:30"]
    with pytest.raises(NotCurrent, match=new.id[:8]):
        memory.update(old.id, "Lunch is cancelled")


def test_update_can_fix_only_the_case(memory):
    result = memory.update(memory.add("user works at openai").id, "User works at OpenAI")
    assert (result.action, current(memory)) == ("update", ["User works at OpenAI"])


def test_forgetting_is_reversible_and_revives_nothing(memory):
    memory.add("User works at Google")
    new = memory.add("User works at OpenAI")
    memory.forget(new.id)
    assert memory.search("user") == current(memory) == []
    assert len(current(memory, ended=True)) == 2
    memory.restore(new.id)
    assert texts(memory.search("user")) == ["User works at OpenAI"]


def test_restoring_a_keyed_fact_takes_the_key_back(memory):
    old = memory.add("Queue is SQS", key="queue")
    memory.add("Queue is NATS", key="queue")
    memory.restore(old.id)
    assert current(memory) == ["Queue is SQS"]


def test_a_fact_restored_after_a_contradiction_is_disputed(memory):
    old = memory.add("User works at Google")
    memory.forget(old.id)
    new = memory.add("User works at OpenAI")
    memory.restore(old.id)
    assert memory.disputed_by(old.id) == [new.id]


def test_forgetting_a_scope_leaves_its_lookalikes(memory):
    for scope in ("team_a", "team-a", "team_a2"):
        memory.add(f"Fact of {scope}", scope=scope)
    assert len(memory.forget_scope("team_a")) == 1
    assert current(memory, all_scopes=True) == ["Fact of team-a", "Fact of team_a2"]
    with pytest.raises(InvalidInput):
        memory.forget_scope("")


@pytest.mark.parametrize("given", ["", "%", "zz", "f" * 33])
def test_what_is_not_an_id_finds_nothing(memory, given):
    memory.add("A fact")
    with pytest.raises(NotFound):
        memory.get(given)


def test_an_ambiguous_prefix_is_refused(memory):
    firsts = [result.id[0] for result in memory.add_many(map(str, range(17)), resolve=False)]
    with pytest.raises(InvalidInput, match="Several ids"):
        memory.forget(max(firsts, key=firsts.count))


@pytest.fixture
def disputed(memory):
    return memory.add("Noor banks with Monzo"), memory.add("Noor banks with Triodos")


def test_a_dispute_keeps_both_newest_first_and_marks_the_older(memory, disputed):
    old, new = disputed
    assert (new.action, new.disputed) == ("add", [old.id])
    hits = memory.search("who does Noor bank with?")
    assert [(hit.id, hit.disputed_by) for hit in hits] == [(new.id, []), (old.id, [new.id])]


def test_settling_for_the_new_fact_supersedes_the_old(memory, disputed):
    memory.settle(disputed[0].id, replace=True)
    assert (current(memory), memory.disputes()) == (["Noor banks with Triodos"], [])


def test_a_settled_pair_is_not_raised_again(memory, disputed):
    memory.settle(disputed[1].id, replace=False)
    for result in disputed:
        memory.add(result.text)
    memory.consolidate()
    assert (len(current(memory)), memory.disputes()) == (2, [])
    with pytest.raises(NotFound):
        memory.settle(disputed[0].id, replace=True)


def test_saying_the_older_fact_again_turns_the_dispute_around(memory, disputed):
    old, new = disputed
    memory.add(old.text)
    assert (memory.disputed_by(old.id), memory.disputed_by(new.id)) == ([], [old.id])


def test_a_corrected_fact_still_hides_what_it_hid(memory):
    memory.add("User lives in Porto")
    memory.update(memory.add("User lives in Lima", ttl="1h").id, "Away for a bit")
    assert current(memory) == ["Away for a bit"]
