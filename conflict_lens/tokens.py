"""Cut text into words, and say when two texts are the same but for trivia."""

from functools import lru_cache
from itertools import groupby

from .lexicon.attributes import CASE_SENSITIVE
from .lexicon.grammar import (
    ABBREVIATIONS,
    CLITICS,
    COLON,
    CONTRACTIONS,
    GENITIVE,
    MARK,
    NAME,
    STOP,
    TAGS,
)
from .lexicon.scales import GIVEN_NAMES
from .lexicon.verbs import PLAIN_VERBS
from .words import S_FORM, Word, analyse, literal

_PLAIN_PUNCTUATION = str.maketrans("‘’“”，。：；！？（）、＝", "''\"\",.:;!?(),=")
_OPENERS = "([{\"'*"
_CLOSERS = ".,;:!?)]}\"'*"
_LONGEST_CACHED = 64
_GENITIVE = Word("'s", GENITIVE, "'s")


def tokenise(text: str) -> list[Word]:
    """Return the words and marks of `text`, without its final full stop."""
    if not text.isascii():
        from unicodedata import normalize  # loaded only when needed, to start up sooner

        text = normalize("NFC", text).translate(_PLAIN_PUNCTUATION)
    words: list[Word] = []
    opening = True
    for chunk in text.split():
        if chunk.isdigit() and chunk.isascii():  # numbers seldom recur, so the cache is no help
            words.append(analyse(chunk))
        else:
            cut = _cut_cached if len(chunk) <= _LONGEST_CACHED else _cut
            words += cut(chunk, opening)
        opening = words[-1].tag == STOP
    if len(words) > 2 and words[0].folded in GIVEN_NAMES and _is_used_as_name(*words[:2]):
        words[0] = Word(words[0].text, NAME, words[0].folded)
    while len(words) > 1 and words[-1].text in (".", "!", ";", ","):
        words.pop()
    return words


def _is_used_as_name(word: Word, following: Word) -> bool:
    """Tell "Will Stone works ..." and "Mark is ..." from "Will do" and "Mark tests as slow"."""
    is_verb = following.folded in ("is", "has", "was") or (
        following.form == S_FORM and following.term in PLAIN_VERBS
    )
    is_surname = following.tag == NAME and following.text.istitle()
    return word.text.istitle() and (is_verb or is_surname or following.tag == GENITIVE)


def exact_values(text: str, words: list[Word], folded: list[str]) -> list[str]:
    """Return the capitalised words of a value whose capitals may matter, such as a password."""
    if "=" not in text and CASE_SENSITIVE.isdisjoint(folded):
        return []
    for index, word in enumerate(words):
        after_noun = word.folded == "is" or word.tag == COLON
        if word.text == "=" or (after_noun and not CASE_SENSITIVE.isdisjoint(folded[:index][-4:])):
            return [each.text for each in words[index + 1 :] if each.text != each.folded]
        if index > 40:
            break
    return []


def is_unspaced(character: str) -> bool:
    """Whether a character belongs to a script that puts no spaces between words."""
    return "\u3040" <= character <= "\u9fff" or "\u0e00" <= character <= "\u0eff"


def _cut(chunk: str, opening: bool) -> tuple[Word, ...]:
    """Cut a run of characters without spaces into its words and marks."""
    if chunk in TAGS:
        return (analyse(chunk),)
    if not chunk.isascii() and any(map(is_unspaced, chunk)):
        return _cut_unspaced(chunk)
    start = len(chunk) - len(chunk.lstrip(_OPENERS))
    core = chunk[start:].rstrip(_CLOSERS)
    if not core:
        return (Word(chunk, MARK, chunk),)
    tail = chunk[start + len(core) :]
    if core.endswith("(") and tail.startswith(")"):
        core, tail = core + ")", tail[1:]
    elif tail.startswith(".") and _is_abbreviation(core):
        tail = tail[1:]
    words = [*map(analyse, chunk[:start]), *_cut_core(core, opening)]
    if tail.startswith("'") and core.endswith("s") and "'" not in chunk[:start]:
        words.append(_GENITIVE)
        tail = tail[1:]
    return (*words, *map(analyse, tail))


_cut_cached = lru_cache(maxsize=1 << 15)(_cut)


def _is_abbreviation(core: str) -> bool:
    is_initial = core[-1].isalpha() and core[-2:-1] in ("", ".") and core not in ("C", "I")
    return core.lower() in ABBREVIATIONS or (is_initial and (core.isupper() or len(core) > 1))


def _cut_core(core: str, opening: bool) -> list[Word]:
    if core[0] == core[-1] == "`" and core.strip("`"):
        return [literal(core.strip("`"))]
    # Further on, a colon is part of a name: "the image is alpine:3.20".
    for separator in "=:" if opening else "=":
        key, found, value = core.partition(separator)
        is_key = key.replace(".", "_").replace("-", "_").isidentifier()
        if found and is_key and value and value[0] not in ":=\\" and not value.startswith("//"):
            value = value.strip("\"'") or value
            return [analyse(key, opening=opening), analyse(separator), analyse(value)]
    lower = core.lower()
    if lower in CONTRACTIONS and core != "IM":
        return [analyse(part) for part in CONTRACTIONS[lower].split()]
    if "'" in core:
        if lower.endswith("'s") and len(core) > 2:
            return [analyse(core[:-2], opening=opening), _GENITIVE]
        for clitic, full in CLITICS.items():
            if lower.endswith(clitic) and len(core) > len(clitic):
                return [analyse(core[: -len(clitic)], opening=True), analyse(full)]
    return [analyse(core, opening=opening)]


def _cut_unspaced(chunk: str) -> tuple[Word, ...]:
    """Take each character of an unspaced script as a word."""
    words: list[Word] = []
    for unspaced, run in groupby(chunk, is_unspaced):
        if unspaced:
            words += map(_character, run)
        else:
            words += _cut("".join(run), False)
    return tuple(words)


_character = lru_cache(maxsize=1 << 13)(analyse)
