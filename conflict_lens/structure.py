"""Compare text that cannot be parsed, such as another language, by where it differs."""

from itertools import pairwise

from .lexicon.foreign import (
    CHANGE_RUNS,
    CHANGE_WORDS,
    COPULAS,
    DENIALS,
    DOUBT_RUNS,
    DOUBT_WORDS,
    FUNCTION_WORDS,
    HOME_RUNS,
    HOME_WORDS,
    MANY_RUNS,
    MANY_WORDS,
    MOVE_RUNS,
    MOVE_WORDS,
    NOW_WORDS,
    ONE_RUNS,
    ONE_WORDS,
    OWNED_WORDS,
    SPEAKER_WORDS,
)
from .lexicon.grammar import AUXILIARIES, CODE, COLON, CONTENT, NAME, NUMBER
from .tokens import is_unspaced
from .verdict import Finding, both_hold, dispute, update
from .words import Word

_LAST_LATIN, _LAST_ALPHABETIC = "\u036f", "\u2fff"


def is_foreign(text: str, words: list[Word]) -> bool:
    """Whether the text is in a language other than English."""
    folded = [word.folded for word in words]
    if text.isascii() and FUNCTION_WORDS.isdisjoint(folded):
        return False
    english = foreign = 0
    for index, word in enumerate(words):
        if word.tag in AUXILIARIES or word.term in ("the", "user") or word.tag == COLON:
            english += 2
        elif word.folded in FUNCTION_WORDS:
            foreign += 2 if index == 0 or word.tag != NAME else 0
        elif word.text[0].isalpha() and word.text[0] > _LAST_LATIN:
            foreign += 1
        elif word.verb or (word.tag not in CONTENT and word.text.isalpha() and word.text[2:]):
            english += 2
    return foreign > english


class Outline:
    """What can be seen of a sentence without understanding it."""

    def __init__(self, text: str, words: list[Word]) -> None:
        spoken = [
            word
            for word in words
            if word.tag in CONTENT or word.text.isalnum() or word.text in COPULAS
        ]
        self.changed = _has(text, [word.folded for word in spoken], CHANGE_WORDS, CHANGE_RUNS)
        self.words = [word for word in spoken if word.folded not in NOW_WORDS]
        self.terms = [word.folded for word in self.words]
        self.first = self.terms[0].partition("'")[0] if self.terms else ""
        self.is_speaker = self.first in SPEAKER_WORDS and OWNED_WORDS.isdisjoint(self.terms[1:2])
        self.names = [word.root for word in self.words[1:] if word.tag in (NAME, CODE)][:3]
        self.moved = _has(text, self.terms, MOVE_WORDS, MOVE_RUNS)
        self.resides = _has(text, self.terms, HOME_WORDS, HOME_RUNS)
        self.doubtful = _has(text, self.terms, DOUBT_WORDS, DOUBT_RUNS)
        self.denied = not DENIALS.isdisjoint(self.terms)
        self.bare = [
            term for term in self.terms if term not in DENIALS and term not in CHANGE_WORDS
        ]
        self.pairs = {"".join(pair) for pair in pairwise(self.terms) if is_unspaced(pair[0][0])}


def _has(text: str, terms: list[str], words: frozenset[str], runs: tuple[str, ...]) -> bool:
    return not words.isdisjoint(terms) or any(run in text for run in runs)


def weigh_outlines(old: Outline, new: Outline) -> Finding | None:
    """Weigh two sentences by their common start and end. The subject usually comes first."""
    if old.doubtful or new.doubtful or not old.terms or not new.terms:
        return None
    if old.denied != new.denied and old.bare == new.bare:
        return update("The new sentence is the old one with a denial added or dropped.")
    start = _common(old.terms, new.terms)
    same_opening = old.first == new.first
    if old.resides and new.moved and old.is_speaker and new.is_speaker and not new.denied:
        return update("The speaker has moved house.")
    end = _common(old.terms[start:][::-1], new.terms[start:][::-1])
    was, now = old.words[start : len(old.words) - end], new.words[start : len(new.words) - end]
    if (
        start + min(end, 1) >= 2
        and start
        and was
        and now
        and 2 * (start + end) >= min(len(old.terms), len(new.terms))
    ):
        found = _weigh_gap(old.terms[:start], old.terms[len(old.terms) - end :], was, now)
        if found.weight or not new.changed:
            return found
    shared = not set(old.names).isdisjoint(new.names) or len(old.pairs & new.pairs) > 2
    is_own_move = old.resides and new.moved and new.first in ("me", "mi")  # "Me mudé"
    if (new.changed or new.moved) and (same_opening or shared or is_own_move):
        return dispute("The new fact seems to report a change to the old one.", 1 + min(start, 2))
    if (
        start + end == min(len(old.terms), len(new.terms))
        and 0 < len(was + now) <= 2 <= start + end
    ):
        return dispute("One sentence has a word more, which may be a denial.")
    return None


def _weigh_gap(before: list[str], after: list[str], was: list[Word], now: list[Word]) -> Finding:
    """Weigh sentences that are the same `before` and `after` one gap."""
    is_number = len(was) == len(now) == 1 and was[0].tag == now[0].tag == NUMBER
    frame = "".join(before) + " " + "".join(after)
    if not is_number and _has(frame, before + after, MANY_WORDS, MANY_RUNS):
        return both_hold("Both values can hold at once.")
    # In Japanese and Korean the verb comes last; elsewhere it stands just before its value.
    verb_is_last = bool(after) and after[0][0] > _LAST_ALPHABETIC
    near = before[-4:] + (after if verb_is_last else [])
    is_single = _has("".join(near), before[-3:], ONE_WORDS, ONE_RUNS)
    is_name = all(w.tag in (NAME, CODE) or w.text[0] > _LAST_ALPHABETIC for w in was + now)
    if (is_number and (is_single or before[-1] in COPULAS)) or (
        is_single and is_name and len(was + now) <= 8 and (verb_is_last or not after)
    ):
        return update("The sentences give different values for one attribute.")
    if COPULAS.isdisjoint(before) and len(after) > len(before):
        return both_hold("The sentences seem to have different subjects.", unclear=True)
    return dispute("The sentences begin alike and then differ, so the new may replace the old.")


def _common(first: list[str], second: list[str]) -> int:
    pairs = enumerate(zip(first, second, strict=False))
    return next((at for at, (a, b) in pairs if a != b), min(len(first), len(second)))
