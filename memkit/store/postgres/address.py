"""A store's URL, taken apart so that its password reaches libpq and nothing else."""

import os
import re
from hashlib import sha256

from psycopg import ProgrammingError
from psycopg.conninfo import conninfo_to_dict

from memkit.errors import InvalidInput
from memkit.settings import data_folder

# libpq's own complaints quote the URL.
_MALFORMED = (
    "The store's URL is not of the form postgresql://USER:PASSWORD@HOST:PORT/DATABASE?OPTION=VALUE "
    "with options that libpq knows. Percent-encode any of @ : / ? & % = and space inside its parts."
)
# A stray delimiter would move part of a password into a field that messages show.
_SHAPE = re.compile(r"[^:]+://([^@/?]*@)?[^@\0]*")
_SHOWN = {"user": r"[^:=]*", "host": r"[^=&;@]*", "port": r"[\d,]*", "dbname": r"[^:=@]*"}
_VARIABLES = {"host": "PGHOST", "port": "PGPORT", "dbname": "PGDATABASE", "user": "PGUSER"}


class Address:
    def __init__(self, url: str) -> None:
        self.options = _parse(url)
        host, port, database, user = (
            self.options.get(part) or os.environ.get(variable, "")
            for part, variable in _VARIABLES.items()
        )
        host = host or self.options.get("hostaddr") or self.options.get("service", "")
        self.name = f"postgresql://{host}{port and ':'}{port}/{database or user}"
        self._identity = f"{host}:{port or 5432}/{database or user}"

    @property
    def local_stem(self) -> str:
        """What this host's files about the store are named after, whichever role connects."""
        readable = re.sub(r"[^A-Za-z0-9.]+", "-", self._identity).strip("-.")[:80]
        digest = sha256(self._identity.encode()).hexdigest()[:8]
        return os.path.join(data_folder(), "postgres", f"{readable}-{digest}")

    def redacted(self, message: str) -> str:
        for option in ("password", "sslpassword"):
            if secret := self.options.get(option):
                message = re.sub(rf"(?<!\w){re.escape(secret)}(?!\w)", "***", message)
        return message


def _parse(url: str) -> dict[str, str]:
    scheme, _, rest = url.partition("://")
    try:
        options = conninfo_to_dict(f"{scheme.lower()}://{rest}") if _SHAPE.fullmatch(url) else None
    except (ProgrammingError, UnicodeError):
        options = None
    if options is None or not all(
        re.fullmatch(pattern, str(options.get(part, ""))) for part, pattern in _SHOWN.items()
    ):
        raise InvalidInput(_MALFORMED)
    return {option: str(value) for option, value in options.items()}
