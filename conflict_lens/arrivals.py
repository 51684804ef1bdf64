"""Weigh "it is Y now" against an older claim whose value Y could take the place of."""

from .claim import HOLDING, Claim
from .clauses import spell
from .lexicon.attributes import MEASURED_BY, ONE_ATTRIBUTES, SINGLING, VERB_ATTRIBUTES
from .lexicon.grammar import MOSTLY, NOW, NUMBER, ONLY
from .lexicon.kinds import COEXISTING
from .lexicon.relations import ATTITUDES, CHOOSING_VERBS, MANY, ONE, VERSIONED_VERBS, WHEREABOUTS
from .lexicon.verbs import BEGIN, CHANGES
from .links import BLAND_ROOTS, SAME, SPEAKERS, roots
from .rivals import are_comparable, mismatch
from .values import content, is_list, kind_of
from .verdict import Finding, update
from .words import Word, root_of


def weigh_arrival(old: Claim, new: Claim, arrived: list[Word], link: str) -> Finding | None:
    """Return an update if the new claim says which question it answers, and the old answers it."""
    change = new.change
    if not arrived or old.negated or new.negated or new.mood != HOLDING or not new.cues & NOW:
        return None
    if change and (not change.firm or CHANGES.get(change.verb) == BEGIN):
        return None
    if change and change.ended and not roots(change.ended) & old.roots:
        return None  # it replaces some other value
    if not {root_of(term) for term in new.conditions} <= old.roots and not _is_total(new):
        return None
    if not {root_of(term) for term in old.conditions} <= new.roots | _quantities(old):
        return None
    if new.attribute == ("name",) == old.attribute and new.subject == old.value:
        replaced = old.value_words  # "Nimbus was renamed to Stratus"
    else:
        replaced = (
            _by_attribute(old, new, arrived, link)
            or _by_kind(old, new, arrived, link)
            or _by_whereabouts(old, new, arrived, link)
        )
    if not replaced or roots(replaced) == roots(arrived):
        return None
    return update(f'"{spell(arrived)}" takes the place of "{spell(replaced)}".')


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
    if len(kinds) > 1 and not kinds <= {"", "cloud", "storage", "monitor", "forge"}:
        return []
    return old.value_words if old.arity != MANY and not is_list(old.value_words) else []


def _by_kind(old: Claim, new: Claim, arrived: list[Word], link: str) -> list[Word]:
    """Return the one value in the old claim that is of the same kind as the one that arrived."""
    kind = kind_of(arrived)
    if len(arrived) == 1 and arrived[0].tag == NUMBER and new.change and len(old.value) == 2:
        product, version = old.value_words[-2:]  # "uses Node 18", "bumped Node to 20"
        if version.tag == NUMBER and roots(new.change.theme) == {product.root}:
            return [version] if old.verb in VERSIONED_VERBS and not old.conditions else []
    if not kind or old.verb in ATTITUDES or not _same_question(old, new, kind, link):
        return []
    parts = [old.value_words, *(words for _, words in old.phrases)]
    alike = [words for words in parts if kind_of(words) == kind]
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
    return alike[0] if exclusive and (is_switch or (old.arity == ONE and not old.person)) else []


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
    if not ours:
        # "We switched to Vite" names nothing, so the kind alone has to tell.
        return kind[0] != "#" and (link == SAME or (new.subject in SPEAKERS and not old.person))
    if kind[0] == "#" and new.change is None and not (new.nominal or new.verb == old.verb):
        return False
    if not ours & old.roots and link != SAME:
        return False
    return ours - implied <= old.roots and theirs - implied <= new.roots
