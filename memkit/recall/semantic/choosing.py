"""Turning recall by meaning on and off for a store, and saying how it stands."""

from typing import TYPE_CHECKING, NamedTuple

from memkit.errors import EmbedderUnavailable, InvalidInput
from memkit.recall.semantic.service import OFF, Semantics
from memkit.store.contract import Store

if TYPE_CHECKING:
    from memkit.recall.semantic.indexing import Backlog


class Status(NamedTuple):
    model: str | None  # None: off
    problem: str | None  # why it cannot be used
    dimensions: int | None
    indexed: int  # facts with a vector from this model
    facts: int  # current or not
    other_models: list[str]  # whose vectors are stored and not used


def enable(semantics: Semantics, name: str | None, *, rebuild: bool = False) -> "Backlog":
    """Choose a model, once it has shown that it works. Returns what is left to index."""
    if name == OFF:
        raise InvalidInput("To turn it off, run: memkit embed disable")
    embedder = semantics.open(name or semantics.name(), fetch=True)
    from memkit.recall.semantic.indexing import Backlog

    backlog = Backlog(semantics.store, embedder)
    _choose(semantics, embedder.name)
    if rebuild:
        _drop_vectors(semantics.store)
    return backlog


def disable(semantics: Semantics, *, keep_vectors: bool = False) -> None:
    if semantics.store.exists():
        _choose(semantics, None)
        if not keep_vectors:
            _drop_vectors(semantics.store)


def status(semantics: Semantics) -> Status:
    """Downloads nothing and calls no endpoint."""
    name, tag, problem = semantics.name(), None, None
    if name:
        try:
            tag = semantics.open(name, fetch=False).tag
        except EmbedderUnavailable as error:
            problem = str(error)
    with semantics.store.reading(semantics.owner) as session:
        spaces = session.vectors.spaces()
        facts = session.vectors.count_facts()
    # Of two under one tag, the endpoint now serves the later. Without a tag, go by the name.
    own = [space for space in spaces if (space.tag == tag if tag else space.name == name)][-1:]
    return Status(
        model=name,
        problem=problem,
        dimensions=own[0].dimensions if own else None,
        indexed=spaces[own[0]] if own else 0,
        facts=facts,
        other_models=[space.name for space in spaces if space not in own],
    )


def _choose(semantics: Semantics, name: str | None) -> None:
    with semantics.store.writing(semantics.owner) as session:
        session.vectors.choose_model(name)
    semantics.lately.forget()


def _drop_vectors(store: Store) -> None:
    for owner in store.owners():
        with store.writing(owner) as session:
            for space in session.vectors.spaces():
                session.vectors.drop(space)
