"""Read a fact once, into everything that indexing and comparing it need."""

from .claim import HAPPENED, HOLDING, USER, WE, Claim
from .clauses import spell
from .compounds import join_compounds
from .keys import Probe, claim_keys, outline_keys, subject_key, topic_keys
from .lexicon.grammar import CONTENT, NAME, PRONOUN, REASON, TAGS, WORD
from .lexicon.relations import MANY
from .parsing import read_claims
from .structure import Outline, is_foreign
from .tokens import exact_values, tokenise

# A longer text is a note rather than a fact. Only its start is read, and nothing replaces it.
_MOST_WORDS = 80
_MOST_CLAIMS = 5
_LONGEST_KEY = 160
_WIDE_DEPTH = 8
# These may open words that no claim keeps, so a text with them is never a mere restatement.
_ASIDES = frozenset(("(", "that", *(word for word, tag in TAGS.items() if tag == REASON)))


class Reading:
    """A fact, taken apart.

    Attributes:
        text: The fact as given.
        fingerprint: Equal only for texts that differ trivially.
        slot: Equal for facts that answer the same question, or "".
        filed_under: The index keys to file the fact under while it is current.
        probes: Pairs of a key and how many of the newest facts under it to compare with.
    """

    __slots__ = (
        "claims",
        "exact",
        "filed_under",
        "fingerprint",
        "has_aside",
        "outline",
        "probes",
        "slot",
        "text",
        "whole",
    )

    def __init__(self, text: str) -> None:
        words = tokenise(text)
        folded = [word.folded for word in words]
        self.text = text
        self.exact = exact_values(text, words, folded)
        self.fingerprint = " ".join(folded + self.exact)
        self.whole = len(words) <= _MOST_WORDS
        words = words[:_MOST_WORDS]
        self.has_aside = not _ASIDES.isdisjoint(folded)
        self.claims: list[Claim] = []
        self.outline = Outline(text, words) if is_foreign(text, words) else None
        filed: list[str] = []
        probes: list[Probe] = []
        if self.outline:
            filed, probes = outline_keys(self.outline)
        elif words:
            claims = read_claims(join_compounds(words))
            self.claims = claims[:_MOST_CLAIMS]
            self.whole = self.whole and len(claims) <= _MOST_CLAIMS
        for claim in self.claims:
            keys, looks = claim_keys(claim)
            filed += keys
            probes += looks
        if len(text) > _LONGEST_KEY:
            filed = [key[:_LONGEST_KEY] for key in filed]
            probes = [(key[:_LONGEST_KEY], depth) for key, depth in probes]
        self.filed_under = tuple(dict.fromkeys(filed))
        self.probes = tuple(dict(reversed(probes)).items())
        self.slot = _slot(self.claims[0]) if self.claims else ""

    @property
    def subject(self) -> str:
        """Who or what the fact is about, in plain lower-case words, or ""."""
        if not self.claims:
            return ""
        claim = self.claims[0]
        words = [word.folded.lower() for word in claim.subject_words if word.tag in CONTENT]
        if claim.subject[:1] == (USER,) and words[:1] != [USER]:
            words.insert(0, USER)
        return " ".join(words)

    @property
    def roles(self) -> tuple[str, str, str] | None:
        """The subject, relation and object, if the fact is one plain statement."""
        if len(self.claims) != 1 or not self.whole:
            return None
        return _roles(self.claims[0])

    @property
    def wide_probes(self) -> tuple[Probe, ...]:
        """Further probes, for facts that only a model could connect with this one."""
        keys = [key for claim in self.claims for key in (subject_key(claim), *topic_keys(claim))]
        keys += [key for key in self.filed_under if key[0] in "mo"]
        if self.claims and self.claims[0].subject == (WE,):
            keys.append("s " + USER)
        return tuple((key[:_LONGEST_KEY], _WIDE_DEPTH) for key in dict.fromkeys(keys))

    def __repr__(self) -> str:
        return f"read({self.text!r})"


def read(text: str) -> Reading:
    """Take a fact apart. Any text is accepted, in time linear in its length."""
    return Reading(text)


def _slot(claim: Claim) -> str:
    if not claim.attribute or not claim.value:
        return ""
    if claim.arity == MANY and (not claim.subject_words or claim.attribute == ("be",)):
        return ""  # "Use X" and "It is X" ask no particular question
    slot = " ".join(claim.subject + claim.attribute) if _is_title(claim) else claim.slot
    return slot if claim.mood == HOLDING else f"{slot} ({claim.mood})"


def _is_title(claim: Claim) -> bool:
    """Whether the conditions look like the rest of a name: "Gone with the Wind"."""
    if not claim.conditions or claim.value_words[-1].tag != NAME:
        return False
    if claim.value_words[-1] not in claim.words:
        return False
    tail = claim.words[claim.words.index(claim.value_words[-1]) :]
    conditions = [word for _, words in claim.phrases for word in words]
    return all(word in tail and word.tag != WORD and not word.kind for word in conditions)


def _roles(claim: Claim) -> tuple[str, str, str] | None:
    subject, value = claim.subject_words, claim.value_words
    if not (subject and value and claim.subject) or claim.negated or claim.change or claim.modal:
        return None
    if claim.mood not in (HOLDING, HAPPENED) or claim.cues or claim.conditions:
        return None
    if subject[0].tag == PRONOUN and claim.subject != (USER,):
        return None
    taken = {id(word) for words in (subject, value) for word in words}
    taken |= {id(word) for _, words in claim.phrases for word in words}
    between = [word for word in claim.words if id(word) not in taken]
    between = between[: len(between) - len(claim.phrases)]
    if claim.nominal:
        between = [w for w in claim.words if w.tag in CONTENT and w.term in claim.attribute]
    relation = spell(between) or " ".join(claim.attribute)
    return "user" if claim.subject == (USER,) else spell(subject), relation, spell(value)
