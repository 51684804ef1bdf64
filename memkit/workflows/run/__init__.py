"""A small coding agent: `reason` plans, and `fast` works with tools inside one folder."""
