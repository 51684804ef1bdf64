"""Reviewing a diff against what is remembered of its repository."""
