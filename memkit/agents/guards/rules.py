"""Reading `[guard]` from the user's config and from a repository's .memkit.toml."""

import os
import re
from collections.abc import Iterator, Mapping
from typing import Any, Literal, NamedTuple

from memkit.checkout import find_checkout
from memkit.errors import InvalidInput
from memkit.settings import Settings, config_path, read_toml

_REPO_FILE = ".memkit.toml"
_LARGEST_FILE = 100_000
_KEYS = ("branch_pattern", "draft_prs", "gate_outbound", "deny", "ask")
_OWN_RULE_KEYS = {"command", "tool", "reason"}

Action = Literal["deny", "ask"]


class Decision(NamedTuple):
    action: Action
    reason: str


class OwnRule(NamedTuple):
    action: Action
    command: str | None
    tool: str | None
    reason: str | None


class Rules(NamedTuple):
    """One file's rules. Files are never merged, so none can loosen another's."""

    origin: str
    branch_pattern: str | None
    draft_prs: bool
    gate_outbound: bool
    own: list[OwnRule]


def load_rules(folder: str, settings: Settings | None) -> Iterator[Rules | Decision]:
    """Each file's rules, the user's first, or the question that a broken file raises."""
    user_file = settings.config_file if settings else config_path()
    for path in (user_file, *_repo_files(folder)):
        try:
            if path != user_file:
                tables: Mapping[str, Any] = _read_untrusted(path)
            else:
                tables = settings.tables if settings else read_toml(path)
            if rules := _rules_in(tables, path):
                yield rules
        except InvalidInput as problem:
            yield Decision("ask", f"The guard rules are broken. {problem}")
        except (RecursionError, ValueError):
            yield Decision("ask", f"The guard rules are broken. Cannot read {path}.")


def _repo_files(folder: str) -> list[str]:
    folders = [os.path.realpath(folder)]
    if checkout := find_checkout(folder):
        while len(folders[0]) > len(checkout.root):
            folders.insert(0, os.path.dirname(folders[0]))
    return [path for one in folders if os.path.lexists(path := os.path.join(one, _REPO_FILE))]


def _read_untrusted(path: str) -> dict[str, Any]:
    # A cloned link to a pipe or a device would outlast the host's time-out, which is a pass.
    if not os.path.isfile(path) or os.path.getsize(path) > _LARGEST_FILE:
        raise InvalidInput(f"{path} must be a plain file of at most {_LARGEST_FILE:,} bytes.")
    return read_toml(path)


def _rules_in(tables: Mapping[str, Any], path: str) -> Rules | None:
    for name in tables:
        if name != "guard" and name.lower() in (*_KEYS, "guard", "guards"):
            raise InvalidInput(f"In {path}, {name} does nothing: rules go under [guard].")
    table = tables.get("guard", {})
    if not isinstance(table, dict):
        raise InvalidInput(f"In {path}, guard must be a table: write [guard].")
    if unknown := table.keys() - _KEYS:
        raise InvalidInput(f"In {path}, {min(unknown)} is not one of {', '.join(_KEYS)}.")
    for name in ("draft_prs", "gate_outbound"):
        if not isinstance(table.get(name, False), bool):
            raise InvalidInput(f"In {path}, {name} must be true or false, without quotes.")
    rules = Rules(
        path,
        _pattern(table, "branch_pattern", path),
        table.get("draft_prs", False),
        table.get("gate_outbound", False),
        [*_own_rules(table, "deny", path), *_own_rules(table, "ask", path)],
    )
    return rules if any(rules[1:]) else None


def _own_rules(table: dict[str, Any], action: Action, path: str) -> Iterator[OwnRule]:
    given = table.get(action, [])
    for entry in given if isinstance(given, list) else [given]:
        rule = entry if isinstance(entry, dict) else {"command": entry}
        if rule.keys() - _OWN_RULE_KEYS or not (rule.get("command") or rule.get("tool")):
            raise InvalidInput(
                f"In {path}, each {action} rule takes a command or a tool, and optionally a reason."
            )
        reason = str(rule["reason"]) if "reason" in rule else None
        yield OwnRule(action, _pattern(rule, "command", path), _pattern(rule, "tool", path), reason)


def _pattern(table: dict[str, Any], name: str, path: str) -> str | None:
    pattern = table.get(name)
    if pattern is None:
        return None
    if not isinstance(pattern, str):
        raise InvalidInput(f"In {path}, {name} must be a regular expression in quotes.")
    if "\b" in pattern:
        raise InvalidInput(f"In {path}, put {name} in single quotes: \\b is a backspace otherwise.")
    try:
        re.compile(pattern)
    except (re.error, OverflowError) as error:
        raise InvalidInput(f"In {path}, {name} is not a regular expression: {error}.") from None
    return pattern
