"""Seeded, realistic facts and questions in any number.

Words follow a Zipf distribution over an open vocabulary, subjects recur, and about one fact in
twelve changes or repeats an earlier one, as in a store that agents have written to for a while.
"""

import random
from collections.abc import Iterator
from itertools import accumulate

from memkit.recall.english import STOP_WORDS

_SYLLABLES = [c + v for c in "b d f g h k l m n p r s t v z br st tr".split() for v in "aeiou"]
_COMMON = """
    build deploy test cache queue server client request error retry timeout database schema
    index migration release branch review config token session user invoice payment order report
    alert dashboard worker job backup cluster region network proxy certificate log metric trace
    latency memory disk image container package dependency version script pipeline ticket
    customer team meeting budget contract roadmap design document search upload export import
    webhook email
""".split()
_PEOPLE = (
    "{person} lives in {Place}",
    "{person} works at {Name}",
    "{person}'s manager is {other}",
    "{person} likes {word} {word}",
    "{person} speaks {Name}",
    "{person} met {other} in {Place} to discuss the {word} {word}",
    "{person} asked for a {word} {word} before the next {word}",
)
_SERVICES = (
    "{service} listens on port {number}",
    "{service} is owned by {person}",
    "{service} depends on {other_service}",
    "The {word} timeout of {service} is {number} ms",
    "{service} failed during the {word} {word} because the {word} was missing",
    "Run the {word} {word} before changing the {word} of {service}",
    "The {word} {word} for {service} is documented in docs/{word}/{word}.md",
)


def _name(number: int) -> str:
    syllables = []
    number = number * 7919 % 729_000 + len(_SYLLABLES)
    while number:
        number, digit = divmod(number, len(_SYLLABLES))
        syllables.append(_SYLLABLES[digit])
    return "".join(syllables)


class _Blanks:
    """Fills a template's fields, drawing afresh for each."""

    def __init__(self, seed: int) -> None:
        self.random = random.Random(seed)
        self.entities = 10
        self._vocabulary = _COMMON + [_name(n) + "n" for n in range(30_000)]
        self._weights = list(accumulate(1 / (rank + 5) for rank in range(len(self._vocabulary))))

    def __getitem__(self, field: str) -> str:
        entity = self.random.randrange(self.entities)
        if field == "word":
            return self.random.choices(self._vocabulary, cum_weights=self._weights)[0]
        if field in ("person", "other"):
            return f"{_name(entity % 997).title()} {_name(1000 + entity // 3).title()}s"
        if field in ("service", "other_service"):
            return f"{_name(entity)}-{('api', 'worker', 'db', 'web')[entity % 4]}"
        if field == "number":
            return str(self.random.randrange(10, 9999))
        return _name(int(self.random.paretovariate(0.4)) % 5000).title() + field[0].lower()


def facts(count: int, seed: int = 1) -> Iterator[str]:
    """The first facts are the same whatever the count."""
    blanks = _Blanks(seed)
    for number in range(count):
        blanks.entities = 10 + number // 8
        yield blanks.random.choice(_PEOPLE + _SERVICES).format_map(blanks)


def user_facts(count: int, seed: int = 3) -> Iterator[str]:
    """Facts that all share one subject."""
    blanks = _Blanks(seed)
    blanks.entities = count
    for _ in range(count):
        yield blanks.random.choice(_PEOPLE).replace("{person}", "User").format_map(blanks)


def questions(texts: list[str], count: int, seed: int = 2) -> list[str]:
    """Two to five words of a stored fact, in order, as a question."""
    choice = random.Random(seed)
    asked = []
    for text in choice.choices(texts, k=count):
        words = [word for word in text.split() if word.lower() not in STOP_WORDS]
        kept = sorted(choice.sample(range(len(words)), min(len(words), choice.randint(2, 5))))
        asked.append(f"what about {' '.join(words[index] for index in kept)}?")
    return asked
