"""What counts as text that can be stored, and how it is shown without acting on a terminal."""

from memkit.errors import InvalidInput

LONGEST_TEXT = 16_000
LONGEST_LABEL = 500
MOST_TAGS = 64
# Joiners spell emoji and several scripts, and cannot move or hide text.
_HARMLESS = "\u200c\u200d\u00a0\u202f\u2009\u3000"


def too_long(what: str = "fact", longest: int = LONGEST_TEXT) -> InvalidInput:
    return InvalidInput(f"The {what} is over the limit of {longest:,} characters.")


def clean_text(given: object, what: str = "fact", longest: int = LONGEST_TEXT) -> str:
    if not isinstance(given, str):
        raise InvalidInput(f"The {what} must be text, not {type(given).__name__}.")
    text = given.strip().lstrip("\ufeff").lstrip()
    if len(text) > longest:
        raise too_long(what, longest)
    if not text:
        raise InvalidInput(f"The {what} is empty.")
    if "\0" in text:
        raise InvalidInput(f"The {what} holds a NUL byte, as binary data or UTF-16 would.")
    try:
        text.encode()
    except UnicodeEncodeError:
        raise InvalidInput(f"The {what} holds bytes that are not valid UTF-8.") from None
    return text


def clean_label(given: object, what: str) -> str:
    # Scripts often number their threads and keys.
    is_number = isinstance(given, int) and not isinstance(given, bool)
    return " ".join(clean_text(str(given) if is_number else given, what, LONGEST_LABEL).split())


def clean_tags(given: object, most: int | None = MOST_TAGS) -> tuple[str, ...]:
    if isinstance(given, str):
        given = [given]
    if not isinstance(given, list | tuple | set | frozenset):
        raise InvalidInput("The tags must be a list of words.")
    if most and len(given) > most:
        raise InvalidInput(f"A write can give at most {most} tags.")
    return tuple(dict.fromkeys(clean_label(tag, "tag") for tag in given))


def clean_confidence(given: object) -> float:
    if isinstance(given, bool) or not isinstance(given, int | float) or not 0 <= given <= 1:
        raise InvalidInput("The confidence must be a number from 0 to 1.")
    return float(given)


def clean_metadata(given: object) -> tuple[tuple[str, str], ...]:
    if not isinstance(given, dict) or len(given) > MOST_TAGS:
        raise InvalidInput(f"The metadata must be an object of at most {MOST_TAGS} texts.")
    return tuple(
        (clean_label(name, "metadata name"), "" if value == "" else clean_text(value, "metadata"))
        for name, value in given.items()
    )


def printable(text: str) -> str:
    """One line, with control and invisible characters spelled out as escapes."""
    if text.isprintable():
        return text
    return "".join(
        char if char.isprintable() or char in _HARMLESS else ascii(char)[1:-1] for char in text
    )
