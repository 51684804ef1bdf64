"""The verdict on each rival of a new fact: by its key or its text, or else by conflict_lens."""

from conflict_lens import Reading, Verdict, compare, judge
from memkit.facts import Fact
from memkit.remember.entries import reading_of
from memkit.store.rival_index import Rival

SAME_TEXT = Verdict("duplicate", "It says what a current fact already says.")
SAME_KEY = Verdict("update", "It is a new value for the same key.")
SAME_ROLES = Verdict("update", "It gives the same subject and relation another object.")
_UNRELATED = Verdict("add", "")


def verdicts_on(fact: Fact, reading: Reading, rivals: list[Rival], resolve: bool) -> list[Verdict]:
    readings = [reading_of(rival.text) for rival in rivals]
    exact = [
        _exact_verdict(fact, rival, old.fingerprint == reading.fingerprint, resolve)
        for rival, old in zip(rivals, readings, strict=True)
    ]
    if fact.key or SAME_TEXT in exact:
        return exact
    verdicts = judge(reading, readings)
    when = fact.confirmed_at.timestamp()
    for number, rival in enumerate(rivals):
        verdict = verdicts[number]
        if rival.confirmed_at > when and verdict.action != "duplicate":
            verdict = _backwards(verdict, compare(reading, readings[number]))
        if verdict.action == "duplicate" and rival.scope != fact.scope:
            verdict = _UNRELATED
        elif verdict.action == "update" and rival.key and rival.confirmed_at <= when:
            # A key's value changes by its key, never on a guess.
            verdict = Verdict("dispute", verdict.reason)
        verdicts[number] = verdict
    return verdicts


def _exact_verdict(fact: Fact, rival: Rival, same_text: bool, resolve: bool) -> Verdict:
    same_key = fact.key is not None and rival.key == fact.key
    if not same_text:
        return SAME_KEY if same_key else _UNRELATED
    may_merge = same_key or (resolve and None in (fact.key, rival.key))
    return SAME_TEXT if may_merge and rival.scope == fact.scope else _UNRELATED


def _backwards(forwards: Verdict, verdict: Verdict) -> Verdict:
    """The verdict on a backfilled fact, from the verdicts with each fact taken as the newer."""
    # Only `judge` saw the store's evidence that a relation holds several values.
    if verdict.action == "duplicate" or (verdict.action == "dispute" and forwards.action == "add"):
        return _UNRELATED
    return verdict
