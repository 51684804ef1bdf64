"""Ask a language model, through a client that the caller supplies, about unclear pairs."""

from .client import Client, Reply, ResolverUnavailable, Usage
from .grounds import Ruling
from .judging import Resolver

__all__ = ["Client", "Reply", "Resolver", "ResolverUnavailable", "Ruling", "Usage"]
