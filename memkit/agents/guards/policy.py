"""Weighing one call against the rules. Whatever cannot be worked out becomes a question."""

import re
from collections.abc import Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from memkit.agents.cpu_limit import cpu_limit
from memkit.agents.guards.acts import Act
from memkit.agents.guards.commands import CommandLine, command_acts, may_act, words_in
from memkit.agents.guards.rules import Decision, OwnRule, Rules
from memkit.agents.guards.tools import tool_acts
from memkit.agents.guards.words import UNKNOWN, Command, is_known, known_start, parse_arguments
from memkit.agents.guards.wrappers import GIT_OPTIONS

_CPU_SECONDS = 0.6
# The regex engine looks for signals only between steps, and a step can scan its whole subject.
_LONGEST_SUBJECT = 50_000
_AT_RUN_TIME = "a value known only at run time"


class Call(NamedTuple):
    tool: str
    command: str | None
    arguments: Mapping[str, Any]
    folder: str


def weigh(call: Call, rule_sets: Sequence[Rules]) -> list[Decision]:
    decisions: list[Decision] = []
    try:
        with cpu_limit(_CPU_SECONDS):
            # Kept as they come, so that a repository's slow pattern cannot undo the user's denial.
            for decision in _decisions(call, rule_sets):
                decisions.append(decision)
    except (TimeoutError, RecursionError):
        origins = " and ".join(rules.origin for rules in rule_sets)
        decisions.append(
            _ask(f"The guard gave up: the call, or a pattern in {origins}, is too complex.")
        )
    except ImportError as error:
        from memkit.upkeep.unpacked import explain_import_error

        advice = explain_import_error(error) or f"Install memkit again ({error})."
        decisions.append(_ask(f"The guard cannot load its shell parser. {advice}"))
    return decisions


def _decisions(call: Call, rule_sets: Sequence[Rules]) -> Iterator[Decision]:
    commands: list[Command] = []
    if call.command is None:
        acts = list(tool_acts(call.tool, call.arguments))
    else:
        suspect = any(_could_apply(rules, call.command) for rules in rule_sets)
        reads_commands = any(_reads_commands(rules) for rules in rule_sets)
        if suspect or (reads_commands and any(mark in call.command for mark in f"$`{UNKNOWN}")):
            line = CommandLine(call.command)
            commands = line.commands
            if suspect and not line.intact:
                yield _ask("The guard cannot parse this command. Write it more simply.")
        if any(one.program == UNKNOWN and len(one.words) == 1 for one in commands):
            yield _ask(f"The command to run is {_AT_RUN_TIME}. Spell it out.")
        acts = [act for command in commands for act in command_acts(command)]
    for rules in rule_sets:
        for act in acts:
            yield from _built_in(rules, act, call.folder)
        for rule in rules.own:
            yield from _own(rule, rules.origin, call.tool, commands)


def _reads_commands(rules: Rules) -> bool:
    return _has_built_in(rules) or any(rule.command for rule in rules.own)


def _has_built_in(rules: Rules) -> bool:
    return bool(rules.branch_pattern or rules.draft_prs or rules.gate_outbound)


def _could_apply(rules: Rules, text: str) -> bool:
    if _reads_commands(rules) and may_act(text):
        return True
    starts = [_literal_start(rule.command) for rule in rules.own if rule.command]
    words = " ".join(words_in(text)) if starts else ""
    return any(re.split(r"[^\w-]", start)[0] in words for start in starts)


def _built_in(rules: Rules, act: Act, folder: str) -> Iterator[Decision]:
    if act.kind == "outbound" and rules.gate_outbound:
        doubt = "" if act.certain else f"Depending on {_AT_RUN_TIME}, "
        yield _ask(
            f"{doubt}{'this' if doubt else 'This'} {act.detail}, which needs a person's approval "
            f"(gate_outbound in {rules.origin})."
        )
    elif act.kind == "undrafted" and rules.draft_prs:
        reason = f"Pull requests must start as drafts: {act.detail} (draft_prs in {rules.origin})."
        yield Decision("deny" if act.certain else "ask", reason)
    elif act.kind == "branch" and (pattern := rules.branch_pattern):
        demand = f"New branches must match {pattern} (branch_pattern in {rules.origin})"
        if not is_known(act.detail):
            yield _ask(f"{demand}, and this name is {_AT_RUN_TIME}. Spell it out.")
        elif not re.match(pattern, act.detail[:_LONGEST_SUBJECT]) and not (
            act.unless_exists and _branch_exists(act.detail, folder)
        ):
            reason = f"{demand}, and {act.detail[:200]!r} does not."
            yield Decision("deny" if act.certain else "ask", reason)


def _own(rule: OwnRule, origin: str, tool: str, commands: Sequence[Command]) -> Iterator[Decision]:
    if rule.tool and not re.fullmatch(rule.tool, tool[:_LONGEST_SUBJECT]):
        return
    named = f"the {rule.action} rule '{rule.command or rule.tool}' in {origin}"
    matched = Decision(rule.action, f"This matches {named}. {rule.reason or ''}".rstrip())
    if not rule.command:
        yield matched
        return
    pattern, start = _ending_between_words(rule.command), _literal_start(rule.command)
    for command in commands:
        for spelling in _spellings(command):
            known = known_start(spelling)
            if pattern.match(spelling[:_LONGEST_SUBJECT]):
                yield matched
            elif known and known != spelling and start.startswith(known):
                yield _ask(f"Depending on {_AT_RUN_TIME}, this matches {named}.")
            elif len(spelling) > _LONGEST_SUBJECT and spelling.startswith(start):
                yield _ask(f"This command is too long to check against {named}.")


def _spellings(command: Command) -> set[str]:
    """As typed, without the program's folder, and without options before the subcommand."""
    rest = command.words[1:]
    spec = GIT_OPTIONS if command.program == "git" else "-n|--namespace= --context= --profile="
    bare = parse_arguments(rest, spec, leading=True).operands
    forms = (command.words, [command.program, *rest], [command.program, *(bare or rest)])
    return {" ".join(words) for words in forms}


def _ending_between_words(pattern: str) -> re.Pattern[str]:
    """So that `rm` does not match rmdir."""
    flags, body = re.findall(r"(?s)^((?:\(\?[a-z]+\))*)(.*)", pattern)[0]
    return re.compile(rf"{flags}(?:{body})(?!(?<=\w)\w)", re.DOTALL)


def _literal_start(pattern: str) -> str:
    """Text with which every match of the pattern begins."""
    ungrouped, count = re.sub(r"\\.|\[[^]]*\]", "", pattern), 1
    while count:
        ungrouped, count = re.subn(r"\([^()]*\)", "", ungrouped)
    if "|" in ungrouped:
        return ""
    start: str = re.findall(r"^\^?((?:[\w /=:-](?![?*{]))*)", pattern)[0]
    return start


def _branch_exists(name: str, folder: str) -> bool:
    import subprocess

    command = ["git", "-C", folder, "show-ref", "--quiet", "--verify", f"refs/heads/{name}"]
    try:
        return not subprocess.run(command, capture_output=True, timeout=2).returncode
    except (OSError, ValueError, subprocess.TimeoutExpired):
        return False


def _ask(reason: str) -> Decision:
    return Decision("ask", reason)
