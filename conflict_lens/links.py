"""Say whether two differently worded claims can be about the same thing."""

from .claim import USER, WE, Claim
from .lexicon.grammar import BLAND_HEADS, CONTENT, GENITIVE, NAME, NUMBER, VAGUE
from .words import Word, root_of

# How the subject of a new claim stands to the subject of an old one.
SAME, NAMED, OPEN = "the same", "named in the other claim", "possibly the same"

SPEAKERS = ((USER,), (WE,))
BLAND_ROOTS = frozenset(map(root_of, BLAND_HEADS))


def roots(words: list[Word]) -> set[str]:
    """Return the roots of the telling words."""
    return {word.root for word in words if word.tag in CONTENT and word.term not in VAGUE}


def phrase_roots(claim: Claim) -> set[str]:
    """Return the roots of a claim's conditions and details."""
    return {root for _, words in claim.phrases for root in roots(words)}


def link_between(old: Claim, new: Claim) -> str | None:
    """Say how the subjects are related, or None if they are plainly different."""
    if old.subject == new.subject:
        return SAME if old.subject or old.attribute == new.attribute else OPEN
    if old.subject in SPEAKERS and new.subject in SPEAKERS:
        return SAME
    if {old.subject, new.subject} == {(), (USER,)} and old.attribute == new.attribute:
        return SAME  # "my rent", "rent went up"
    labels = [{w.term for w in claim.subject_words if w.tag == NUMBER} for claim in (old, new)]
    if all(labels) and labels[0] != labels[1]:
        return None
    theirs, ours = roots(old.subject_words), roots(new.subject_words)
    if old.person and new.person and (theirs < ours or ours < theirs or old.subject == (USER,)):
        # Ann's sister is not Ann, but "Ann and Bo" includes her.
        return OPEN if "and" in new.subject or old.topics & _topics(new.subject_words) else None
    if (theirs and theirs <= new.roots) or (ours and ours <= old.roots and not ours < theirs):
        return NAMED
    if _is_owned_by_name(old) and _is_owned_by_name(new):
        return None
    if old.person and old.subject != (USER,):
        return OPEN if not new.person and old.subject[0] != USER else None
    if old.person and new.person:
        return None
    if theirs - ours and ours - theirs and old.subject[-1:] == new.subject[-1:]:
        return None  # siblings: the ingest service and the billing service
    return OPEN


def _is_owned_by_name(claim: Claim) -> bool:
    """Whether the subject is somebody, or somebody's: "Ann", "Ann's desk"."""
    words = claim.subject_words
    if not words or words[0].tag != NAME:
        return False
    return claim.person or any(word.tag == GENITIVE for word in words)


def _topics(words: list[Word]) -> set[str]:
    return {word.topic for word in words}
