"""Storing a fact by its three roles."""

from collections.abc import Mapping
from typing import Any

from memkit.facts import Fact, Roles
from memkit.recall.roles import Pattern, holding, same_relation, same_thing
from memkit.remember.intake import Draft, Intake
from memkit.remember.secrets import mask
from memkit.store.contract import View
from memkit.store.session import Session
from memkit.text import clean_label

_MOST_CANDIDATES = 5000


def draft_relation(folder: str | None, given: Roles, fields: Mapping[str, Any]) -> Draft:
    named = [clean_label(filler, role) for role, filler in given._asdict().items()]
    draft = Intake(folder).draft({**fields, "text": " ".join(named)})
    if draft.masked:
        named = [mask(filler)[0] for filler in named]
        # A credential that shows only across two roles must not be kept in either.
        if " ".join(named) != draft.reading.text:
            return draft
    return draft._replace(roles=Roles(*named))


def other_objects(session: Session, draft: Draft) -> list[Fact]:
    """The current facts that give the draft's subject and relation another object."""
    if draft.roles is None:
        return []
    subject, relation, value = draft.roles
    view = View(session.now.timestamp(), (draft.details.scope,))
    others = [
        fact
        for fact, roles in holding(session, view, Pattern(subject, relation), _MOST_CANDIDATES)
        if same_relation(relation, roles.relation) and not same_thing(value, roles.object)
    ]
    # Several sentences that hold together show that the relation takes several values.
    sentences = sum(fact.roles is None for fact in others)
    return [fact for fact in others if not fact.key and (fact.roles or sentences == 1)]
