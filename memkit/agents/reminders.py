"""What memory tells an agent unasked: at the start, at a prompt, and when a tool fails."""

import re
from collections.abc import Callable, Sequence
from typing import Self

from memkit.agents.conversations import Conversation, checksum
from memkit.facts import Hit
from memkit.memory import Memory
from memkit.recall.block import DEFAULT_BUDGET, render_block
from memkit.settings import Settings

_LOCK_WAIT_SECONDS = 0.2
_MOST_FACTS = 3
_CANDIDATES = 20


class Reminders:
    """Gives text to `deliver` before any bookkeeping, which therefore cannot cost an answer."""

    def __init__(
        self, settings: Settings, folder: str, conversation_id: str, deliver: Callable[[str], None]
    ) -> None:
        # An agent waits for every hook, so none loads a model.
        settings = settings._replace(embedder="off")
        self._memory = Memory(settings=settings, folder=folder, lock_wait=_LOCK_WAIT_SECONDS)
        self._conversation = Conversation(conversation_id)
        self._deliver = deliver

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._memory.close()

    def at_start(self, *, resumed: bool) -> None:
        # Clearing or compacting a conversation drops what it was shown.
        if not resumed:
            self._conversation.forget()
        briefing = self._memory.context()
        self._deliver(briefing.text)
        self._conversation.note(fact.id for fact in briefing.facts)

    def at_prompt(self, prompt: str) -> None:
        seen = self._conversation.seen()
        unseen = [hit for hit in self._relevant(prompt) if hit.id not in seen]
        self._show("prompt", unseen, "Memories related to this prompt")

    def at_failure(self, error: str, command: str) -> None:
        """A lesson that was shown before is shown again: now is when it applies."""
        lessons = self._relevant(error, command)
        # Times, line numbers and addresses change between two runs of one failure.
        steady = re.sub(r"0x[0-9a-f]+|\d+", "", f"{error[:2000]}{error[-2000:]}")
        failure = checksum(steady + "".join(sorted(hit.id for hit in lessons[:_MOST_FACTS])))
        if lessons and failure not in self._conversation.seen():
            self._show("failure", lessons, "Memories related to this failure")
            self._conversation.note([failure])

    def _relevant(self, text: str, command: str = "") -> list[Hit]:
        from memkit.agents.relevance import Topic

        topic = Topic(text, command)
        if not topic.query:
            return []
        # The only search that a hook makes. It must load no model.
        return topic.relevant(self._memory.search(topic.query, limit=_CANDIDATES, log=False))

    def _show(self, occasion: str, hits: Sequence[Hit], heading: str) -> None:
        text, shown = render_block(hits[:_MOST_FACTS], heading=heading, budget=DEFAULT_BUDGET)
        self._deliver(text)
        if ids := [fact.id for fact in shown]:
            self._conversation.note(ids)
            self._memory.activity.record(occasion, ids)
