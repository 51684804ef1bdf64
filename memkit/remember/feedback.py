"""Recording that a fact helped or misled, which moves its rank."""

from memkit.errors import InvalidInput
from memkit.facts import Fact
from memkit.store.session import Session


def rate(session: Session, fact: Fact, outcome: str) -> Fact:
    if outcome == "helped":
        rated = fact._replace(helped=fact.helped + 1)
    elif outcome == "misled":
        rated = fact._replace(misled=fact.misled + 1)
    else:
        raise InvalidInput('Feedback is either "helped" or "misled".')
    # `changed_at` stays: a rating on one machine must not undo a supersession on another.
    return session.facts.update(fact, rated)
