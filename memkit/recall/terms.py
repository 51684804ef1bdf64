"""Text into search terms: the one analyser, for facts and queries and for every backend.

A term holds only letters, digits, marks and `_-./:+#`. Those that begin with `@` stand for
something other than a word, such as a date.
"""

import re
from collections.abc import Iterator
from functools import lru_cache
from itertools import groupby
from typing import NamedTuple

from memkit.recall.english import BASE_FORMS, NAMES, STOP_WORDS
from memkit.recall.stemming import stem

_LONGEST_TERM = 120
_JOINERS = "_-./:"
_CLITICS = ("s", "d", "m", "re", "ve", "ll")
# Words joined into a path, a name or a number. Combining marks are hidden from it by `_spans`.
_COMPOUND = re.compile(r"[^\W_]+(?:(?:[_./:-]+|')[^\W_]+)*(?:(?<=[A-Za-z])(?:\+\+|#)(?!\w))?")
_UNSPACED_SCRIPTS = (
    ("\u0e00", "\u0eff"),  # Thai, Lao
    ("\u1000", "\u109f"),  # Burmese
    ("\u1780", "\u17ff"),  # Khmer
    ("\u3005", "\u30ff"),  # Kana
    ("\u3400", "\u9fff"),  # Han
    ("\uac00", "\ud7af"),  # Hangul, where particles join the word
    ("\U00020000", "\U000323af"),  # Han
)
_PLAIN_LETTERS = str.maketrans(
    {"ø": "o", "ł": "l", "đ": "d", "ı": "i", "æ": "ae", "œ": "oe", "ð": "d", "þ": "th", "ё": "е"}
)


class Word(NamedTuple):
    """A word's terms. `parts` find it by its pieces; `whole` finds it better."""

    whole: tuple[str, ...]
    parts: tuple[str, ...] = ()
    # Whether a query for the word should use the parts even where the whole is known:
    # "upload-queue" should find "upload queue", but "OpenAI" should not find "open".
    loose: bool = False


def analyse(text: str) -> list[Word]:
    """The words that carry meaning or, in a text that has none, all of them."""
    chunks = text.split()
    words: list[Word] = []
    for chunk in chunks:
        # Numbers and long chunks rarely recur, so they would only crowd the cache.
        words += _words(chunk) if len(chunk) > 40 or chunk.isdigit() else _cached_words(chunk)
    return words or [word for chunk in chunks for word in _words(chunk, keep_stop_words=True)]


def terms_of(words: list[Word]) -> list[str]:
    return [term for word in words for term in word.whole + word.parts]


def date_terms(year: int | None, month: int | None, day: int | None) -> list[str]:
    named = (year and f"@y{year}", month and f"@m{month}", day and f"@m{month}d{day}")
    return [term for term in named if term]


@lru_cache(maxsize=64)
def terms_of_day(year: int, month: int, day: int) -> str:
    return " ".join(date_terms(year, month, day))


def _words(chunk: str, keep_stop_words: bool = False) -> tuple[Word, ...]:
    if chunk.isascii() and chunk.isdigit():
        return (Word((chunk[:_LONGEST_TERM],)),)
    words = []
    for unspaced, span in _spans(chunk):
        if unspaced:
            words += _pairs_of_characters(span)
        elif word := _compound(span, keep_stop_words):
            words.append(word)
    return tuple(words)


_cached_words = lru_cache(maxsize=30_000)(_words)


def _spans(chunk: str) -> Iterator[tuple[bool, str]]:
    """Each word or compound, and whether it is in a script written without spaces."""
    if chunk.isascii():
        yield from ((False, span) for span in _COMPOUND.findall(chunk))
        return
    from unicodedata import category, normalize

    # Soft hyphens, joiners and variation selectors are invisible, so they split no word.
    text = "".join(
        character
        for character in normalize("NFKC", chunk.replace("’", "'").replace("™", " "))
        if category(character) != "Cf" and not "\ufe00" <= character <= "\ufe0f"
    )
    masked = "".join("ª" if category(character)[0] == "M" else character for character in text)
    for match in _COMPOUND.finditer(masked):
        for unspaced, run in groupby(text[match.start() : match.end()], _is_unspaced):
            if span := "".join(run).strip(_JOINERS + "'"):
                yield unspaced, span


def _is_unspaced(character: str) -> bool:
    return any(first <= character <= last for first, last in _UNSPACED_SCRIPTS)


def _pairs_of_characters(run: str) -> list[Word]:
    """With no spaces to go by, every two neighbours may be a word, as may one Han character."""
    if len(run) == 1:
        return [Word((run,))]
    words = []
    for start in range(len(run) - 1):
        singles = run[start:] if start == len(run) - 2 else run[start]
        han = tuple(character for character in singles if character >= "\u3400")
        words.append(Word((run[start : start + 2],), han, loose=len(run) > 2))
    return words


def _compound(span: str, keep_stop_words: bool) -> Word | None:
    owner, _, clitic = span.rpartition("'")
    if owner and clitic.lower() in _CLITICS:
        span = owner
    if not keep_stop_words and span.lower() in STOP_WORDS and span not in NAMES:
        return None
    pieces = [span] if span.isalnum() else [piece for piece in re.split("[_./:-]+", span) if piece]
    parts = [
        term
        for piece in pieces
        for part in dict.fromkeys((piece, *_inner_words(piece)))
        if part != span and part.lower() not in STOP_WORDS and (term := term_of(part))
    ]
    whole = term_of(span) if len(pieces) == 1 else _folded(span)[:_LONGEST_TERM]
    if not whole:
        return None
    # The pieces of 3.11 or 10.0.0.1 mean little apart.
    return Word((whole,), tuple(parts), loose=len(pieces) > 1 and not span[0].isdigit())


def _inner_words(piece: str) -> list[str]:
    """retry, Invoice and Upload in retryInvoiceUpload; 512 and MB in 512MB; l and eau in l'eau."""
    if "'" in piece:
        return [word for word in piece.split("'") if len(word) > 2]
    if piece.isdigit() or (piece.isalpha() and (piece[1:].islower() or piece.isupper())):
        return []
    words = re.findall(r"[A-Z]{2,}s(?![a-z])|[A-Z]+(?![a-z])|[A-Z]?[a-z]+|[0-9]+", piece)
    is_hash = sum(map(str.isdigit, words)) > 1
    return [] if is_hash or len(words) < 2 or not piece.isascii() else words


def term_of(word: str) -> str:
    folded = _folded(word)[:_LONGEST_TERM]
    return folded and stem(BASE_FORMS.get(folded, folded))


def _folded(word: str) -> str:
    word = word.casefold().replace("'", "")
    if word.isascii():
        return word
    from unicodedata import category, normalize

    # Only accents and vowel points go. In other scripts a mark is a letter, as it is in й.
    letters = (
        part
        for character in word.translate(_PLAIN_LETTERS)
        for part in (character if character == "й" else normalize("NFD", character))
    )
    return "".join(part for part in letters if not (part < "\u0700" and category(part) == "Mn"))
