import json

import pytest

from conflict_lens.resolver import Reply, Resolver, ResolverUnavailable, Usage
from conflict_lens.resolver.grounds import GROUNDS
from conflict_lens.resolver.judging import MAX_PAIR_LENGTH, TOO_LONG

PAID = Usage(1, 2, 3, 4)
PAIRS = [("I love my job", "I quit"), ("Ines speaks Dutch", "Ines speaks Catalan")]


class CannedClient:
    def __init__(self, text):
        self.text = text
        self.calls = []

    def complete(self, **call):
        self.calls.append(call)
        return Reply(self.text, PAID)


def answer(*rulings, **extra):
    entries = [{"pair": number, "ground": ground, **extra} for number, ground in rulings]
    return json.dumps({"rulings": entries})


def judge(text, pairs=PAIRS):
    return Resolver(CannedClient(text)).judge(pairs, timeout=5)


def test_rulings_follow_the_pairs_whatever_the_order_of_the_reply():
    rulings, usage = judge(answer((2, "several_values"), (1, "ended")))
    assert [ruling.action for ruling in rulings] == ["update", "add"]
    assert usage == PAID


@pytest.mark.parametrize(("ground", "action"), [("restated", "add"), ("unclear", "dispute")])
def test_restatement_and_doubt_retire_nothing(ground, action):
    assert judge(answer((1, ground)), PAIRS[:1])[0][0].action == action


def test_a_reason_holds_nothing_the_model_wrote():
    rulings, _ = judge(answer((1, "ended"), (2, "ended"), reason="Ines speaks Dutch"))
    assert rulings == [GROUNDS["ended"]] * 2


def test_fenced_json_is_accepted():
    assert judge(f"```json\n{answer((1, 'ended'))}\n```\n", PAIRS[:1])[0] == [GROUNDS["ended"]]


@pytest.mark.parametrize(
    "text",
    [
        "",
        "Both hold.",
        "null",
        "[]",
        "{}",
        pytest.param("[" * 100_000, id="deep"),
        '{"rulings": 3}',
        '{"rulings": ["ended", "ended"]}',
        '{"rulings": [{"pair": 1}, {"pair": 2}]}',
        answer(),
        answer((1, "ended")),
        answer((1, "ended"), (1, "ended")),
        answer((0, "ended"), (1, "ended")),
        answer((1, "ended"), (3, "ended")),
        answer((1, "ended"), (2, "ended"), (2, "restated")),
        answer((1, "ended"), (2, "ended"), (3, "ended")),
        answer((True, "ended"), (2, "ended")),
        answer(("1", "ended"), (2, "ended")),
        answer((1, "ended"), (2, "delete")),
        answer((1, "ended"), (2, ["ended"])),
    ],
)
def test_rubbish_is_refused_whole_and_its_cost_reported(text):
    with pytest.raises(ResolverUnavailable) as failure:
        judge(text)
    assert failure.value.usage == PAID


def test_no_pairs_cost_nothing():
    client = CannedClient("")
    assert Resolver(client).judge([], timeout=5) == ([], Usage())
    assert client.calls == []


def test_repeated_and_overlong_pairs_are_not_sent():
    client = CannedClient(answer((1, "ended")))
    pairs = [("x" * MAX_PAIR_LENGTH, "y"), PAIRS[0], PAIRS[0]]
    rulings, _ = Resolver(client).judge(pairs, timeout=5)
    assert rulings == [TOO_LONG, GROUNDS["ended"], GROUNDS["ended"]]
    assert len(json.loads(client.calls[0]["prompt"])) == 1
