"""Where each host keeps its hooks and its MCP servers."""

import os
from pathlib import Path


def places_of(host: str, project: Path | None) -> tuple[Path, Path]:
    """The file for hooks and the file for MCP servers, which may be the same."""
    base = project or Path.home()

    def moved(variable: str) -> Path | None:
        value = None if project else os.environ.get(variable)
        return Path(value).expanduser().absolute() if value else None

    if host == "claude":
        folder = moved("CLAUDE_CONFIG_DIR")
        servers = base / ".mcp.json" if project else (folder or base) / ".claude.json"
        return (folder or base / ".claude") / "settings.json", servers
    if host == "codex":
        folder = moved("CODEX_HOME") or base / ".codex"
        return folder / "hooks.json", folder / "config.toml"
    if host == "gemini":
        settings = (moved("GEMINI_CLI_HOME") or base) / ".gemini" / "settings.json"
        return settings, settings
    return base / ".cursor" / "hooks.json", base / ".cursor" / "mcp.json"
