"""Read a sentence into claims, one for each clause."""

from .changes import read_implied_change
from .claim import HAPPENED, HOLDING, SUPPOSED, USER, WE, Claim
from .clauses import NO_VERB, Phrase, find_verb, split_clauses, split_fronted, split_phrases, terms
from .copulas import read_copula
from .labels import is_speaker, read_labelled, split_label
from .lexicon.grammar import (
    ADVERB,
    AHEAD,
    AUXILIARIES,
    DATED,
    FORMERLY,
    GENITIVE,
    LATELY,
    MANNER,
    MOSTLY,
    NAME,
    NOT,
    NOW,
    NUMBER,
    OWNER,
    PICKING,
    PLACING,
    PREPOSITION,
    PRONOUN,
    UNSURE,
    WORD,
)
from .lexicon.relations import MANY, ONE
from .lexicon.scales import SIDES
from .lexicon.verbs import UPHEAVALS
from .predicates import read_predicate
from .subjects import set_subject
from .values import is_version
from .words import BASE, S_FORM, Word

_NESTING = frozenset(("when", "if", "that", "which", "unless", "while"))


def read_claims(words: list[Word]) -> list[Claim]:
    """Read each statement that the words make."""
    label, words = split_label(words)
    if label and not is_speaker(label[:-1], words):
        claim = Claim(label + words)
        read_labelled(claim, label[:-1], _lift_cues(claim, words) or words, label[-1].text)
        claim.cues |= NOW if label[0].term == "new" and claim.arity == ONE else 0
        _apply_cues(claim)
        _fill_slot(claim)
        return [claim]
    claims: list[Claim] = []
    for clause in split_clauses(words):
        claim = _read_clause(clause, claims[-1] if claims else None)
        if label and claim.subject[:1] in ((USER,), (WE,)):
            claim.subject = terms(label[:-1]) + claim.subject[1:]
            claim.subject_words, claim.person = label[:-1], True
        _fill_slot(claim)
        claims.append(claim)
    if len(claims) > 1 and any(claim.cues & (NOW | LATELY) for claim in claims):
        for claim in claims:  # the other clauses tell of the same change
            claim.cues |= LATELY
    return claims


def _read_clause(clause: list[Word], previous: Claim | None) -> Claim:
    claim = Claim(clause)
    fronted, rest = split_fronted(clause)
    words = _lift_cues(claim, rest)
    claim.negated = bool(claim.cues & NOT)
    if len(words) > 1 and words[0].term == "do" and claim.negated:
        del words[0]  # so that "Do not X" is read exactly as "X" is
    at = _verb_after_adverb(rest) if len(words) < len(rest) else NO_VERB
    if words and not 0 <= at < len(words):
        at = find_verb(words)
    if at == NO_VERB or not words:
        _read_fragment(claim, words or clause)
    elif at == 0 and previous:
        _continue_clause(claim, previous, words)
    else:
        read_predicate(claim, words[:at], words[at:])
    _read_count(claim)
    if fronted:
        _add_fronted(claim, fronted)
    if clause[-1].text == "?":
        claim.cues |= UNSURE
    _apply_cues(claim)
    return claim


def _read_count(claim: Claim) -> None:
    """Read "3 tests are failing" and "there are 14 open bugs" as saying how many."""
    if len(claim.subject_words) < 2 or claim.subject_words[0].kind != "#":
        return
    number, *counted = claim.subject_words
    # A larger number may be a name, and so may one before two nouns: 404 errors, 5 star reviews.
    is_count = len(number.term) < 3 and (len(counted) == 1 or claim.attribute == ("exist",))
    is_plural = counted[-1].form == S_FORM or counted[-1].folded == "people"
    if is_count and is_plural and claim.mood == HOLDING and not (claim.change or claim.modal):
        set_subject(claim, counted)
        claim.attribute, claim.arity = (*claim.attribute, *claim.value, "count"), ONE
        claim.set_value([number])


def _lift_cues(claim: Claim, words: list[Word]) -> list[Word]:
    """Move the adverbs of a clause into its cues, and return the other words."""
    kept: list[Word] = []
    for word in words:
        if word.tag != ADVERB:
            if word.term == "new" and kept and kept[-1].tag in (OWNER, GENITIVE):
                claim.cues |= LATELY
            elif word.verb and kept and _is_manner_adverb(kept):
                claim.manner = kept.pop()
            kept.append(word)
        elif word.cue & NOT and (claim.cues & NOT or any(w.term in _NESTING for w in kept[1:])):
            kept.append(Word(word.text, WORD, word.term))  # it denies only its own part
        elif word.term == "too" and word is not words[-1]:
            claim.manner = word  # "too high"
        elif word.cue & FORMERLY and kept and kept[-1].term == "or":
            kept.append(Word(word.text, WORD, word.term))  # "3.8 or earlier"
        else:
            if word.term == "ago" and kept and kept[-1].kind in ("#time", "#months"):
                kept.pop()
            claim.cues |= word.cue
    if len(kept) > 3 and kept[-1].term in ("most", "best") and kept[-2].tag in (WORD, NAME):
        kept.pop()
        claim.cues |= MOSTLY
    return kept


def _is_manner_adverb(words: list[Word]) -> bool:
    """Whether the words end as in "I legally (changed)"."""
    last = words[-1]
    if not last.term.endswith("ly") or last.common or last.tag != WORD or len(words) < 2:
        return False
    return words[-2].tag in (PRONOUN, NAME) or words[-2].tag in AUXILIARIES or len(words) == 2


def _verb_after_adverb(words: list[Word]) -> int:
    """Find the verb by the adverb between it and a name, as in "Ann now edits"."""
    for index, word in enumerate(words[:-1]):
        if word.tag != NAME:
            verb = words[index + 1]
            is_verb = word.tag == ADVERB and verb.tag == WORD and verb.form == S_FORM
            return index if index and is_verb else NO_VERB
    return NO_VERB


def _read_fragment(claim: Claim, words: list[Word]) -> None:
    """Read words without a verb. "Timeout 30s" and "dark mode on" still give a value."""
    last = words[-1]
    is_number = last.tag == NUMBER and (last.kind != "#" or is_version(words, len(words) - 1))
    is_value = is_number or last.folded in SIDES or (len(words) <= 3 and last.term in ("on", "off"))
    if len(words) > 1 and is_value and words[-2].tag != PREPOSITION:
        read_copula(claim, words[:-1], words[-1:])
        return
    (preposition, head), *claim.phrases = split_phrases(words)
    claim.subject, claim.attribute, claim.arity = (WE,), (preposition,), MANY
    claim.set_value(head)


def _continue_clause(claim: Claim, previous: Claim, words: list[Word]) -> None:
    """Read a clause that borrows the subject of the one before it."""
    claim.cues |= previous.cues & (UNSURE | FORMERLY | AHEAD)
    read_predicate(claim, [] if previous.nominal else previous.subject_words, words)
    if not claim.cues & NOW:
        claim.cues &= ~LATELY  # "..., served by the CDN" describes, and reports nothing
    if previous.mood == SUPPOSED or (previous.negated and not previous.change):
        claim.mood = SUPPOSED  # the doubt or the denial may reach this far


def _add_fronted(claim: Claim, fronted: list[Word]) -> None:
    """Whatever stands before the subject is a condition, unless it only dates a change."""
    opening = fronted[0].term
    if claim.change and opening in ("if", "when", "once", "unless"):
        claim.cues |= UNSURE
    if opening in ("after", "since") and fronted[-1].term in UPHEAVALS and claim.subject_words:
        claim.cues |= NOW if claim.arity == ONE and not claim.modal else 0
    if opening in ("after", "since", "as") and claim.cues & NOW:
        return
    for preposition, words in split_phrases(fronted):
        claim.phrases.append(("when" if preposition in MANNER else preposition, words))


def _apply_cues(claim: Claim) -> None:
    """Let the adverbs have the last word on whether the claim holds now."""
    if claim.manner:
        claim.phrases.append(("", [claim.manner]))
    cues = claim.cues
    if cues & (UNSURE | AHEAD):
        claim.mood = SUPPOSED
    elif cues & FORMERLY:
        claim.mood = HAPPENED
    elif cues & DATED and not (claim.change or cues & NOW):
        _date(claim)
    if claim.mood == SUPPOSED or cues & FORMERLY:
        claim.change = None
    elif claim.change is None and claim.mood == HOLDING and (cues or claim.phrases):
        claim.change = read_implied_change(claim)


def _date(claim: Claim) -> None:
    """A state "this week" holds for that week. Anything else with a date is an event."""
    when = [word for word in claim.words if word.cue & DATED]
    if claim.verb == "be" and claim.mood == HOLDING and when and when[0].term == "today":
        claim.phrases.append(("during", [Word(when[0].text, WORD, when[0].folded)]))
        claim.cues &= ~DATED
    else:
        claim.mood = HAPPENED


def _fill_slot(claim: Claim) -> None:
    if claim.phrases:
        found = [term for phrase in claim.phrases for term in _condition(phrase, claim)]
        claim.conditions = tuple(found if len(claim.phrases) == 1 else sorted(found))
    claim.slot = " ".join(claim.conditions + claim.subject + claim.attribute)


def _condition(phrase: Phrase, claim: Claim) -> tuple[str, ...]:
    """Return the terms of a phrase that limits when a claim holds, and none for a mere detail."""
    preposition, words = phrase
    if preposition in MANNER or preposition in ("", "instead-of", "per") or not words:
        return ()
    if preposition.startswith(PICKING):
        return (preposition.removeprefix(PICKING), *terms(words))
    last = words[-1]
    if last.tag == NUMBER and len(words) == 1 and preposition not in ("when", "if"):
        dates_a_change = claim.change and last.kind in ("#date", "#weekday") and last.form == BASE
        if dates_a_change or last.kind not in ("#", "#weekday", "#date", "#version"):
            return ()
    if claim.change and preposition == "in" and last.kind == "season":
        return ()
    follows_name = bool(claim.value_words) and claim.value_words[-1].tag == NAME
    is_plain_name = preposition == "in" and last.tag == NAME and not last.kind
    if follows_name and is_plain_name and (claim.person or claim.passive):
        return ()  # "at Acme in Berlin" and "Alice in Wonderland" go on naming the value
    if preposition in PLACING or preposition == "every":
        return terms(words)
    return (preposition, *terms(words))
