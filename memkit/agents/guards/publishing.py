"""Commands that publish a package or an image, or send mail."""

from collections.abc import Iterator, Sequence

from memkit.agents.guards.acts import MESSAGE, PUBLISH, Act
from memkit.agents.guards.words import UNKNOWN, parse_arguments

# A program, and the subcommands with which it publishes.
PUBLISHERS: dict[str, tuple[str, ...]] = {
    **dict.fromkeys(
        "bun cargo changeset deno flit hatch jsr lerna ovsx pdm poetry rye uv vsce".split(),
        ("publish",),
    ),
    **dict.fromkeys(("npm", "pnpm"), ("publish", "unpublish", "run publish", "run release")),
    **dict.fromkeys(
        ("docker", "podman", "buildah", "nerdctl"),
        ("push", "image push", "manifest push", "compose push"),
    ),
    **dict.fromkeys(("helm", "nuget", "oras"), ("push",)),
    **dict.fromkeys(("dart", "flutter"), ("pub publish",)),
    "dotnet": ("nuget push",),
    "gem": ("push", "yank"),
    "goreleaser": ("release",),
    "maturin": ("publish", "upload"),
    "mix": ("hex.publish",),
    "pod": ("trunk push",),
    "semantic-release": ("",),
    "twine": ("upload",),
    "yarn": ("publish", "npm publish"),
}
# These take several goals, in any order.
BUILD_TOOLS = {
    **dict.fromkeys(("mvn", "mvnw"), ("deploy", "perform")),
    **dict.fromkeys(("gradle", "gradlew", "sbt"), ("publish", "publishPlugins", "publishSigned")),
}
MAILERS = frozenset({"mail", "mailx", "msmtp", "mutt", "sendmail", "swaks"})
_OPTIONS = """
    --prefix= --workspace= -w= -F|--filter= -C|--dir|--directory= --cwd= --registry= --project=
    --config= --context= -H|--host= --manifest-path= -f|--file= --userconfig= --loglevel= --tag=
"""
_REHEARSALS = ("--dry-run", "--help", "-h", "--version", "--snapshot")


def publishing_acts(program: str, words: Sequence[str]) -> Iterator[Act]:
    # pnpm's -w is a flag, unlike npm's.
    given = parse_arguments(words, _OPTIONS.replace("-w=", "") if program == "pnpm" else _OPTIONS)
    if any(map(given.is_on, _REHEARSALS)):
        return
    operands = [word for word in given.operands if not word.startswith("+")]  # cargo +nightly
    if operands[:1] == ["workspace"]:
        del operands[:2]
    subcommands = [subcommand.split() for subcommand in PUBLISHERS.get(program, ())]
    goals = {operand.rpartition(":")[2] for operand in operands}
    builds_and_pushes = given.is_on("--push") and not {"build", "bake"}.isdisjoint(operands[:2])
    if program in MAILERS:
        yield MESSAGE
    elif (
        any(operands[: len(subcommand)] == subcommand for subcommand in subcommands)
        or goals.intersection(BUILD_TOOLS.get(program, ()))
        or builds_and_pushes
    ):
        yield PUBLISH
    elif subcommands and operands[:1] == [UNKNOWN]:
        yield PUBLISH._replace(certain=False)
