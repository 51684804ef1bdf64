"""The relevance floor: whether a fact is about a prompt or an error, or merely shares a word.

It compares the two texts alone, so it holds at any size of store and under any ranking.
"""

import re
from collections.abc import Iterable
from math import sqrt

from memkit.facts import Hit
from memkit.recall.english import STOP_WORDS
from memkit.recall.terms import Word, analyse, terms_of

_EXCERPT = 1500
_TROUBLE = ("error", "fatal", "fail", "exception", "denied", "refused", "not found", "cannot")
# In nearly every prompt, error or rule, so sharing one says little.
_COMMONPLACE = frozenset(
    terms_of(
        analyse(
            """
            add ahead already also always another anything avoid back bad bash best better bit
            call case change check code command continue could create current directory done ensure
            err error exception exit expect explain fail failure fatal file find fine first fix
            follow found function get give go good great hello help hi include instead issue keep
            know last let like line look make many mean module much name need never new next ok
            okay one output please prefer problem project put py read really recent return right run
            say see set show something src start still sure take tell thank thing think time
            traceback try two update use user usr value want warning way well work write wrong yes
            """
        )
    )
)
_COMMONPLACE_WEIGHT = 0.2
_IDENTIFIER_WEIGHT = 3.0
_PART_SHARE = 0.5
# A long text is about several things, and a fact need only be about one of them.
_WIDEST_TOPIC = 12.0
_FLOOR = 0.3


class Topic:
    """What a text of any length is about. `command` is what was run, if the text is its error."""

    def __init__(self, text: str, command: str = "") -> None:
        chunks = dict.fromkeys(f"{_excerpt(text)} {command[:200]}".split())
        self._words: dict[Word, float] = {}
        asked: dict[str, float] = {}
        for chunk in chunks:
            weights = _weighed(chunk[:200])
            new = [weight for word, weight in weights.items() if word not in self._words]
            self._words |= weights
            if new and max(new) > _COMMONPLACE_WEIGHT:
                asked[chunk[:200]] = max(new)
        self.query = " ".join(asked)

    def relevant(self, hits: Iterable[Hit]) -> list[Hit]:
        """Those above the floor, in the order given."""
        wholes = {word.whole[0] for word in self._words}
        parts = {part for word in self._words if word.loose for part in word.parts}
        breadth = sum(self._words.values())
        return [hit for hit in hits if _overlap(hit, wholes, parts, breadth) >= _FLOOR]


def _overlap(hit: Hit, wholes: set[str], parts: set[str], breadth: float) -> float:
    """The geometric mean of the share of the fact, and of the topic, that is common to both."""
    words = _weighed(hit.text[:_EXCERPT])
    shared = 0.0
    for word, weight in words.items():
        if word.whole[0] in wholes:
            shared += weight
        elif word.whole[0] in parts:
            shared += weight * _PART_SHARE
        elif word.loose:
            shared += _PART_SHARE * len(wholes.intersection(word.parts) - _COMMONPLACE)
    if shared < 1:
        return 0.0
    # One word in common is chance, unless the topic has hardly any other.
    topic = min(breadth, _WIDEST_TOPIC) if shared >= 2 else breadth
    return shared / sqrt(topic * sum(words.values()))


def _weighed(text: str) -> dict[Word, float]:
    weights: dict[Word, float] = {}
    for chunk in text.split():
        is_code = len(chunk) > 5 and bool(re.search(r"[a-z][A-Z]|\w_\w|[A-Z]{6}|[A-Z]\d{3}", chunk))
        for word in analyse(chunk) if chunk.strip(".,:;?!()'\"`").lower() not in STOP_WORDS else ():
            term = word.whole[0]
            if term in _COMMONPLACE or term in STOP_WORDS or (len(term) < 3 and term.isdigit()):
                weights[word] = _COMMONPLACE_WEIGHT
            else:
                weights[word] = _IDENTIFIER_WEIGHT if is_code else 1.0
    return weights


def _excerpt(text: str) -> str:
    """The point of a long text is at one end, or on a line that reports trouble."""
    if len(text) <= 3 * _EXCERPT:
        return text
    middle = text[_EXCERPT:-_EXCERPT]
    lowered = middle.lower()
    places = sorted(place for word in _TROUBLE if (place := lowered.find(word)) >= 0)
    lines = (middle[max(0, place - 80) : place + 120] for place in places)
    return "\n".join((text[-_EXCERPT:], *lines, text[:_EXCERPT]))
