"""Who made the model that answered. The protocol says nothing: most servers speak several."""

import re
from urllib.parse import urlsplit

from memkit.models.chat import Turn

# The words in the names of each vendor's models.
_NAMES = {
    "Anthropic": "anthropic|claude|opus|sonnet|haiku|fable",
    "OpenAI": "chatgpt|gpt|codex|o[1-9]",
    "Google": "gemini|gemma|codegemma",
    "DeepSeek": "deepseek",
    "Meta": "llama|codellama",
    "Mistral": "mistral|mixtral|codestral|devstral|magistral|ministral",
    "Alibaba": "qwen|qwq",
    "xAI": "grok",
    "Moonshot": "kimi",
    "Zhipu": "glm",
    "MiniMax": "minimax",
    "Microsoft": "phi",
    "IBM": "granite",
    "Cohere": "cohere|command-[ar]",
    "Amazon": "amazon.nova",
    "Nvidia": "nemotron",
    "Ai2": "olmo",
    "Hugging Face": "smollm",
}
# Known for models alone. Advice may well name another vendor for its other products.
_LABS = {"Anthropic", "OpenAI", "xAI"}
# These serve only their own models, whatever name was asked for.
_HOSTS = {
    "api.anthropic.com": "Anthropic",
    "api.openai.com": "OpenAI",
    "api.deepseek.com": "DeepSeek",
}


def vendors_of(turn: Turn) -> set[str]:
    """Empty if unknown; several for a model that one vendor built on another's."""
    if vendor := _HOSTS.get(urlsplit(f"//{turn.host}").hostname or ""):
        return {vendor}
    # What comes before a slash is a folder or a proxy's route, such as openai/ for any server.
    name = turn.model.lower().rpartition("/")[2]
    return {
        vendor
        for vendor, words in _NAMES.items()
        if re.search(rf"(?<![a-z0-9])(?:{words})(?![a-z])", name)
    }


def without_names(text: str, speakers: list[Turn], *, unless_in: str) -> str:
    """The text without the speakers' model and vendor names, save those under discussion."""
    # A name with no digit or dash, such as "local", is likely to be a word as well.
    names = {re.escape(turn.model) for turn in speakers if re.search(r"[\d-]", turn.model)}
    for vendor in {vendor for turn in speakers for vendor in vendors_of(turn)}:
        names |= {*_NAMES[vendor].split("|"), *_LABS & {vendor}}
    longest_first = "|".join(sorted(names, key=len, reverse=True))

    def hidden(match: re.Match[str]) -> str:
        return match[0] if match["name"].lower() in unless_in.lower() else "[a model]"

    pattern = rf"(?i)\b(?P<name>{longest_first})(?:[ -]?\d+(?:\.\d+)?[a-z]?)?(?![\w])"
    return re.sub(pattern, hidden, text) if names else text
