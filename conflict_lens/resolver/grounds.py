"""The grounds a model may give, and the ruling that each one leads to.

The model only picks a name. No text of its own is kept, so a reason cannot quote another pair
in the batch, and erasing a fact need not touch the reasons of its neighbours.
"""

from typing import Literal, NamedTuple


class Ruling(NamedTuple):
    """The old fact is now false (update), both hold (add), or the model cannot tell (dispute)."""

    action: Literal["update", "add", "dispute"]
    reason: str


GROUNDS: dict[str, Ruling] = {
    "replaced": Ruling("update", "The new fact gives another value where only one can hold."),
    "retracted": Ruling("update", "The new fact denies or reverses the old one."),
    "ended": Ruling("update", "The new fact reports a change that ends the old one."),
    "restated": Ruling("add", "The new fact says the same, in other words or other detail."),
    "other_subject": Ruling("add", "The facts are about different people or things."),
    "other_attribute": Ruling("add", "The facts describe different sides of one subject."),
    "other_context": Ruling("add", "The facts apply in different places, times or conditions."),
    "several_values": Ruling("add", "Several such values can hold at once."),
    "separate_events": Ruling("add", "The old fact records an event that still happened."),
    "not_current": Ruling("add", "The new fact is a plan, a guess or about the past."),
    "unclear": Ruling("dispute", "The two facts alone do not show whether the old one holds."),
}
