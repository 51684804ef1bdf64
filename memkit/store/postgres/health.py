"""What can be wrong with the server that holds a store."""

from memkit.store.contract import Finding
from memkit.store.postgres.connection import Connection
from memkit.store.postgres.schema import TABLES
from memkit.store.postgres.vectors import PGVECTOR

_NEEDED_SETTINGS = {
    "fsync": "a power cut can lose or damage facts",
    "full_page_writes": "a power cut can damage facts",
    "autovacuum": "searches slow down as facts change",
}


def findings(connection: Connection, store_name: str) -> list[Finding]:
    def setting(name: str) -> str:
        return str(connection.execute("SELECT current_setting(?)", (name,)).fetchone()[0])

    version = setting("server_version").split()[0]
    pgvector = "with" if connection.execute(PGVECTOR).fetchone() else "without"
    found = [Finding("ok", f"{store_name} answers: Postgres {version}, {pgvector} pgvector.")]
    found += [
        Finding("warning", f"The server has {name} off, so {risk}.", f"Set {name} = on.")
        for name, risk in _NEEDED_SETTINGS.items()
        if setting(name) == "off"
    ]
    if setting("default_transaction_read_only") == "on" or setting("in_hot_standby") == "on":
        found.append(Finding("warning", "The store is read-only.", "Write to the primary server."))
    invalid = f"""SELECT i.indexrelid::regclass::text
        FROM {TABLES} JOIN pg_index i ON i.indrelid = c.oid WHERE NOT i.indisvalid"""
    return found + [
        Finding("problem", f"The index {index} is invalid.", f"Run: REINDEX INDEX memkit.{index}")
        for (index,) in connection.execute(invalid)
    ]
