"""Decide whether a new fact repeats, replaces or merely joins an old one."""

from .judging import compare, judge
from .nearness import reconsider
from .reading import Reading, read
from .verdict import Verdict

__all__ = ["Reading", "Verdict", "compare", "judge", "read", "reconsider"]
