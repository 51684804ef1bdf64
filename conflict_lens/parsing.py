"""Read clauses into claims: who is spoken of, in what tense, and how surely."""

from .changes import read_change, read_implied_change
from .claim import HAPPENED, HOLDING, SUPPOSED, USER, WE, Change, Claim
from .clauses import NO_VERB, Phrase, find_verb, split_clauses, split_fronted, split_phrases, terms
from .frames import opens_a_value, read_copula, read_labelled, read_verb
from .lexicon.grammar import (
    ADVERB,
    AHEAD,
    AUXILIARIES,
    BE,
    CEASED,
    COLON,
    DATED,
    DO,
    FORMERLY,
    GENITIVE,
    HAVE,
    LATELY,
    MANNER,
    MODAL,
    MOSTLY,
    NAME,
    NOT,
    NOW,
    NUMBER,
    OWNER,
    PLACING,
    PREPOSITION,
    PRONOUN,
    UNSURE,
    WORD,
)
from .lexicon.relations import MANY, MANY_ATTRIBUTES
from .lexicon.scales import SIDES
from .lexicon.verbs import CHANGES, HEDGING_BEFORE_TO, HEDGING_VERBS, RESULT_VERBS, UNCHANGED_PAST
from .words import BASE, ING, PAST, S_FORM, Word, analyse

_LONGEST_LABEL = 7
_MODALS = {"shall": "must", "could": "might", "would": "might"}


def read_claims(words: list[Word]) -> list[Claim]:
    """Read each statement that the words make."""
    label, words = _split_label(words)
    is_speech = bool(label) and _is_speaker(label) and _has_pronoun(words)
    if label and not is_speech:
        claim = Claim(label + words)
        read_labelled(claim, label[:-1], _lift_cues(claim, words), label[-1].text)
        _fill_slot(claim)
        return [claim]
    claims: list[Claim] = []
    for clause in split_clauses(words):
        claim = _read_clause(clause, claims[-1] if claims else None)
        if is_speech and claim.subject[:1] in ((USER,), (WE,)):
            claim.subject = terms(label[:-1]) + claim.subject[1:]
            claim.subject_words, claim.person = label[:-1], True
        _fill_slot(claim)
        claims.append(claim)
    return claims


def _split_label(words: list[Word]) -> tuple[list[Word], list[Word]]:
    """Split "key: value" after the colon."""
    for index, word in enumerate(words[:_LONGEST_LABEL]):
        if word.tag == COLON and 0 < index < len(words) - 1:
            if index == 1 and words[0].cue:  # "Correction: ..."
                return [], [words[0], *words[2:]]
            if index == 1 and words[0].term in ("update", "edit", "fyi", "note"):
                if len(words) > 4 and find_verb(words[2:]) > 0:
                    return [], words[2:]
            return words[: index + 1], words[index + 1 :]
        if word.tag in AUXILIARIES:
            break
    return [], words


def _is_speaker(label: list[Word]) -> bool:
    if label[0].term == USER:
        return len(label) == 2
    is_name = all(word.tag == NAME and word.text.istitle() for word in label[:-1])
    return is_name and len(label) <= 3 and label[-2].term not in MANY_ATTRIBUTES


def _has_pronoun(words: list[Word]) -> bool:
    return any(word.term in ("i", "my", "me", "we") for word in words)


def _lift_cues(claim: Claim, words: list[Word]) -> list[Word]:
    """Move the adverbs of a clause into its cues, and return the other words."""
    kept: list[Word] = []
    nested = False
    for word in words:
        if word.tag != ADVERB:
            kept.append(word)
            if word.term == "new" and len(kept) > 1 and kept[-2].tag in (OWNER, GENITIVE):
                claim.cues |= LATELY
            nested = nested or (word.term in ("when", "if", "that", "which") and len(kept) > 1)
        elif word.cue & NOT and (nested or len(words) == 1 or claim.cues & NOT):
            kept.append(Word(word.text, WORD, word.term))  # it denies only its own part
        elif word.term == "ago" and kept and kept[-1].kind == "#time":
            kept.pop()
            claim.cues |= DATED
        elif word.cue == FORMERLY and kept and kept[-1].term == "or":
            kept.append(Word(word.text, WORD, word.term))  # "3.8 or earlier"
        else:
            claim.cues |= word.cue
    if len(kept) > 3 and kept[-1].term in ("most", "best") and kept[-2].tag in (WORD, NAME):
        kept.pop()
        claim.cues |= MOSTLY
    return kept


def _read_clause(clause: list[Word], previous: Claim | None) -> Claim:
    claim = Claim(clause)
    fronted, rest = split_fronted(clause)
    words = _lift_cues(claim, rest)
    claim.negated = bool(claim.cues & NOT)
    at = NO_VERB
    if words:
        at = _verb_after_adverb(rest) if len(words) < len(rest) else NO_VERB
        at = find_verb(words) if not 0 <= at < len(words) else at
    if at == NO_VERB:
        _read_fragment(claim, words or clause)
    elif at == 0 and previous:
        claim.cues |= previous.cues & (UNSURE | FORMERLY | AHEAD)
        _read_predicate(claim, previous.subject_words if not previous.nominal else [], words)
        if previous.mood == SUPPOSED or (previous.negated and not previous.change):
            claim.mood = SUPPOSED  # the doubt or denial may reach this far
    else:
        _read_predicate(claim, words[:at], words[at:])
    if fronted and not (claim.cues & NOW and fronted[0].term in ("after", "since", "as")):
        claim.phrases += [
            ("when" if preposition in MANNER else preposition, part)
            for preposition, part in split_phrases(fronted)
        ]
    if previous and previous.signals_change:
        claim.cues |= LATELY
    if claim.cues & (UNSURE | AHEAD) or clause[-1].text == "?" or _is_supposing(fronted, claim):
        claim.mood = SUPPOSED
    elif claim.cues & FORMERLY or (claim.cues & DATED and not (claim.change or claim.cues & NOW)):
        claim.mood = HAPPENED
    if claim.mood == SUPPOSED or claim.cues & FORMERLY:
        claim.change = None
    elif claim.change is None and claim.mood == HOLDING:
        claim.change = read_implied_change(claim)
    return claim


def _verb_after_adverb(words: list[Word]) -> int:
    """Find the verb by the adverb before it, as in "Ann now edits" and "Never log tokens"."""
    for index, word in enumerate(words[:-1]):
        if word.tag in AUXILIARIES or word.tag in (PREPOSITION, PRONOUN) or index > 4:
            break
        if word.tag == ADVERB:
            verb = words[index + 1]
            if index == 0 and word.term in ("always", "never") and verb.form == BASE:
                return 0 if verb.tag == WORD else NO_VERB
            is_named = index > 0 and words[index - 1].tag == NAME and not words[0].verb
            return index if is_named and verb.tag == WORD and verb.form == S_FORM else NO_VERB
    return NO_VERB


def _is_supposing(fronted: list[Word], claim: Claim) -> bool:
    return bool(fronted and claim.change) and fronted[0].term in ("if", "when", "once", "unless")


def _read_fragment(claim: Claim, words: list[Word]) -> None:
    """Read words without a verb. "Timeout 30s" and "dark mode on" still give a value."""
    last = words[-1]
    if len(words) > 1 and (last.folded in SIDES or (last.tag == NUMBER and last.kind != "#")):
        if words[-2].tag != PREPOSITION:
            read_copula(claim, words[:-1], words[-1:])
            return
    (_, head), *claim.phrases = split_phrases(words)
    claim.value_words, claim.value, claim.arity = head, terms(head), MANY
    claim.subject = (WE,)


def _read_predicate(claim: Claim, subject: list[Word], words: list[Word]) -> None:
    """Read the auxiliaries for tense and mood, then hand over to the frame that fits the verb."""
    at, helper, past = 0, "", False
    while words[at].tag in AUXILIARIES and at + 1 < len(words):
        word, following = words[at], words[at + 1]
        past = past or word.term in ("was", "were", "did", "had")
        if word.tag == MODAL:
            claim.modal = _MODALS.get(word.term, word.term)
        elif word.tag == HAVE and following.term == "to" and at + 2 < len(words):
            claim.modal, at = "must", at + 1
        elif not _is_helped(word, following) or (
            word.tag == BE and following.tag == WORD and opens_a_value(subject, words[at + 1 :])
        ):
            break
        helper = word.tag
        at += 1
    verb, rest = words[at], words[at + 1 :]
    if verb.tag == BE:
        claim.mood = HAPPENED if past else HOLDING
        read_copula(claim, subject, rest)
    else:
        claim.passive = helper == BE and verb.form != ING
        _read_full_verb(claim, subject, verb, rest, helper, past)
    if claim.modal == "might" or (claim.modal in ("may", "will") and claim.person):
        claim.mood = SUPPOSED
    elif claim.modal in ("may", "will", "should") and claim.change:
        claim.mood = SUPPOSED


def _is_helped(auxiliary: Word, following: Word) -> bool:
    """Whether `auxiliary` only helps the next word, rather than being the verb itself."""
    if following.tag in AUXILIARIES:
        return True
    if following.tag != WORD:
        return auxiliary.tag == DO and following.tag == NAME and following.common
    if auxiliary.tag == BE:
        return following.form in (PAST, ING) or following.term in UNCHANGED_PAST
    if auxiliary.tag == HAVE:
        return following.verb and (following.form == PAST or following.term in UNCHANGED_PAST)
    return following.form == BASE


def _read_full_verb(
    claim: Claim, subject: list[Word], verb: Word, rest: list[Word], helper: str, past: bool
) -> None:
    unchanged = verb.form == BASE and verb.term in UNCHANGED_PAST and verb.term in CHANGES
    simple_past = helper == "" and (verb.form == PAST or unchanged)
    done = past or simple_past or helper == HAVE or (claim.passive and _is_perfect(claim))
    follows = rest[0].term if rest else ""
    if verb.term in ("stop", "quit", "give-up", "cease", "start", "begin") and rest[1:]:
        # "Stopped using X" is "no longer uses X", and "started using X" is "now uses X".
        if rest[0].form == ING or rest[0].term == "using":
            verb, rest = _as_verb(rest[0]), rest[1:]
            begun = claim.words and any(word.term in ("start", "begin") for word in claim.words)
            if claim.negated:
                claim.mood = SUPPOSED
            claim.cues |= NOW if begun else CEASED | NOW
            claim.negated = not begun
            read_verb(claim, subject, verb, split_phrases(rest))
            return
    if verb.term == "need" and follows == "to" and rest[1:]:
        claim.modal, verb, rest = "must", rest[1], rest[2:]
    phrases = split_phrases(rest)
    if verb.term in HEDGING_VERBS or (verb.term in HEDGING_BEFORE_TO and follows == "to"):
        if subject or verb.form != BASE:
            claim.mood = SUPPOSED
    elif _read_state(claim, subject, verb, rest, helper, done=done):
        return
    elif not claim.negated and read_change(claim, subject, verb, phrases, done=done):
        return
    elif done and not (claim.passive and not past):
        claim.mood = HAPPENED
    elif done or (verb.term == "avoid" and verb.form == ING):
        claim.cues |= LATELY
    read_verb(claim, subject, verb, phrases)
    if claim.mood == HAPPENED and claim.attribute == ("employer",) and verb.term != "work":
        if not claim.passive and not claim.cues & FORMERLY:  # "took a job at"
            claim.mood, claim.cues = HOLDING, claim.cues | NOW


def _read_state(
    claim: Claim, subject: list[Word], verb: Word, rest: list[Word], helper: str, *, done: bool
) -> bool:
    """Read a participle as the state that it leaves: "is enabled", "we disabled it"."""
    if verb.term in RESULT_VERBS and done and not claim.negated:
        (preposition, thing), *phrases = split_phrases(rest)
        is_ours = not subject or subject[-1].term in ("i", "we", USER)
        if thing and is_ours and not preposition:
            subject, rest = thing, rest[len(thing) :]
        elif thing and not preposition or any(word.term == "by" for word in rest):
            return False
        read_copula(claim, subject, [analyse(verb.term.rstrip("e") + "ed"), *rest])
        claim.cues |= NOW
        if verb.term in CHANGES:
            claim.change = Change(verb.term, [], subject, [], firm=False)
        return True
    if verb.folded not in SIDES or not subject or (helper != BE and verb.form != PAST):
        return False
    if rest and (rest[0].tag != PREPOSITION or rest[0].term in ("to", "by", "with")):
        return False
    if done and (helper or verb.term not in ("require", "need", "allow", "support")):
        return False
    if rest and verb.term in ("run", "work", "publish", "show", "pay", "live"):
        return False
    read_copula(claim, subject, [verb, *rest])
    return True


def _is_perfect(claim: Claim) -> bool:
    return any(word.term == "been" for word in claim.words)


def _as_verb(word: Word) -> Word:
    return word if word.tag == WORD else Word(word.text, WORD, "use")


def _fill_slot(claim: Claim) -> None:
    if claim.phrases:
        after_name = bool(claim.value_words) and claim.value_words[-1].tag == NAME
        claim.conditions = tuple(
            sorted([term for phrase in claim.phrases for term in _condition(phrase, after_name)])
        )
    claim.slot = " ".join(claim.conditions + claim.subject + claim.attribute)


def _condition(phrase: Phrase, after_name: bool) -> tuple[str, ...]:
    """Return the terms of a phrase that limits when a claim holds, and none for a mere detail."""
    preposition, words = phrase
    if preposition in MANNER or preposition in ("", "instead-of") or not words:
        return ()
    last = words[-1]
    if last.tag == NUMBER and last.kind not in ("#", "#weekday", "#date", "#version"):
        if len(terms(words)) == 1 and preposition not in ("when", "if"):
            return ()
    if preposition == "per":
        return ()
    if after_name and preposition == "in" and last.tag == NAME and not last.kind:
        return ()  # "at Acme in Berlin" and "Alice in Wonderland" go on naming the value
    if preposition in PLACING or preposition == "every":
        return terms(words)
    return (preposition, *terms(words))
