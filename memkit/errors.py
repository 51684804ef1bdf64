"""What memkit raises on purpose, or warns of. Messages name the cause and, if any, the remedy."""


class MemkitError(Exception):
    """The root, which each surface translates once."""


class InvalidInput(MemkitError, ValueError):
    """A fact, option or setting cannot be used as given."""


class NotFound(MemkitError, LookupError):
    """No fact or dispute has that id."""


class NotCurrent(MemkitError):
    """The change applies only to a current fact."""


class EmbedderUnavailable(MemkitError):
    """The embedding model is missing, broken or out of reach. Reads and writes go on without it."""

    @classmethod
    def lacking(cls, error: ImportError) -> "EmbedderUnavailable":
        package = (error.name or "numpy").partition(".")[0]
        return cls(
            f"The {package} package is missing or was built for another Python; "
            "install memkit again, with its embed extra."
        )


class StoreError(MemkitError):
    """The store could not be read or written. Nothing of the failed transaction was kept."""


class StoreBusy(StoreError):
    """Another writer held the store for longer than the caller would wait."""


class StoreUnreachable(StoreError):
    """The store's server did not answer, refused the connection or dropped it."""


class OutcomeUnknown(StoreUnreachable):
    """The connection was lost during a commit: the one failure after which a write may be kept."""


class StoreDamaged(StoreError):
    """The store is not intact, and was left as it is."""


class SchemaTooNew(StoreError):
    """A later memkit wrote the store, which was left as it is."""


class HostNotice(str):
    """A notice whose `detail` names paths or hosts, so a server's callers get only its `gist`."""

    gist: str

    def __new__(cls, gist: str, detail: object) -> "HostNotice":
        notice = super().__new__(cls, f"{gist} {detail}")
        notice.gist = gist
        return notice
