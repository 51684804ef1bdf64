"""The simple commands in a shell script, wherever they are nested, by tree-sitter's grammar."""

import re
from collections.abc import Sequence

import tree_sitter_bash
from tree_sitter import Language, Node, Parser

from memkit.agents.guards.words import PLAIN, UNKNOWN, Command

_BASH = Language(tree_sitter_bash.language())
_BACKTICKED = r"(?s)\\.|`((?:\\.|[^`\\])*)`"
_HERE_DOCUMENT_LINE = r"""(?<!<)(<<-? *['"]?\w+['"]?)((?: *[\d&]?>>?&? *[^\s;|&]+)*)(.*)"""
_REDIRECTS = ("file_redirect", "heredoc_redirect", "herestring_redirect")
_CHAINS = ("list", "pipeline", "negated_command")
# What these print is a name, a path, or the exports that set a tool up.
_PRINTS_PLAIN_TEXT = frozenset(
    """
    brew conda date direnv dircolors fnm micromamba minikube mise mktemp nodenv opam pwd pyenv
    rbenv ssh-agent starship whoami zoxide
    """.split()
)
_GIT_PRINTS_A_NAME = {"--show-current", "rev-parse", "symbolic-ref", "describe", "merge-base"}


class Script:
    """`commands` in the order written. Unless `intact`, some of the text was not understood."""

    def __init__(self, text: str) -> None:
        self.commands: list[Command] = []
        self.intact = True
        self._read(text)

    def _read(self, text: str) -> None:
        root = _parse(text)
        if root.has_error and "<<" in text:
            root = _parse(re.sub(_HERE_DOCUMENT_LINE, _reordered, text))
        self.intact &= not root.has_error
        self._visit(root)

    def _visit(self, node: Node, stdin: str | None = None, redirects: Sequence[Node] = ()) -> str:
        """Collect the commands in a node, and return what it prints."""
        if node.type == "command":
            return self._command([*node.children, *redirects], stdin)
        if node.type == "redirected_statement" and (body := node.child_by_field_name("body")):
            return self._visit(body, stdin, [*node.named_children[1:], *redirects])
        if node.type == "heredoc_redirect":
            return self._command([node], stdin)
        if node.type == "command_substitution":
            return self._substitution(node)
        children = node.named_children
        # Each && nests the chain before it, which would exhaust the stack.
        while node.type == "list" and children[0].type == "list":
            children[:1] = children[0].named_children
        # The grammar hangs a redirection on a whole chain, though it belongs to the last command.
        last = children.pop() if children and node.type in _CHAINS else None
        for child in children:
            printed = self._visit(child, stdin)
            stdin = printed if node.type == "pipeline" else stdin
        if last:
            return self._visit(last, stdin, redirects)
        if redirects:
            self._command(redirects, None)
        return UNKNOWN

    def _command(self, parts: Sequence[Node], stdin: str | None) -> str:
        pieces: list[Node] = []
        followers: list[Node] = []
        pending = list(reversed(parts))
        while pending:
            part = pending.pop()
            if part.type == "file_redirect":
                # Arguments that follow a redirection are parsed as more of its targets.
                targets = part.children_by_field_name("destination")
                pieces += targets[1:]
                for target in targets[:1]:
                    self._visit(target)
            elif part.type == "herestring_redirect":
                stdin = self._word(part.named_children[-1])
            elif part.type == "heredoc_redirect":
                stdin = self._here_document(part)
                arguments = part.children_by_field_name("argument")
                for child in part.named_children:
                    if child in arguments or child.type in _REDIRECTS:
                        pending.append(child)
                    elif not child.type.startswith("heredoc_"):
                        followers.append(child)
            elif part.type in ("variable_assignment", "subshell", "comment"):
                self._visit(part)
            else:
                pieces.append(part)
        commands = [Command(words, stdin) for words in self._lines(pieces) if words]
        self.commands += commands
        printed = _printed_by(commands[-1]) if commands else UNKNOWN
        # The rest of a here-document's first line is parsed as part of the redirection.
        for follower in followers:
            self._visit(follower, printed if follower.type == "pipeline" else None)
        return printed

    def _lines(self, pieces: Sequence[Node]) -> list[list[str]]:
        """Words, mending where the grammar splits one or runs on into a line that starts `\\`."""
        lines: list[list[str]] = [[]]
        previous = None
        for piece in pieces:
            if _text(piece).startswith("\n"):
                lines.append([self._word(piece).lstrip()])
            elif previous and _touch(previous, piece):
                lines[-1][-1] += self._word(piece)
            else:
                lines[-1].append(self._word(piece))
            previous = piece
        return lines

    def _word(self, node: Node) -> str:
        text = _text(node)
        if node.type == "raw_string":
            return text[1:-1]
        if node.type == "ansi_c_string":
            return (
                text[2:-1].encode("latin-1", "backslashreplace").decode("unicode_escape", "ignore")
            )
        if node.type == "string":
            return self._expanded(node, r'\\([$`"\\])|\\\n')[1:-1]
        if node.type in ("concatenation", "command_name", "translated_string"):
            return "".join(map(self._word, node.children))
        if text.strip() in ("$SHELL", "${SHELL}", "$BASH"):
            return "sh"
        if node.type == "$":  # Of $"text".
            return ""
        if not node.children:
            return re.sub(r"\\(.)|\\\n", r"\1", text)
        printed = self._visit(node)
        is_plain = node.type in ("process_substitution", "arithmetic_expansion")
        return PLAIN if is_plain or printed == PLAIN else UNKNOWN

    def _expanded(self, node: Node, escape: str) -> str:
        """The text of a string or here-document, with each expansion replaced by its mark."""
        source, done, text = node.text or b"", 0, ""
        for child in node.named_children:
            if not child.type.endswith("_content"):
                # The grammar counts the spaces before an expansion as part of it.
                start = child.end_byte - node.start_byte - len((child.text or b"").lstrip())
                text += source[done:start].decode(errors="replace") + self._word(child)
                done = child.end_byte - node.start_byte
        return re.sub(escape, r"\1", text + source[done:].decode(errors="replace"))

    def _substitution(self, node: Node) -> str:
        if _text(node).lstrip().startswith("`"):
            before = len(self.commands)
            self._backticks(_text(node))
            printed = [_printed_by(command) for command in self.commands[before:]]
        else:
            printed = [self._visit(child) for child in node.named_children]
        return PLAIN if printed == [PLAIN] else UNKNOWN

    def _backticks(self, text: str) -> None:
        """By their text: the grammar fuses neighbouring ones, and skips those in documents."""
        for inner in filter(None, re.findall(_BACKTICKED, text)):
            self._read(re.sub(r"\\([$`\\])", r"\1", inner))

    def _here_document(self, redirect: Node) -> str:
        parts = {child.type: child for child in redirect.children}
        if not (body := parts.get("heredoc_body")):
            return ""
        text = _text(body)
        if "heredoc_start" in parts and set(_text(parts["heredoc_start"])) & set("'\"\\"):
            return text
        # The grammar misses an expansion that follows indentation.
        if (flush := re.sub(r"(?m)^\s+(?=\$)", "", text)) != text or (
            text.startswith("$") and not body.named_children and body.start_point.column
        ):
            again = Script(f"cat <<{PLAIN}END\n{flush.rstrip()}\n{PLAIN}END")
            self.intact &= again.intact
            self.commands += again.commands[:-1]
            return (again.commands and again.commands[-1].stdin) or UNKNOWN
        self._backticks(text)
        return self._expanded(body, r"\\([$`\\])|\\\n")


def _parse(text: str) -> Node:
    return Parser(_BASH).parse(text.encode(errors="replace") + b"\n").root_node


def _reordered(line: re.Match[str]) -> str:
    """The grammar takes neither `<<EOF 2>&1 | tail` nor `<<EOF; ls`, but takes equivalents."""
    opening, redirections, rest = line.groups()
    return f"{redirections} {opening} {rest.rstrip('; ').replace(';', ' &&')}"


def _printed_by(command: Command) -> str:
    program, arguments = command.program, command.words[1:]
    if program in ("echo", "printf"):
        shown = (word for word in arguments if word not in ("-e", "-n", "%s", "%s\\n"))
        return " ".join(shown).replace("\\n", "\n")
    if program == "cat" and not arguments:
        return command.stdin or UNKNOWN
    names_something = program == "git" and not _GIT_PRINTS_A_NAME.isdisjoint(arguments)
    return PLAIN if names_something or program in _PRINTS_PLAIN_TEXT else UNKNOWN


def _touch(left: Node, right: Node) -> bool:
    gap = right.start_byte - left.end_byte
    continued = gap == 2 and right.start_point.column == 0
    return gap == 0 or continued


def _text(node: Node) -> str:
    return (node.text or b"").decode(errors="replace")
