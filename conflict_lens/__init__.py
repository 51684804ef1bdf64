"""Decide whether a new fact repeats, replaces or merely joins an old one."""

from .judging import compare, judge
from .reading import Reading, read
from .verdict import Verdict

__all__ = ["Reading", "Verdict", "compare", "judge", "read"]
