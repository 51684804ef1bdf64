"""Compare text that cannot be parsed, such as another language, by where it differs."""

from .lexicon.foreign import (
    CHANGE_RUNS,
    CHANGE_WORDS,
    COPULAS,
    DOUBT_RUNS,
    DOUBT_WORDS,
    FUNCTION_WORDS,
)
from .lexicon.grammar import AUXILIARIES, CODE, COLON, CONTENT, NAME, NUMBER
from .tokens import is_unspaced
from .verdict import Finding, both_hold, dispute, update
from .words import Word

_LAST_LATIN = "\u036f"
_FIRST_VIETNAMESE, _LAST_VIETNAMESE = "\u1e00", "\u1eff"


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
    return foreign > english or (
        foreign > 0 and not any(w.text.isascii() for w in words[:1]) and not english
    )


class Outline:
    """What can be seen of a sentence without understanding it."""

    __slots__ = ("changed", "doubtful", "names", "opening", "terms", "words")

    def __init__(self, text: str, words: list[Word]) -> None:
        self.words = [word for word in words if word.text[0].isalnum() or word.tag == NUMBER]
        self.terms = [word.folded for word in self.words]
        self.names = [w.root for w in self.words[1:] if w.tag in (NAME, CODE)][:3]
        self.changed = _has(text, self.terms, CHANGE_WORDS, CHANGE_RUNS)
        self.doubtful = _has(text, self.terms, DOUBT_WORDS, DOUBT_RUNS)
        self.opening = " ".join(self.terms[:2])


def _has(text: str, terms: list[str], words: frozenset[str], runs: tuple[str, ...]) -> bool:
    return not words.isdisjoint(terms) or any(run in text for run in runs)


def weigh_outlines(old: Outline, new: Outline) -> Finding | None:
    """Weigh two sentences by their common start and end. The subject usually comes first."""
    if old.doubtful or new.doubtful or not old.terms or not new.terms:
        return None
    start = _common(old.terms, new.terms)
    end = _common(old.terms[start:][::-1], new.terms[start:][::-1])
    was, now = old.words[start : len(old.words) - end], new.words[start : len(new.words) - end]
    if new.changed and (start or not set(old.names).isdisjoint(new.names)):
        return dispute("The new fact seems to report a change to the old one.", 1 + min(start, 2))
    shortest = min(len(old.terms), len(new.terms))
    if start < 2 or 2 * (start + end) < shortest or not (was or now):
        return None
    lead = old.words[:start]
    linked = any(word.folded in COPULAS for word in lead)
    if len(was) == len(now) == 1 and was[0].tag == now[0].tag == NUMBER:
        if lead[-1].folded in COPULAS:
            return update(f"{was[0].text} has become {now[0].text}.")
        if not linked and end > 1 and not is_unspaced(lead[-1].text[0]):
            return both_hold("The numbers may name different things.", unclear=True)
    if not linked and end > start:
        return both_hold("The sentences seem to have different subjects.", unclear=True)
    return dispute("The sentences begin alike and then differ, so the new may replace the old.")


def _common(first: list[str], second: list[str]) -> int:
    pairs = enumerate(zip(first, second, strict=False))
    return next((at for at, (a, b) in pairs if a != b), min(len(first), len(second)))
