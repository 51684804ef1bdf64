"""What a tool other than the shell would do, going by its name: there is no registry of them."""

import re
from collections.abc import Iterator, Mapping
from typing import Any

from memkit.agents.guards.acts import MERGE, MESSAGE, PUBLISH, READY, Act

# These pass messages between a host's own agents, or to its user.
_INTERNAL = {
    "SendMessage",
    "SendUserMessage",
    "SendUserFile",
    "send_input",
    "send_message_to_agent",
}
_READS = set("get list search read fetch view find check describe count preview".split())
_MAKES = set("create add open submit schedule write new".split())
_SENDS = set("send post reply forward broadcast".split())
_MESSAGES = set("comment dm email issue mail message notification reply review sms tweet".split())
_CHANNELS = _MESSAGES | set("chat discord gmail outlook slack teams telegram whatsapp".split())


def name_words(tool: str) -> list[str]:
    """The words of a tool's own name, without its server's where the host marks that off."""
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", tool.rpartition("__")[2])
    return re.findall(r"[a-z0-9]+", spaced.lower())


def tool_acts(tool: str, arguments: Mapping[str, Any]) -> Iterator[Act]:
    name = re.sub(r"\b((pull|merge) ?request|mr)s?\b", "pr", " ".join(name_words(tool)))
    words = {word.removesuffix("s") for word in name.split()}
    verb = next((word for word in name.split() if word in _READS | _MAKES | _SENDS), None)
    if tool in _INTERNAL or verb in _READS:
        return
    draft = next(
        (arguments[key] for key in ("draft", "isDraft", "is_draft") if key in arguments), None
    )
    writes_message = words & _MESSAGES or words >= {"pr", "note"}
    if "pr" in words and words & {"merge", "accept", "automerge"}:
        yield MERGE
    elif "pr" in words and ("ready" in words or ("update" in words and draft is False)):
        yield READY
    elif "pr" in words and words & {"create", "open"} and not writes_message:
        titled_draft = "merge" in tool.lower() and str(arguments.get("title")).startswith("Draft:")
        if draft not in (True, "true") and "draft" not in words and not titled_draft:
            yield Act("undrafted", "set draft to true")
    elif words >= {"create", "branch"}:
        names = (arguments.get(key) for key in ("branch", "branch_name", "branchName"))
        yield from (Act("branch", one) for one in names if isinstance(one, str))
    elif "publish" in words or words >= {"create", "release"}:
        yield PUBLISH
    elif verb in _SENDS:
        server = set(name_words(tool.replace("__", " ")))
        if server & _CHANNELS or writes_message or words <= _SENDS | {"draft", "all"}:
            yield MESSAGE
    elif verb and writes_message and not words & {"draft", "label", "reaction"}:
        yield MESSAGE
