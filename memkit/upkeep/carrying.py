"""Naming the chosen store in a command that is written down for another program to run."""

import re
from urllib.parse import unquote

from memkit.errors import InvalidInput
from memkit.settings import Settings, is_url
from memkit.store import open_store

_URL_PASSWORD = re.compile(r"://[^/]*:.*@|[?&\s](ssl)?password\s*=", re.IGNORECASE | re.DOTALL)


def store_arguments(settings: Settings, carrier: str) -> list[str]:
    if not (is_url(settings.db) and _URL_PASSWORD.search(unquote(settings.db))):
        open_store(settings.db)  # Refuses a malformed URL, where a password could be anywhere.
        return ["--db", settings.db]
    if settings.tables.get("db") == settings.db:
        return []
    raise InvalidInput(
        f"The store's URL holds a password, which {carrier} would show to other users. "
        f"Move the password to ~/.pgpass, or set db to the URL in {settings.config_file}."
    )
