"""What coding agents talk to: hooks, guards, their installer and the MCP server."""
