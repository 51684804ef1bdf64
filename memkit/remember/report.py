"""Telling the caller what a write did."""

from memkit.facts import Action, AddResult, Fact, short
from memkit.remember.intake import Draft


class Report:
    """What one write did, gathered as it happens."""

    def __init__(self, draft: Draft) -> None:
        self._draft = draft
        self._ids: dict[str, list[str]] = {"superseded": [], "shadow": [], "dispute": []}
        self._reasons: dict[str, str] = {}
        self._related: dict[str, str] = {}

    def note(self, outcome: str, other: Fact, reason: str) -> None:
        self._ids[outcome].append(other.id)
        self._reasons.setdefault(outcome, reason)
        self._related[other.id] = other.text

    def result(
        self, fact: Fact, *, duplicate: str | None = None, successor: Fact | None = None
    ) -> AddResult:
        action: Action = (
            "duplicate" if duplicate else "update" if self._ids["superseded"] else "add"
        )
        reason = duplicate or self._reason()
        if successor:
            self._related[successor.id] = successor.text
            reason = f"It is older than {short(successor.id)}, which replaces it, so it is history."
        return AddResult(
            id=fact.id,
            action=action,
            text=fact.text,
            scope=fact.scope,
            reason=reason,
            superseded=self._ids["superseded"],
            disputed=self._ids["dispute"],
            shadowed=self._ids["shadow"],
            related=self._related,
            superseded_by=successor.id if successor else None,
            masked=self._draft.masked,
        )

    def _reason(self) -> str:
        for outcome in self._ids:
            if outcome in self._reasons:
                return self._reasons[outcome]
        compared = self._draft.details.resolve
        return "Nothing stored conflicts with it." if compared else "Stored as given."
