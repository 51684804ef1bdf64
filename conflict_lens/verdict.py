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
