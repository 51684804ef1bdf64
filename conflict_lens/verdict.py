"""What a comparison of two facts concludes."""

from typing import Literal, NamedTuple

Action = Literal["add", "duplicate", "update", "dispute"]


class Verdict(NamedTuple):
    """What a new fact does to an old one, and why, in one plain sentence.

    `unclear` marks an "add" that is not worth a dispute but is worth a model's opinion.
    """

    action: Action
    reason: str
    unclear: bool = False


class Finding:
    """A verdict with the weight of its evidence, by which a write's disputes are ranked."""

    __slots__ = ("verdict", "weight")

    def __init__(self, verdict: Verdict, weight: float) -> None:
        self.verdict = verdict
        self.weight = weight


FIRM = 10.0  # the two facts answer one question; anything less is a suspicion

UNRELATED = Verdict("add", "The two facts are about different things.")


def update(reason: str) -> Finding:
    """Find that the new fact replaces the old."""
    return Finding(Verdict("update", reason), FIRM)


def dispute(reason: str, weight: float = FIRM) -> Finding:
    """Find that the new fact may replace the old."""
    return Finding(Verdict("dispute", reason), weight)


def both_hold(reason: str, *, unclear: bool = False) -> Finding:
    """Find that the old fact survives the new."""
    return Finding(Verdict("add", reason, unclear), 0.0)
