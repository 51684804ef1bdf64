"""Split a sentence into clauses, and a clause into subject, verb and phrases."""

from .lexicon.grammar import (
    ADVERB,
    AND,
    ARTICLE,
    AUXILIARIES,
    BE,
    CODE,
    COLON,
    COMMA,
    CONDITION,
    CONTENT,
    GENITIVE,
    MARK,
    NAME,
    NUMBER,
    OF,
    OWNER,
    PREPOSITION,
    PRONOUN,
    REASON,
    RELATIVE,
    STOP,
    WORD,
)
from .lexicon.verbs import CHANGES, PLAIN_VERBS, UNCHANGED_PAST
from .words import BASE, ING, PAST, S_FORM, Word, analyse

# A preposition ("" for a direct object) and the words that it governs.
Phrase = tuple[str, list[Word]]

_WE_OR_I = ("we", "i")
NO_VERB = -1
_BOUNDARIES = frozenset((STOP, REASON, COMMA, AND))
_OPENS_NOUN = frozenset((ARTICLE, OWNER, PRONOUN))
_BEFORE_NOUN = frozenset((ARTICLE, OWNER, GENITIVE, PREPOSITION, OF, AND, COMMA))
_AFTER_VERB = frozenset((ARTICLE, OWNER, PREPOSITION, NAME, CODE, NUMBER))
_SUBJECT_PRONOUNS = frozenset(("i", "we", "you", "he", "she", "they", "it", "there"))
_INSTEAD_OF = analyse("instead-of")


def split_clauses(words: list[Word]) -> list[list[Word]]:
    """Split where a new statement begins. A reason ("because ...") is no statement of its own."""
    clauses: list[list[Word]] = [[]]
    in_reason = False
    for index, word in enumerate(words):
        tag, current = word.tag, clauses[-1]
        if tag in _BOUNDARIES:
            if word.text == "!" and len(clauses) == 1 and all(w.text.istitle() for w in current):
                continue  # "Yahoo! Mail"
            if tag in (STOP, REASON):
                in_reason = tag == REASON and bool(current)
                clauses.append([])
                continue
            if tag == COMMA and words[index + 1 :] and words[index + 1].term == "not":
                current.append(_INSTEAD_OF)
                continue
            if not current or _starts_clause(current, words[index + 1 : index + 9], word):
                clauses.append([])
                continue
        if word.term == "that" and current and current[-1].term == "now":
            in_reason = True
        if tag == MARK and word.text in "()" and current and _is_aside(words, index):
            in_reason = word.text == "("
        if in_reason or tag == MARK or (current and current[-1] is _INSTEAD_OF and word.cue):
            continue
        current.append(word)
    return [clause for clause in clauses if clause]


def _is_aside(words: list[Word], index: int) -> bool:
    """Whether a bracket closes, or opens a remark on the past: "(raised from 100)"."""
    if words[index].text == ")":
        return True
    opening = words[index + 1 : index + 3]
    return any(word.term in ("from", "was", "previously", "formerly") for word in opening)


def _starts_clause(before: list[Word], ahead: list[Word], joint: Word) -> bool:
    before = [word for word in before if word.tag != ADVERB]
    if joint.tag == COMMA and ahead and ahead[0].tag == AND:
        ahead = ahead[1:]
    ahead = [word for word in ahead if word.tag != ADVERB]
    if not ahead or not before:
        return False
    _, before = split_fronted(before)
    verb = find_verb(before) if before else NO_VERB
    if verb == NO_VERB:
        return False
    first = ahead[0]
    if first.tag in AUXILIARIES or (first.tag == PRONOUN and first.term in _SUBJECT_PRONOUNS):
        return True
    if first.verb and len(ahead) > 1 and ahead[1].tag not in _BOUNDARIES:
        if first.term in PLAIN_VERBS or (first.form == PAST and first.term in CHANGES):
            return first.form != ING or joint.tag == COMMA
        if ahead[1].tag in _AFTER_VERB and first.form in (before[verb].form, S_FORM, BASE):
            return first.form != S_FORM or before[verb].form != BASE
    length = next((at for at, word in enumerate(ahead) if word.tag in _BOUNDARIES), len(ahead))
    verb = find_verb(ahead[:length]) if length else NO_VERB
    return verb > 0 and (ahead[verb].tag in AUXILIARIES or ahead[verb].verb)


def split_fronted(words: list[Word]) -> tuple[list[Word], list[Word]]:
    """Split off an opening condition: "In production, the app uses Postgres"."""
    if words[0].tag not in (PREPOSITION, CONDITION):
        return [], words
    for index, word in enumerate(words):
        if word.tag == COMMA:
            return words[:index], words[index + 1 :]
    for index in range(2, len(words)):
        if words[index - 1].tag in CONTENT or words[index - 1].tag == PREPOSITION != words[0].tag:
            word = words[index]
            follows_noun = (
                word.tag == NAME
                and words[index - 2].tag == ARTICLE
                and words[index - 1].tag == WORD
            )
            if word.tag in _OPENS_NOUN or word.term in ("user", "use") or follows_noun:
                return words[:index], words[index:]
    if find_verb(words[1:] or words) > 0:
        return [], words  # a title such as "In Utero was recorded ..."
    return words, []


def find_verb(words: list[Word]) -> int:
    """Return where the main verb, or its first auxiliary, stands."""
    first = words[0]
    if first.tag in AUXILIARIES:
        return 0
    if (first.tag == PRONOUN or first.term == "user") and len(words) > 1:
        second = words[1]
        agrees = first.tag == PRONOUN or second.form in (S_FORM, PAST)
        if second.tag == WORD and agrees and not (words[2:] and words[2].tag in AUXILIARIES):
            return 1
    if len(words) > 2 and words[1].term == "the" and _may_be_unlisted_verb(words):
        return 0
    leads = first.verb and _leads(words)
    if leads and (len(words) == 1 or words[1].tag in _OPENS_NOUN):
        return 0
    likely = guess = NO_VERB
    for index in range(1, len(words)):
        word = words[index]
        tag = word.tag
        if tag in AUXILIARIES and words[index - 1].term != "to":
            return index
        if tag == WORD:
            strength = _finiteness(words, index)
            if strength == 3 and not (leads and first.term in PLAIN_VERBS):
                return index
            if strength == 2 and likely == NO_VERB:
                likely = index
            elif strength == 1 and guess == NO_VERB:
                guess = index
        elif tag == RELATIVE and first.tag == ARTICLE and likely == NO_VERB:
            return _after_relative(words, index)
        elif tag == PRONOUN and first.term == "the" and likely == NO_VERB and word.term in _WE_OR_I:
            return _after_relative(words, index - 1)  # "The editor I use is ..."
        elif _opens_subclause(words, index, in_order=leads):
            break
    if leads and (first.term in PLAIN_VERBS or likely == NO_VERB or likely > 2):
        return 0
    return likely if likely != NO_VERB else guess


def _may_be_unlisted_verb(words: list[Word]) -> bool:
    first = words[0]
    is_open = first.tag in (WORD, NAME) and first.form in (BASE, PAST)
    return is_open and not any(word.tag in AUXILIARIES for word in words)


def _opens_subclause(words: list[Word], index: int, *, in_order: bool) -> bool:
    word = words[index]
    if word.term == "to":
        return in_order and any(following.verb for following in words[index + 1 : index + 2])
    if word.tag == PREPOSITION:
        return word.term in ("before", "after", "until", "since")
    return word.tag in (CONDITION, RELATIVE, COLON, PRONOUN) and words[index - 1].tag != AND


def _leads(words: list[Word]) -> bool:
    """Whether the first word can be a verb with no subject: an order, or "Moved to Oslo"."""
    first = words[0]
    if words[1:] and words[1].kind == "#" and first.form == BASE and first.term not in PLAIN_VERBS:
        return False  # "Order 77" is an order, but not that kind
    if first.form == PAST and len(words) > 1 and first.term not in CHANGES:
        return words[1].form != S_FORM or words[1].tag != WORD
    return first.form in (BASE, PAST) or first.term in PLAIN_VERBS or _is_note_on_a_person(words)


def _is_note_on_a_person(words: list[Word]) -> bool:
    """Whether the words are like "Works at Acme", rather than "Works for small inputs"."""
    if len(words) < 3 or words[0].term not in ("work", "study"):
        return False
    if words[1].term == "as":
        return any(word.kind == "profession" for word in words[2:5])
    return words[1].term == "at" and words[2].tag == NAME


def _finiteness(words: list[Word], index: int) -> int:
    """Rate a word as the main verb: 3 certain, 2 likely, 1 possible, 0 not."""
    word, before = words[index], words[index - 1]
    after = words[index + 1] if index + 1 < len(words) else None
    if before.tag in _BEFORE_NOUN or word.form == ING:
        return 0
    if before.tag == NUMBER and index > 1 and words[index - 2].tag in _BEFORE_NOUN:
        return 0  # "to 100 requests"
    if after and (after.tag in AUXILIARIES or after.tag in (OF, GENITIVE)):
        return 0
    if not word.verb:
        inflected = word.form != BASE and not word.common
        if inflected and after and (after.tag in _AFTER_VERB or before.tag == NAME):
            return 1
        return int(word.form == S_FORM and inflected and after is None and words[0].term == "the")
    if word.form == PAST:
        return 2 if after is None or after.tag != WORD or before.tag != WORD else 1
    plural = before.form == S_FORM or before.tag == PRONOUN
    if word.form == BASE and not plural:
        return int(word.term in UNCHANGED_PAST or word.term in PLAIN_VERBS)
    if word.term in PLAIN_VERBS and word.form != PAST:
        return 3
    if after is None:
        return 1
    # In "the payment requests run nightly" the second candidate is the verb.
    if word.form == S_FORM and after.verb and after.form == BASE and words[index + 2 :]:
        if before.tag == NAME and not before.kind and after.term not in PLAIN_VERBS:
            return 2
        return 1 if words[index + 2].tag in _AFTER_VERB else 2
    return 2


def _after_relative(words: list[Word], start: int) -> int:
    """Find the main verb of "The firm that makes it is ..."."""
    copulas = [index for index in range(start + 2, len(words)) if words[index].tag == BE]
    for index in copulas:
        if words[index + 1 :] and not (words[index + 1].tag == WORD and words[index + 1].verb):
            return index
    return copulas[-1] if copulas else NO_VERB


def split_phrases(words: list[Word]) -> list[Phrase]:
    """Split at each preposition. A condition ("when ...") runs on to the end."""
    current: list[Word] = []
    phrases = [("", current)]
    for index, word in enumerate(words):
        if word.tag == CONDITION:
            phrases.append((word.term, words[index + 1 :]))
            break
        if (word.tag == PREPOSITION or (word.tag == OF and not index)) and _governs(words, index):
            current = []
            phrases.append((word.term, current))
        elif (word.tag == NUMBER or word.term == "every") and _starts_frequency(
            current, word, words[index + 1 : index + 2]
        ):
            current = [word] if word.kind else []
            phrases.append(("every", current))
        else:
            current.append(word)
    if len(phrases) == 1:
        return phrases
    return [phrase for phrase in phrases if phrase[1]] or phrases[:1]


def _governs(words: list[Word], index: int) -> bool:
    """Whether a preposition has an object, as "on" has not in "is on in winter"."""
    if index + 1 == len(words):
        return False
    is_state = index == 0 and words[0].term in ("on", "off")
    return not (is_state and words[1].tag in (PREPOSITION, CONDITION))


def _starts_frequency(before: list[Word], word: Word, after: list[Word]) -> bool:
    """Whether "daily" or "every morning" begins here, as it does not in "a daily digest"."""
    if not before or before[-1].tag not in CONTENT:
        return False
    if word.kind == "#rate":
        return not after or after[0].tag not in (WORD, NAME)
    return word.term == "every" and bool(after)


def split_classifier(words: list[Word]) -> tuple[tuple[str, ...], list[Word]]:
    """Split "the city of Oslo" into what sort of value it is and the value."""
    if len(words) > 2 and words[0].tag in (ARTICLE, WORD):
        for index, word in enumerate(words[:-1]):
            if word.tag == OF and terms(words[:index]):
                return (*terms(words[:index]), "of"), words[index + 1 :]
            if word.tag not in (ARTICLE, WORD):
                break
    return (), words


def terms(words: list[Word]) -> tuple[str, ...]:
    """Return what a run of words is compared by."""
    return tuple([word.term for word in words if word.tag not in _SILENT])


_SILENT = frozenset((ARTICLE, OWNER, GENITIVE, COMMA, OF, ADVERB))


def spell(words: list[Word]) -> str:
    """Return a run of words much as it was written."""
    return " ".join([word.text for word in words]).replace(" 's", "'s").replace(" ,", ",")
