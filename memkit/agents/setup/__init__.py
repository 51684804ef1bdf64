"""Installing memkit's hooks and MCP server in a host's settings, and taking them out again."""

from collections.abc import Callable
from pathlib import Path

from memkit.agents.hosts import Host
from memkit.agents.setup import entries
from memkit.agents.setup.documents import Change, Document, apply_changes, edit
from memkit.agents.setup.places import places_of
from memkit.settings import Settings

__all__ = ["Change", "apply_changes", "plan"]


def plan(host: Host, settings: Settings | None, project: Path | None) -> list[Change]:
    """The files that would change. Without `settings`, memkit is removed. Writes nothing."""
    launch = entries.launch_for(settings) if settings else None
    hooks_file, mcp_file = places_of(host.name, project)
    editors: dict[Path, list[Callable[[Document], None]]] = {hooks_file: [], mcp_file: []}
    editors[hooks_file].append(lambda document: entries.set_hooks(document, host, launch))
    editors[mcp_file].append(lambda document: entries.set_server(document, mcp_file, launch))
    changes = (edit(path, steps, private=project is None) for path, steps in editors.items())
    return [change for change in changes if change]
