"""What can be told from two values alone: whether they compete, overlap or are the same."""

from .clauses import spell
from .lexicon.attributes import ROLES
from .lexicon.grammar import ARTICLE, CODE, COMMA, GENITIVE, NAME, NUMBER, OWNER, WORD
from .lexicon.kinds import COEXISTING
from .lexicon.relations import MANNER_NOUNS
from .values import content, kind_of, side_of
from .words import Word


def mismatch(old: list[Word], new: list[Word], *, changed: bool, named: bool = True) -> str:
    """Return why two values of a single-valued attribute might both be right, if they might."""
    before, after = kind_of(old), kind_of(new)
    if _is_region(old) != _is_region(new):
        return "One place may lie within the other"
    if changed:
        return ""
    if not named and (before == "language") != (after == "language"):
        return "Only one of the values is a language"
    has_own_kinds = not named or {before, after} & {"dwelling", "body"}
    if has_own_kinds and before and after and before != after and "#" not in before + after:
        return "The values are of different kinds"
    if (
        _is_indefinite(old) != _is_indefinite(new)
        or _may_describe(old, new)
        or _may_describe(new, old)
    ):
        return "One value may describe the other"
    return ""


def differ_in_form(old: list[Word], new: list[Word]) -> bool:
    """Whether only one of two values is a name, is of a known kind, or has an article."""
    is_name = [any(word.tag in (NAME, CODE) for word in run) for run in (old, new)]
    if is_name[0] != is_name[1]:
        return True
    kinds = {kind_of(old), kind_of(new)}
    if not is_name[0] and old[0].tag == ARTICLE and len(new) == 1:
        return True  # "in the drawer", "in use"
    if not is_name[0] and not kinds - {""}:
        return old[-1].term != new[-1].term and old[0].tag != ARTICLE and not are_rivals(old, new)
    return len(kinds) > 1 and not kinds.isdisjoint(("language", "format", "currency"))


def _may_describe(words: list[Word], name: list[Word]) -> bool:
    """Whether the words look like an adjective for the name: "relational", Postgres."""
    last = words[-1]
    is_adjective = last.tag == WORD and last.term.endswith(("al", "ic", "ary", "ant", "ile"))
    is_tie = words[0].tag == OWNER and last.term in ROLES  # "my sister" may be Ann
    return name[-1].tag == NAME and (is_tie or (is_adjective and not (last.kind or last.common)))


def _is_region(words: list[Word]) -> bool:
    return words[-1].kind == "region" and not any(word.tag == COMMA for word in words)


def _is_indefinite(words: list[Word]) -> bool:
    return words[0].term in ("a", "an") and words[-1].tag == WORD and words[-1].kind != "phone"


def only_difference(old: list[Word], new: list[Word]) -> list[tuple[int, Word, Word]] | None:
    """Return the places where two runs of words differ, if they line up word for word."""
    if len(old) != len(new):
        return None
    return [
        (index, before, after)
        for index, (before, after) in enumerate(zip(old, new, strict=True))
        if before.term != after.term
        and (before.tag != WORD or before.term.rstrip("s") != after.term.rstrip("s"))
    ]


def are_opposed(old: Word, new: Word) -> bool:
    """Whether two words lie on different sides of one scale."""
    if {old.term, new.term} == {"single", "double"}:
        return True
    before, after = side_of(old), side_of(new)
    return bool(before and after and before[0] == after[0] and before[1] != after[1])


def are_rivals(old: list[Word], new: list[Word]) -> bool:
    """Whether two values are alternatives: "dark mode" and "light mode", MySQL and Postgres."""
    before, after = content(old), content(new)
    differences = only_difference(before, after)
    if differences and len(differences) == 1 and are_opposed(*differences[0][1:]):
        return True
    kind = kind_of(old)
    if kind != kind_of(new) or kind[:1] in ("", "#") or kind in COEXISTING:
        return False
    # "React hooks" and "Vue components" name parts of the products, not the products.
    rests = [{w.term for w in run if w.tag == WORD and not w.kind} for run in (before, after)]
    return rests[0] == rests[1]


def may_be_same(old: list[Word], new: list[Word]) -> bool:
    """Whether two values may be one thing spelt two ways: SF and San Francisco, v2 and 2."""
    before, after = content(old), content(new)
    if not before or not after:
        return False
    short, long = sorted((before, after), key=len)
    spelt = ["".join(filter(str.isalnum, spell(run))).lower() for run in (short, long)]
    if all(word.tag != NUMBER for word in before + after):
        initials = "".join([word.folded[0] for word in long if word.tag == NAME])
        is_acronym = len(initials) > 1 and spelt[0] in (initials, initials + "a")
        return is_acronym or (spelt[0] == spelt[1] and CODE not in (short[0].tag, long[0].tag))
    numbers = [[_figure(word) for word in run if word.tag == NUMBER] for run in (before, after)]
    return numbers[0] == numbers[1] and all(word.tag in (NUMBER, WORD) for word in before + after)


def _figure(number: Word) -> str:
    term = number.term.lstrip("v~")
    return term.partition("/")[0] if number.kind == "#money" else term


def are_alike(old: list[Word], new: list[Word]) -> bool:
    """Whether two values are of one kind, or are both names of no conflicting kinds."""
    before, after = kind_of(old), kind_of(new)
    if before and after:
        return before == after
    return old[-1].tag == NAME == new[-1].tag


def are_comparable(old: list[Word], new: list[Word]) -> bool:
    """Whether two values could answer one question, as "on Monday" and "on Zoom" cannot."""
    if _is_manner(old) != _is_manner(new) and old[1:] + new[1:]:
        return kind_of(old) == kind_of(new) != ""
    before, after = _sort(old), _sort(new)
    if before.startswith("#") or after.startswith("#"):
        numbers = {before, after}
        if "#" in numbers and _counted(old) != _counted(new) and all(map(_counted, (old, new))):
            return False  # 100 requests and 5 MB
        return (
            before == after
            or numbers == {"#weekday", "#date"}
            or ("#" in numbers and numbers.isdisjoint(("", "#weekday", "#rate", "#date")))
        )
    return True


def _is_manner(words: list[Word]) -> bool:
    return words[-1].term in MANNER_NOUNS and not any(word.tag == GENITIVE for word in words)


def _counted(words: list[Word]) -> str:
    """Return what a value counts: its unit, the noun after its number, or the noun before it."""
    number = next((at for at, word in enumerate(words) if word.tag == NUMBER), None)
    if number is None or words[number].kind != "#":
        return "" if number is None else words[number].kind
    nouns = [word for word in words[number + 1 :][:1] + words[:number] if word.tag == WORD]
    return nouns[0].term.rstrip("s") if nouns else ""


def _sort(words: list[Word]) -> str:
    """Return what a value measures, or "" if it is no quantity."""
    if any(word.tag in (NAME, CODE) for word in words):
        return ""
    kinds = [word.kind for word in words if word.tag == NUMBER]
    return next((kind for kind in kinds if kind != "#"), kinds[0] if kinds else "")


def is_refinement(rough: Word, exact: Word) -> bool:
    """Whether one date or version lies within the other: March and 3 March, 3.11 and 3.11.2."""
    if rough.kind == "#date":
        return exact.term.startswith(rough.term + "-")
    return (
        rough.tag == NUMBER
        and exact.term.startswith(rough.term + ".")
        and rough.kind in ("#", "#version")
    )
