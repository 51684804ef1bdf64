"""Read a fact."""

import unicodedata

_VERBS = (" lives in ", " works at ", " is ")


class Reading:
    """A fact, taken apart."""

    def __init__(self, text: str) -> None:
        self.text = text
        self.fingerprint = " ".join(unicodedata.normalize("NFC", text).lower().split()).rstrip(".")
        self.subject = self.slot = ""
        self.roles: tuple[str, str, str] | None = None
        for verb in _VERBS:
            subject, found, value = self.fingerprint.partition(verb)
            if found:
                self.subject, self.slot = subject, subject + verb
                self.roles = (subject, verb.strip(), value)
                break
        self.filed_under: tuple[str, ...] = (self.slot,) if self.slot else ()
        self.probes = tuple((key, 8) for key in self.filed_under)
        self.wide_probes: tuple[tuple[str, int], ...] = ()


def read(text: str) -> Reading:
    """Take a fact apart."""
    return Reading(text)
