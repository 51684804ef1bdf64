"""From a command line to the commands that it runs, and from each of those to its acts."""

import re
from collections.abc import Iterator

from memkit.agents.guards.acts import Act
from memkit.agents.guards.forges import forge_acts
from memkit.agents.guards.git import SUBCOMMANDS, git_acts
from memkit.agents.guards.publishing import BUILD_TOOLS, MAILERS, PUBLISHERS, publishing_acts
from memkit.agents.guards.requests import curl_acts
from memkit.agents.guards.words import Command, is_known
from memkit.agents.guards.wrappers import INDIRECT, started_by

_PUBLISHING_PROGRAMS = {*PUBLISHERS, *BUILD_TOOLS, *MAILERS}
# Every command that has an act holds one of these words, or else an expansion.
_TELLING_WORDS = {
    *SUBCOMMANDS,
    *MAILERS,
    *INDIRECT,
    *("gh", "glab", "curl", "alias"),
    *(
        (subcommand or program).replace(".", " ").split()[-1]
        for program, subcommands in (PUBLISHERS | BUILD_TOOLS).items()
        for subcommand in subcommands
    ),
}


def words_in(text: str) -> set[str]:
    """Roughly, and without a parser: quotes are dropped, as a shell drops them."""
    unquoted = re.sub(r"\\\n|[\\'\"]", "", text)
    return {word.lstrip("-") for word in re.findall(r"[\w-]+", f"{text} {unquoted}")}


def may_act(text: str) -> bool:
    return not _TELLING_WORDS.isdisjoint(words_in(text))


class CommandLine:
    """Every command that a line would run, wrappers and what they wrap alike."""

    def __init__(self, text: str) -> None:
        self.commands: list[Command] = []
        self.intact = True
        self._add(text)

    def _add(self, started: Command | str) -> None:
        if isinstance(started, str):
            from memkit.agents.guards.syntax import Script

            script = Script(started)
            self.intact &= script.intact
            for command in script.commands:
                self._add(command)
        elif started.words:
            self.commands.append(started)
            for inner in started_by(started):
                self._add(inner)


def command_acts(command: Command) -> Iterator[Act]:
    words = list(command.words[1:])
    if is_known(command.program):
        # npx takes a version after the name.
        yield from _program_acts(command.program.partition("@")[0], words)
    elif words and is_known(words[0]):
        # `$GIT push -f` is suspect, as `$PYTHON -m pytest` is not.
        for guess in ("git", "gh", "npm"):
            acts = _program_acts(guess, words)
            yield from (act._replace(certain=False) for act in acts if act.certain)


def _program_acts(program: str, words: list[str]) -> Iterator[Act]:
    if program == "git":
        yield from git_acts(words)
    elif program in ("gh", "glab"):
        yield from forge_acts(program, words)
    elif program == "curl":
        yield from curl_acts(words)
    elif program in _PUBLISHING_PROGRAMS:
        yield from publishing_acts(program, words)
