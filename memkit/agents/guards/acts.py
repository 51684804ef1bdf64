"""What a call would do, as far as any built-in rule cares."""

from typing import Literal, NamedTuple


class Act(NamedTuple):
    kind: Literal["branch", "undrafted", "outbound"]
    detail: str  # the branch's name, how to make the request a draft, or what goes out
    certain: bool = True  # False when it hangs on a value known only at run time
    unless_exists: bool = False  # the command creates the branch only if it is missing


def outbound(what: str, *, certain: bool = True) -> Act:
    return Act("outbound", what, certain)


MERGE = outbound("merges a pull request")
READY = outbound("marks a pull request ready")
MESSAGE = outbound("sends a message")
PUBLISH = outbound("publishes something")
FORCE_PUSH = outbound("force-pushes")
