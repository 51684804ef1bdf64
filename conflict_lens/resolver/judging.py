"""Put a batch of pairs to the model and accept only an answer that covers exactly those."""

import json
from collections.abc import Sequence

from .client import Client, Reply, ResolverUnavailable, Usage
from .grounds import GROUNDS, Ruling
from .prompt import SCHEMA, SYSTEM_PROMPT, write_pairs

MAX_PAIR_LENGTH = 4000
# Cutting a text could change its meaning, and sending it whole could sink the rest of its batch.
TOO_LONG = Ruling("dispute", "The facts are too long to put to the model.")


class Resolver:
    """Rules on pairs of facts that the heuristic could not decide."""

    def __init__(self, client: Client) -> None:
        self._client = client

    def judge(
        self, pairs: Sequence[tuple[str, str]], *, timeout: float
    ) -> tuple[list[Ruling], Usage]:
        """Return a ruling for each (old text, new text) pair, in order, from at most one call.

        Raises `ResolverUnavailable` rather than return part of an answer.
        """
        offered = list(
            dict.fromkeys((old, new) for old, new in pairs if len(old + new) <= MAX_PAIR_LENGTH)
        )
        if not offered:
            return [TOO_LONG] * len(pairs), Usage()
        reply = self._client.complete(
            system=SYSTEM_PROMPT, prompt=write_pairs(offered), schema=SCHEMA, timeout=timeout
        )
        rulings = dict(zip(offered, _read_rulings(reply, len(offered)), strict=True))
        return [rulings.get((old, new), TOO_LONG) for old, new in pairs], reply.usage


def _read_rulings(reply: Reply, count: int) -> list[Ruling]:
    try:
        entries = json.loads(_unfenced(reply.text))["rulings"]
        numbered = [(entry["pair"], GROUNDS[entry["ground"]]) for entry in entries]
    except (ValueError, KeyError, TypeError, RecursionError):
        raise ResolverUnavailable(
            "The model's reply was not in the form asked for.", reply.usage
        ) from None
    # `type` rather than `isinstance`, which would take true for 1.
    numbers = sorted(number if type(number) is int else 0 for number, _ in numbered)
    if numbers != list(range(1, count + 1)):
        raise ResolverUnavailable(
            "The model did not rule once on each pair it was offered.", reply.usage
        )
    return [ruling for _, ruling in sorted(numbered)]


def _unfenced(text: str) -> str:
    """Servers that do not enforce the schema often wrap good JSON in a Markdown fence."""
    return text.strip().removeprefix("```json").removeprefix("```").removesuffix("```")
