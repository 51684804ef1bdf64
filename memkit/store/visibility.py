"""The one definition of which facts a view sees, as SQL conditions."""

from typing import Any

from memkit.store.contract import View
from memkit.store.rows import marks, packed_tags

Condition = tuple[str, list[Any]]


def visible(view: View) -> Condition:
    """The fact `f` holds, has the view's tags, and no fact that also holds there hides it."""
    itself, values = holds("f", view)
    hider, hider_values = holds("hider", view)
    tags, tag_values = tagged(view)
    if view.as_of is not None:
        # A fact that was restored, or said again, did not hold while a later one stood in for it.
        interlude, interlude_values = holds("i", view._replace(scopes=None))
        itself += f""" AND NOT EXISTS (SELECT 1 FROM facts i WHERE i.owner = f.owner
            AND i.superseded_by = f.id AND i.at > f.at AND {interlude})"""
        values += interlude_values
    return (
        f"""{itself} AND {tags} AND NOT EXISTS (
            SELECT 1 FROM links l CROSS JOIN facts hider
            WHERE l.owner = f.owner AND l.old_id = f.id AND l.kind = 'shadow'
              AND hider.owner = l.owner AND hider.id = l.new_id AND {hider})""",
        values + tag_values + hider_values,
    )


def holds(alias: str, view: View) -> Condition:
    """The fact is in one of the view's scopes and true at its time."""
    values: list[Any]
    if view.as_of is None:
        condition, values = f"{alias}.live = 1", [view.now]
    else:
        condition = f"""{alias}.forgotten_at IS NULL AND {alias}.at <= ?
            AND ({alias}.valid_until IS NULL OR {alias}.valid_until > ?)"""
        values = [view.as_of] * 3
    condition += f" AND ({alias}.expires_at IS NULL OR {alias}.expires_at > ?)"
    if view.scopes is not None:
        condition += f" AND {alias}.scope IN ({marks(view.scopes)})"
        values += view.scopes
    return condition, values


def tagged(view: View) -> Condition:
    # replace() is the substring test that both backends spell alike.
    condition = " AND ".join(["replace(f.tags, ?, '') <> f.tags"] * len(view.tags))
    return condition or "1 = 1", [packed_tags([tag]) for tag in view.tags]
