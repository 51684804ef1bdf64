import pytest

from conflict_lens import Verdict, judge, read
from conflict_lens.nearness import reconsider

OLD, NEW = "I smoke a pack a day", "I've given up tobacco"


def actions(new, olds, similarities, **options):
    """With every old fact proposed by similarity alone."""
    verdicts = reconsider(
        read(new), [*map(read, olds)], [None] * len(olds), similarities, **options
    )
    return [verdict.action for verdict in verdicts]


def test_a_change_disputes_only_the_nearest_fact():
    olds = ["I keep bees", "I brew beer", "I bake bread"]
    assert actions("I gave up my hobby", olds, [0.4, 0.5, 0.1]) == ["add", "dispute", "add"]
    assert actions("I gave up my hobby", olds, [0.4, 0.5, 0.1], chance=0.6) == ["add"] * 3


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("I keep bees", "I sell honey"),
        ("I keep bees", "I now also keep hens"),
        ("I keep bees", "I might give up my hobby"),
        ("Ann keeps bees", "Bo gave up his hobby"),
        ("I ran a marathon in 2019", "I gave up my hobby"),
        ("Use descriptive names", "Use enums instead of constants"),
    ],
)
def test_similarity_alone_does_nothing(old, new):
    assert actions(new, [old], [0.99]) == ["add"]


def test_a_proposed_fact_is_never_replaced_or_merged():
    assert actions("Ann lives in Porto", ["Ann lives in Oslo"], [0.99]) == ["dispute"]
    assert actions("Ann lives in Porto", ["Ann lives in Porto"], [1.0]) == ["add"]


def test_what_the_words_settle_stands():
    new, olds = read("I moved to Porto"), [read("I live in Oslo"), read("I keep bees")]
    verdicts = reconsider(new, olds, judge(new, olds), [0.0, 0.99])
    assert [verdict.action for verdict in verdicts] == ["update", "add"]


def test_a_near_fact_is_worth_a_models_opinion():
    (verdict,) = reconsider(read("I sell honey"), [read("I keep bees")], [None], [0.6])
    assert verdict == Verdict("add", "The two facts are close in meaning.", unclear=True)


@pytest.mark.parametrize("together", [False, True])
def test_a_change_in_other_words_is_disputed(memory, together):
    texts = [OLD, "I own a Toyota", NEW]
    old, _, new = memory.add_many(texts) if together else map(memory.add, texts)
    assert (new.action, new.disputed, new.superseded) == ("add", [old.id], [])


@pytest.mark.parametrize(
    "options", [{"scope": "other"}, {"at": "2020-01-01"}, {"resolve": False}, {"key": "habit"}]
)
def test_it_is_not_across_scopes_backwards_verbatim_or_by_key(memory, options):
    memory.add(OLD)
    memory.add(NEW, **options)
    assert memory.disputes(all_scopes=True) == []


def test_a_fact_that_ended_in_the_same_batch_is_not_disputed(memory):
    memory.add(OLD, key="habit")
    *_, new = memory.add_many([{"text": "I chew gum", "key": "habit"}, NEW])
    assert memory.get(new.id).status == "current"
    assert [dispute.old.text for dispute in memory.disputes()].count(OLD) == 0
