"""Postgres's errors as sentences that name the cause and the remedy."""

import psycopg
from psycopg import errors

from memkit.errors import (
    InvalidInput,
    MemkitError,
    OutcomeUnknown,
    StoreBusy,
    StoreDamaged,
    StoreError,
    StoreUnreachable,
)
from memkit.store.postgres.address import Address


def busy(address: Address) -> StoreBusy:
    return StoreBusy(f"{address.name} is locked by another writer. Try again when it is done.")


def unreachable(error: Exception | str, address: Address) -> StoreUnreachable:
    return StoreUnreachable(
        f"Cannot connect to {address.name}: {_cause(error, address)}. "
        "Check that the server is running, and the URL's host, database, user and password."
    )


def unknown_outcome(address: Address) -> OutcomeUnknown:
    return OutcomeUnknown(
        f"The connection to {address.name} was lost while committing, so the last write may or "
        "may not have been stored. Look for it before repeating it."
    )


def explained(error: psycopg.Error, address: Address, *, lost: bool) -> MemkitError:
    name, cause = address.name, _cause(error, address)
    if lost:
        return StoreUnreachable(
            f"The connection to {name} was lost ({cause}). What was already reported as stored "
            "is safe, and nothing else was kept. Try again."
        )
    match error:
        case errors.LockNotAvailable() | errors.DeadlockDetected():
            return busy(address)
        case errors.DiskFull():
            return StoreError(
                f"The disk of {name} is full. What was already reported as stored is safe."
            )
        case errors.ReadOnlySqlTransaction():
            return StoreError(f"{name} is read-only. Write to the primary server.")
        case errors.InsufficientPrivilege():
            return StoreError(
                f"Cannot use {name}: {cause}. The role must own the schema memkit, or be allowed "
                "to create it."
            )
        case errors.DataCorrupted() | errors.IndexCorrupted():
            return StoreDamaged(f"{name} is damaged ({cause}). Restore a backup.")
        case errors.ProgramLimitExceeded() | psycopg.DataError():
            return InvalidInput(f"Postgres cannot take that value: {cause}.")
    return StoreError(f"Cannot use {name}: {cause}. Run `memkit doctor`.")


def _cause(error: Exception | str, address: Address) -> str:
    # Later lines can quote the rows involved.
    first_line = address.redacted(str(error)).strip().partition("\n")[0]
    return " ".join(first_line.rpartition("failed: ")[2].split()).rstrip(".")
