"""A memory layer for AI agents that notices when a new fact replaces an old one."""

from memkit.errors import InvalidInput, MemkitError, NotFound, StoreError
from memkit.facts import AddResult, Dispute, Fact, Hit
from memkit.memory import Memory

__version__ = "0.1.0"

__all__ = [
    "AddResult",
    "Dispute",
    "Fact",
    "Hit",
    "InvalidInput",
    "MemkitError",
    "Memory",
    "NotFound",
    "StoreError",
]
