"""A word's stem, by Snowball. The script picks the language; Latin script is read as English."""

from collections.abc import Callable
from functools import cache

_LANGUAGES = (
    ("\u0370", "\u03ff", "greek"),
    ("\u0400", "\u04ff", "russian"),
    ("\u0530", "\u058f", "armenian"),
    ("\u0600", "\u06ff", "arabic"),
    ("\u0900", "\u097f", "hindi"),
    ("\u0b80", "\u0bff", "tamil"),
)


def stem(word: str) -> str:
    if word.isascii():
        return _stemmer("english")(word)
    for first, last, language in _LANGUAGES:
        if first <= word[0] <= last:
            return _stemmer(language)(word) or word
    return word


@cache
def _stemmer(language: str) -> Callable[[str], str]:
    try:
        from Stemmer import Stemmer
    except ImportError:
        # The bundled wheel fits one Python version. Its twin gives the same stems anywhere,
        # but keeps state between calls, so threads cannot share one.
        from snowballstemmer import stemmer

        return lambda word: str(stemmer(language).stemWord(word))
    stem_word: Callable[[str], str] = Stemmer(language, 0).stemWord
    return stem_word
