"""The vectors of a batch of drafts, made before the lock is taken."""

from collections.abc import Sequence

from memkit.facts import Fact, Owner
from memkit.models.embedder import Embedder
from memkit.recall.semantic.encoding import encode
from memkit.remember.intake import Draft
from memkit.store.contract import Store
from memkit.store.session import Session


class Kin:
    def __init__(
        self, store: Store, owner: Owner, embedder: Embedder, drafts: Sequence[Draft]
    ) -> None:
        texts = list(dict.fromkeys(draft.reading.text for draft in drafts))
        self._numbers = {text: number for number, text in enumerate(texts)}
        self._encoded = encode(store, owner, embedder, texts)

    def keep(self, session: Session, fact: Fact) -> None:
        self._encoded.keep(session, self._numbers[fact.text], fact)
