"""Compare facts."""

from collections.abc import Sequence

from .reading import Reading
from .verdict import Verdict


def compare(old: Reading, new: Reading) -> Verdict:
    """Say what `new` does to `old`."""
    if old.fingerprint == new.fingerprint:
        return Verdict("duplicate", "It says the same thing.")
    if old.slot and old.slot == new.slot:
        return Verdict("update", "It gives a new value.")
    return Verdict("add", "Both can be true.")


def judge(new: Reading, olds: Sequence[Reading]) -> list[Verdict]:
    """Say what `new` does to each of `olds`."""
    return [compare(old, new) for old in olds]
