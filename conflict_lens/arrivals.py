"""Weigh "it is Y now" against an older claim whose value Y could take the place of."""

from .claim import HOLDING, Claim
from .clauses import spell
from .lexicon.attributes import (
    CASE_SENSITIVE,
    MEASURED_BY,
    ONE_ATTRIBUTES,
    SINGLING,
    SORT_NOUNS,
    VERB_ATTRIBUTES,
)
from .lexicon.grammar import BLAND_HEADS, CODE, MOSTLY, NOW, NUMBER, ONLY, WORD
from .lexicon.kinds import COEXISTING
from .lexicon.relations import ATTITUDES, CHOOSING_VERBS, MANY, ONE, VERSIONED_VERBS, WHEREABOUTS
from .lexicon.verbs import BEGIN, CHANGES
from .links import BLAND_ROOTS, SAME, SPEAKERS, roots
from .rivals import are_comparable, are_rivals, mismatch
from .values import content, is_list, is_sort, kind_of
from .verdict import Finding, update
from .words import S_FORM, Word, root_of

_MEANS = ("in", "on", "with", "using", "via", "through")
_WISHES = frozenset(("prefer", "want", "favor"))
# Kinds of place that can stand in for each other. A name of no known kind may be a host.
_HOSTS = frozenset(("", "cloud", "storage", "monitor", "forge"))
_STORES = frozenset(("database", "cache", "storage", "warehouse"))


def weigh_arrival(old: Claim, new: Claim, arrived: list[Word], link: str) -> Finding | None:
    """Return an update if the new claim says which question it answers, and the old answers it."""
    change = new.change
    if not arrived or old.negated or new.negated or new.mood != HOLDING or not new.cues & NOW:
        return None
    if change and (not change.firm or CHANGES.get(change.verb) == BEGIN):
        return None
    if change and change.ended and not roots(change.ended) & old.roots:
        return None  # it replaces some other value
    if means := _new_means(old, new, link):
        return update(f'"{spell(means)}" takes the place of "{spell(old.value_words)}".')
    if not _limits(new) <= old.roots and not _is_total(new):
        return None
    if not _limits(old) <= new.roots | _quantities(old):
        return None
    if _is_renamed(old, new) or _is_reversed(old, new, link):
        replaced = old.value_words
    else:
        replaced = (
            _by_attribute(old, new, arrived, link)
            or _by_kind(old, new, arrived, link)
            or _by_whereabouts(old, new, arrived, link)
        )
    if not replaced or roots(replaced) == roots(arrived):
        return None
    return update(f'"{spell(arrived)}" takes the place of "{spell(replaced)}".')


def _limits(claim: Claim) -> set[str]:
    """Return the roots of a claim's conditions, so that "for Q3" meets "the Q3 budget"."""
    return {root_of(term) for term in claim.conditions if term not in ("for", "of")}


def _is_renamed(old: Claim, new: Claim) -> bool:
    """Whether the old value is the former name: "Nimbus", or "the default branch" if that is."""
    if new.attribute != ("name",):
        return False
    if old.attribute == ("name",):
        return new.subject == old.value
    is_name = old.nominal and old.arity == ONE and old.attribute[-1] in CASE_SENSITIVE
    return is_name and bool(new.change) and new.subject == old.subject + old.attribute


def _is_reversed(old: Claim, new: Claim, link: str) -> bool:
    """Whether one wish or switch is turned the other way, in other words."""
    if not old.value or new.value in ((), old.value) or kind_of(new.value_words):
        return False
    if link == SAME and {old.verb, new.verb} <= _WISHES:
        return are_rivals(old.value_words, new.value_words)
    # "Feature flag dark_nav" is "the dark_nav flag".
    is_coded = any(word.tag == CODE for word in old.subject_words)
    idle = SORT_NOUNS | BLAND_HEADS if is_coded else {"server", "service"}
    is_same = set(old.subject) ^ set(new.subject) <= idle
    return is_same and old.attribute == new.attribute and old.verb == "be" and old.arity == ONE


def _new_means(old: Claim, new: Claim, link: str) -> list[Word]:
    """Return Y after "uses X for notes", from "takes notes in Y now" or "notes are in Y now"."""
    if old.verb != "use" or [preposition for preposition, _ in old.phrases] != ["for"]:
        return []
    if new.attribute == ("location",) and not new.phrases:
        job, means = new.subject_words, new.value_words
    elif link == SAME and len(new.phrases) == 1 and new.phrases[0][0] in _MEANS and not new.change:
        job, means = new.value_words, new.phrases[0][1]
    else:
        return []
    is_same_job = roots(job) == roots(old.phrases[0][1])
    return means if is_same_job and are_rivals(old.value_words, means) else []


def _is_total(new: Claim) -> bool:
    return "all" in new.conditions or "everything" in new.conditions


def _quantities(claim: Claim) -> set[str]:
    return {word.root for word in claim.words if word.tag == NUMBER}


def speaks_of(new: Claim, old: Claim) -> bool:
    """Whether the new claim names the old one's attribute, by its noun or by a verb for it."""
    if not old.attribute or not (old.nominal or old.attribute[-1] in ONE_ATTRIBUTES):
        return False
    *modifiers, noun = old.attribute
    if new.nominal or new.arity == ONE:
        # One's editor is one's primary editor, but one's work email is not one's email.
        return _unmarked(new.attribute) == _unmarked(old.attribute)
    if not all(term in SINGLING or root_of(term) in new.roots for term in modifiers):
        return False
    return root_of(noun) in new.roots or noun in VERB_ATTRIBUTES.get(new.verb, ())


def _unmarked(attribute: tuple[str, ...]) -> list[str]:
    return [term for term in attribute if term not in ("primary", "favorite")]


def _by_attribute(old: Claim, new: Claim, arrived: list[Word], link: str) -> list[Word]:
    """Return the old value if the new claim chooses a value for the same attribute."""
    chosen = new.change or new.verb in CHOOSING_VERBS or new.cues & (MOSTLY | ONLY)
    if link != SAME or old.arity != ONE or not old.value or not (chosen or new.arity == ONE):
        return []
    if new.change and not roots(new.change.theme) <= old.roots:
        return []
    if not speaks_of(new, old) or not are_comparable(old.value_words, arrived):
        return []
    return [] if mismatch(old.value_words, arrived, changed=True) else old.value_words


def _by_whereabouts(old: Claim, new: Claim, arrived: list[Word], link: str) -> list[Word]:
    """Return where a thing was, if the new claim says where it is now."""
    if link != SAME or old.person or not {old.attribute, new.attribute} <= WHEREABOUTS:
        return []
    kinds = {kind_of(old.value_words), kind_of(arrived)}
    is_kept = {old.attribute, new.attribute} <= {("store", "in"), ("location",)}
    if len(kinds) > 1 and not (kinds <= _HOSTS or (is_kept and kinds <= _STORES)):
        return []
    return old.value_words if old.arity != MANY and not is_list(old.value_words) else []


def _by_kind(old: Claim, new: Claim, arrived: list[Word], link: str) -> list[Word]:
    """Return the one value in the old claim that is of the same kind as the one that arrived."""
    kind = _kind_or_count(arrived)
    if len(arrived) == 1 and arrived[0].tag == NUMBER and new.change and len(old.value) == 2:
        product, version = old.value_words[-2:]  # "uses Node 18", "bumped Node to 20"
        if version.tag == NUMBER and roots(new.change.theme) == {product.root}:
            return [version] if old.verb in VERSIONED_VERBS and not old.conditions else []
    if not kind or old.verb in ATTITUDES or not _same_question(old, new, kind, link):
        return []
    head = arrived[-1]
    if (
        kind[0] != "#"
        and head.tag == WORD
        and not (head.kind or is_sort(head) or head.root in old.roots)
    ):
        return []  # "the Toyota dealer" is no car
    parts = [old.value_words, *(words for _, words in old.phrases)]
    alike = [words for words in parts if _kind_or_count(words) == kind]
    if len(alike) != 1:
        return []
    if kind == "#":
        units = [[w.root for w in content(run) if w.tag != NUMBER] for run in (alike[0], arrived)]
        counted = units[0] and (units[0] == units[1] or set(units[0]) <= new.roots)
        return alike[0] if counted or (old.nominal and not any(units)) else []
    if kind[0] == "#" or _is_new_version(alike[0], arrived):
        return alike[0]
    exclusive = kind not in COEXISTING or old.cues & ONLY or old.verb == "prefer"
    if kind in ("code", "os", "profession") and old.arity == ONE:
        exclusive = True
    is_switch = new.change is not None and old.arity != MANY
    is_choice = new.verb in ("use", "be") and old.attribute == (kind,)  # "their editor", an editor
    is_single = old.arity == ONE and (is_choice or not old.person)
    return alike[0] if exclusive and (is_switch or is_single) else []


def _kind_or_count(words: list[Word]) -> str:
    """Return the kind of a value, which for "3 nodes" is a count and no runtime."""
    return "#" if words and words[0].kind == "#" and words[-1].form == S_FORM else kind_of(words)


def _is_new_version(old: list[Word], new: list[Word]) -> bool:
    return old[-1].tag == NUMBER == new[-1].tag and roots(old[:-1]) == roots(new[:-1])


def _same_question(old: Claim, new: Claim, kind: str, link: str) -> bool:
    """Whether each claim names everything that the other is about."""
    ours = roots(new.change.theme) if new.change else set()
    if new.subject not in SPEAKERS:
        ours |= roots(new.subject_words)
    theirs = roots(old.subject_words)
    for claim, about in ((old, theirs), (new, ours)):
        if claim.nominal:
            about |= {root_of(term) for term in claim.attribute if term not in SINGLING}
    implied = {root_of(noun) for noun in MEASURED_BY.get(kind, ())} | {kind} | BLAND_ROOTS
    implied |= {root_of(noun) for noun in VERB_ATTRIBUTES.get(old.verb, ())}
    if not ours and kind == "#mass" and link == SAME:
        return old.attribute == ("weight",) and new.attribute == ("be",)  # "I am down to 76 kg"
    if not ours:
        # "We switched to Vite" names nothing, so the kind alone has to tell.
        return kind[0] != "#" and (link == SAME or (new.subject in SPEAKERS and not old.person))
    if kind[0] == "#" and new.change is None and not (new.nominal or new.verb == old.verb):
        return False
    if not ours & old.roots and link != SAME:
        return False
    return ours - implied <= old.roots and theirs - implied <= new.roots
