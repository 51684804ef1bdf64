"""Index keys: where a fact is filed, and where a new fact looks for those it may replace.

A fact is filed under its question (`q`), its gist (`g`), its subject (`s`), a few words that it
mentions (`m`) and its topics (`t`). Every fact probes the first two, which few facts share. Only a
report of change probes the others.
"""

from .claim import HOLDING, USER, WE, Claim
from .clauses import terms
from .lexicon.attributes import ONE_ROLES, SINGLING
from .lexicon.grammar import BLAND_HEADS, CODE, CONTENT, GENITIVE, MOSTLY, NAME, NUMBER, VAGUE
from .lexicon.relations import HABIT, MANY, ONCE_ONLY, ONE
from .structure import Outline
from .subjects import split_owner
from .values import content, is_measure, is_version, kind_of, side_of
from .words import PAST, S_FORM, Word, root_of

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
        if holding or claim.is_pending or claim.verb == "want":
            filed.append(gist)
        probes.append((gist, _GIST_DEPTH))
    if holding or claim.is_pending:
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
    if (
        claim.conditions
        or claim.cues & MOSTLY
        or not (claim.arity == HABIT or claim.verb == "prefer")
    ):
        return "q " + claim.slot
    # Among many habits, only those with a value of the same sort compete.
    sides = [side[0] for word in claim.value_words if (side := side_of(word))]
    if "double" in claim.value:
        sides.insert(0, "single")  # its opposite, which is listed with "married"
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
    keys = [subject_key(claim)] if claim.person else []
    if not claim.person and claim.subject != (WE,):
        parts.append(claim.subject_words)
    mentioned = [key for part in parts if (key := _main_word(part))]
    if not claim.person and len(claim.subject) > 1:
        mentioned += [
            key for key, word in _word_keys(claim.subject_words) if word.term not in SINGLING
        ][:1]
    is_quantity = bool(claim.value_words) and claim.value_words[-1].tag == NUMBER
    if is_quantity and claim.arity == ONE and claim.attribute and not claim.person:
        # "The price went up" names only the attribute.
        mentioned.append("m " + root_of(claim.attribute[-1]))
    elif is_quantity and not mentioned:
        mentioned.append("m " + root_of(claim.said))
    return keys + mentioned[:_MOST_MENTIONS] + topic_keys(claim)


def _word_keys(words: list[Word]) -> list[tuple[str, Word]]:
    """Return each telling word with its key. A ticket's number is part of the ticket's key."""
    keys: list[tuple[str, Word]] = []
    for index, word in enumerate(words):
        if word.tag == NUMBER:
            if word.kind == "#version":
                keys.append(("m " + word.term, word))
            elif keys and keys[-1][1] is words[index - 1] and _is_label(words, index):
                keys[-1] = (f"{keys[-1][0]} {word.term}", keys[-1][1])
        elif word.tag in CONTENT and word.term not in VAGUE:
            keys.append(("m " + word.root, word))
    return keys


def _is_label(words: list[Word], index: int) -> bool:
    if words[index - 1].form == PAST or is_measure(words, index) or is_version(words, index):
        return False
    return not (words[index + 1 :] and words[index + 1].form == S_FORM and words[index - 1].verb)


def _main_word(words: list[Word]) -> str:
    """Return the key of a phrase's most telling word: its first name, or else its head."""
    head = ""
    for key, word in _word_keys(words):
        if word.tag in (NAME, CODE):
            return key
        if not head or word.term not in BLAND_HEADS:
            head = key
    return head


def _change_probes(claim: Claim) -> list[Probe]:
    change, subject = claim.change, claim.subject_words
    ended = _word_keys(change.ended)[:3] if change else []
    probes = [(key, _ENDED_DEPTH) for key, _ in ended]
    if change and not change.verb:
        return probes
    if any(word.kind == "#" for word in subject):  # news of ticket 77 concerns ticket 77
        return [*probes, (_main_word(subject) or subject_key(claim), _LOOSE_DEPTH)]
    if hinted := claim.hinted_attribute:
        probes.append((f"q {' '.join(claim.subject)} {hinted}", _SLOT_DEPTH))
        if claim.subject == (WE,):
            probes.append((f"q {USER} {hinted}", _SLOT_DEPTH))
    if claim.subject == (WE,):
        probes.append(("s " + USER, _LOOSE_DEPTH))
    elif claim.subject:
        probes.append((subject_key(claim), _SUBJECT_DEPTH if claim.person else _LOOSE_DEPTH))
    if not claim.person and any(word.tag == GENITIVE for word in subject):
        probes.append(("s " + " ".join(terms(split_owner(subject)[0])), _SUBJECT_DEPTH))
    own = subject[1:] if claim.person else []
    others = [(key, word) for key, word in _word_keys(claim.words) if word not in own]
    others.sort(key=lambda entry: entry[1].term == claim.said)
    loose = [key for key, _ in others[:_MOST_PROBED_WORDS]] + topic_keys(claim)
    # Any name may be the subject of an older fact, which is filed under its name alone.
    loose += ["s " + word.term for _, word in others if word.tag == NAME][:2]
    if change and change.theme and change.theme[0].tag == NAME:
        loose.append("s " + " ".join(terms(change.theme)))
    return probes + [(key, _LOOSE_DEPTH) for key in loose]


def outline_keys(outline: Outline) -> tuple[list[str], list[Probe]]:
    """Return the keys and probes of a sentence that was not parsed."""
    if not outline.terms:
        return [], []
    opening = "o " + " ".join(outline.terms[:2])
    loose = ["o " + outline.first, *("m " + name for name in outline.names)]
    if outline.resides or outline.moved:
        loose.append("o home")
    probes = [(opening, _SLOT_DEPTH)]
    if outline.changed or outline.moved:
        probes += [(key, _LOOSE_DEPTH) for key in loose]
    else:
        probes.append((loose[0], 3))  # a denial or the value may be the second word
    return [opening, *loose], probes
