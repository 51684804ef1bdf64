"""Say what a new fact does to old ones.

Most commands never compare two facts and start-up time is short, so the rules load on first use.
"""

from collections.abc import Sequence

from .reading import Reading
from .verdict import Verdict


def compare(old: Reading, new: Reading) -> Verdict:
    """Say what `new` does to `old`, going by these two facts alone."""
    from .weighing import weigh

    return weigh(old, new).verdict


def judge(new: Reading, olds: Sequence[Reading]) -> list[Verdict]:
    """Say what `new` does to each of `olds` (newest first), using them as evidence too."""
    from .weighing import weigh_all

    return weigh_all(new, olds)
