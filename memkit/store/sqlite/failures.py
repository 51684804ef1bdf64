"""SQLite's errors as sentences that name the cause and the remedy."""

import sqlite3

from memkit.errors import StoreBusy, StoreDamaged, StoreError

RECOVERY = (
    "Move it aside, with its -wal file, and restore a backup. Without one, `memkit export` or "
    "sqlite3's .recover may still save most of it."
)


def explained(error: sqlite3.Error | OSError, path: str) -> StoreError:
    if isinstance(error, OSError):
        return StoreError(f"Cannot use {path} as the store: {error.strerror}.")
    match getattr(error, "sqlite_errorcode", 0) & 0xFF:
        case sqlite3.SQLITE_BUSY | sqlite3.SQLITE_LOCKED:
            return StoreBusy(f"{path} is locked by another writer. Try again when it is done.")
        case sqlite3.SQLITE_CORRUPT | sqlite3.SQLITE_NOTADB:
            return StoreDamaged(
                f"{path} is damaged or is not a memkit store ({error}). It was not changed. "
                + RECOVERY
            )
        case sqlite3.SQLITE_FULL:
            return StoreError(
                f"The disk is full, so {path} could not be written. What was already reported "
                "as stored is safe. Free some space and try again."
            )
        case sqlite3.SQLITE_IOERR:
            return StoreError(
                f"The disk refused to read or write {path} ({error}); it may be full or over "
                "a quota. What was already reported as stored is safe."
            )
        case sqlite3.SQLITE_READONLY:
            return StoreError(f"{path} is read-only. Check the permissions on it and its folder.")
        case sqlite3.SQLITE_CANTOPEN | sqlite3.SQLITE_PERM:
            return StoreError(f"Cannot open {path}. Check the permissions on it and its folder.")
    return StoreError(f"Cannot use {path}: {error}. Run `memkit doctor`.")
