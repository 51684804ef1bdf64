"""Changing facts: checking what arrives, and applying the conflict policy to the store."""
