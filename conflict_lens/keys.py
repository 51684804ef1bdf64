"""Index keys: where a fact is filed, and where a new fact looks for those it may replace.

A fact is filed under its question (`q`), its gist (`g`), its subject (`s`), a few words that it
mentions (`m`) and its topics (`t`). Every fact probes the first two, which few facts share. Only a
report of change probes the others.
"""

from .claim import HOLDING, USER, WE, Claim
from .lexicon.attributes import ONE_ROLES, SINGLING
from .lexicon.grammar import BLAND_HEADS, CODE, CONTENT, NAME, NUMBER, VAGUE
from .lexicon.relations import HABIT, MANY, ONCE_ONLY, ONE
from .structure import Outline
from .values import content, is_measure, is_version, kind_of, side_of
from .words import Word

Probe = tuple[str, int]

_SLOT_DEPTH = 6
_GIST_DEPTH = 6
_ENDED_DEPTH = 24
_SUBJECT_DEPTH = 12
_LOOSE_DEPTH = 5
_MOST_MENTIONS = 4
_MOST_PROBED_WORDS = 6


def claim_keys(claim: Claim) -> tuple[list[str], list[Probe]]:
    """Return the keys that a claim is filed under, and the probes that it makes."""
    filed: list[str] = []
    probes: list[Probe] = []
    holding = claim.mood == HOLDING
    question = _question(claim) if holding or _happens_once(claim) else ""
    if question:
        filed.append(question)
        probes.append((question, _SLOT_DEPTH))
    if (
        claim.arity != ONE
        or claim.phrases
        or not holding
        or not ONE_ROLES.isdisjoint(claim.attribute)
    ):
        gist = _gist(claim, masked=holding)
        if holding or claim.negated or claim.verb == "want":
            filed.append(gist)
        probes.append((gist, _GIST_DEPTH))
    if holding or claim.negated:
        filed += _mentions(claim)
    if claim.signals_change:
        probes += _change_probes(claim)
    return filed, probes


def subject_key(claim: Claim) -> str:
    """Return the key shared by every fact about the claim's subject."""
    return "s " + " ".join(claim.subject)


def topic_keys(claim: Claim) -> list[str]:
    """Return keys for the claim's topics. A named person's few facts are found without them."""
    if claim.person and claim.subject != (USER,):
        return []
    return ["t " + topic for topic in sorted(claim.topics)[:3]]


def _happens_once(claim: Claim) -> bool:
    return " ".join(claim.attribute[:2]) in ONCE_ONLY


def _question(claim: Claim) -> str:
    """Return a key for the facts that a new value could displace, if there can be any."""
    if claim.arity == MANY and claim.mood == HOLDING:
        return ""
    if claim.conditions or not (claim.arity == HABIT or claim.verb == "prefer"):
        return "q " + claim.slot
    # Among many habits, only those with a value of the same sort compete.
    sides = [side[0] for word in claim.value_words if (side := side_of(word))]
    sort = kind_of(claim.value_words) or "".join(sides[:1])
    if claim.verb == "prefer" and not sort and claim.value:
        sort = claim.value[-1]
    return f"q {claim.slot}/{sort}" if sort and sort[0] != "#" else ""


def _gist(claim: Claim, *, masked: bool) -> str:
    """Return a key that survives negation, another verb, the passive and a changed quantity."""
    value = list(claim.value or claim.attribute)
    if masked and any(word.tag == NUMBER for word in claim.value_words):
        words = content(claim.value_words)
        value = [
            "#"
            if w.tag == NUMBER and (is_measure(words, at) or is_version(words, at))
            else w.term.rstrip("s")
            for at, w in enumerate(words)
        ]
    return "g " + " ".join(sorted((*claim.subject, *value)))


def _mentions(claim: Claim) -> list[str]:
    parts = [claim.value_words, *[words for _, words in claim.phrases]]
    keys = []
    if claim.person or claim.subject == (WE,):
        if claim.person:
            keys.append(subject_key(claim))
    else:
        parts.append(claim.subject_words)
        if len(claim.subject) > 1:
            parts.append([w for w in content(claim.subject_words) if w.term not in SINGLING][:1])
    mentioned = [key for part in parts if (key := _mention(part))]
    return keys + mentioned[:_MOST_MENTIONS] + topic_keys(claim)


def _mention(words: list[Word]) -> str:
    """Return the key of a phrase's most telling word: its first name, or else its head."""
    head = ""
    for word in words:
        if word.tag in (NAME, CODE):
            return "m " + word.root
        if word.tag in CONTENT and _is_telling(word):
            head = head if head and word.term in BLAND_HEADS else "m " + word.root
    return head


def _change_probes(claim: Claim) -> list[Probe]:
    ended = claim.change.ended if claim.change else []
    probes = [("m " + word.root, _ENDED_DEPTH) for word in _telling(ended)[:3]]
    if claim.change and not claim.change.verb:
        return probes
    others = [word for word in _telling(claim.words) if word not in ended]
    if claim.person:
        others = [word for word in others if word not in claim.subject_words] + _telling(
            claim.subject_words[:1]
        )
        probes.append((subject_key(claim), _SUBJECT_DEPTH))
    elif claim.subject == (WE,):
        probes.append(("s " + USER, _LOOSE_DEPTH))
    others.sort(key=lambda word: word.term == claim.said)
    probes += [("m " + word.root, _LOOSE_DEPTH) for word in others[:_MOST_PROBED_WORDS]]
    probes += [(key, _LOOSE_DEPTH) for key in topic_keys(claim)]
    names = [w.term for w in claim.words if w.tag == NAME and (w.term,) != claim.subject]
    probes += [("s " + name, _LOOSE_DEPTH) for name in names[:2]]
    if not claim.person and claim.subject not in ((WE,), ()):
        probes.append((subject_key(claim), _LOOSE_DEPTH))
    if claim.change and claim.change.theme and claim.change.theme[0].tag == NAME:
        probes.append(("s " + " ".join(w.term for w in claim.change.theme), _SUBJECT_DEPTH))
    return probes


def _telling(words: list[Word]) -> list[Word]:
    return [word for word in content(words) if _is_telling(word)]


def _is_telling(word: Word) -> bool:
    return word.term not in VAGUE and (word.tag != NUMBER or word.kind == "#version")


def outline_keys(outline: Outline) -> tuple[list[str], list[Probe]]:
    """Return the keys and probes of a sentence that was not parsed."""
    if not outline.terms:
        return [], []
    opening = "o " + " ".join(outline.terms[:2])
    loose = ["o " + outline.terms[0], *("m " + name for name in outline.names)]
    probes = [(opening, _SLOT_DEPTH)]
    if outline.changed or outline.moved:
        probes += [(key, _LOOSE_DEPTH) for key in loose]
    else:
        probes.append((loose[0], 3))  # a denial or the value may be the second word
    return [opening, *loose], probes
