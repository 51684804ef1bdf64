"""The notations that lexicons are written in. Strings load far faster than nested literals."""


def words(text: str) -> frozenset[str]:
    """Read a set of words separated by spaces."""
    return frozenset(text.split())


def entries(text: str) -> list[str]:
    """Read a list of entries separated by commas."""
    return " ".join(text.split()).split(", ")


def labelled(groups: dict[str, str]) -> dict[str, str]:
    """Map each word of each group to the group's label."""
    return {word: label for label, group in groups.items() for word in group.split()}


def led(text: str) -> dict[str, str]:
    """Map the words of each comma-separated group to the first word of the group."""
    return {word: group[0] for group in map(str.split, text.split(",")) for word in group[1:]}
