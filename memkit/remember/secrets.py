"""Masking credentials. Only shapes that can be nothing else: hashes and ids are left alone."""

import re
from functools import cache

MASK = "[masked]"

# (kind, any of these must be in the text, pattern whose group `secret` is replaced).
# The cheap test comes first because compiling a pattern is a tenth of a command's start-up.
_SHAPES = (
    # After a host's colon, digits and then a path that holds an @ are a port and not a password.
    ("password in a URL", "://",
        r"://[^\s/:?#]*:(?!\d+(?:[?#,;]|/[^\s@]*[/=?][^\s@]*@|/@|/[\w-]+@\d))"
        r"(?P<secret>[^\s@]{1,500}(?:@[^\s@/,]+)*)@"),
    ("password in a URL", "@tcp( @unix( jdbc:oracle",
        r"(?:jdbc:oracle:\w+:[^\s/@]+/|(?<![^\s\"'=])[\w.-]+:(?=\S{1,500}@(?:tcp|unix)\())"
        r"(?P<secret>[^\s@]+)@"),
    ("password in a URL", ":// ;Password= ;password= ;Pwd= ;PWD=",
        r"[?&#;](?i:password|passwd|pwd|sig|(?:access|auth|api|id|private|refresh)?_?token"
        r"|api_?key|(?:client_)?secret)=(?P<secret>[^\s&#;'\"]+)"),
    ("GitHub token", "ghp_ gho_ ghu_ ghs_ ghr_ github_pat_",
        r"\b(?P<secret>gh[pousr]_[A-Za-z0-9]{20,}|github_pat_\w{20,})"),
    ("GitLab token", "glpat-", r"\b(?P<secret>glpat-[\w.-]{19,}[\w-])"),
    ("API key", "sk-", r"(?<![\w-])(?P<secret>sk-(?=[\w-]{0,200}[A-Z0-9][\w]{12})[\w-]{20,})"),
    ("Stripe key", "k_live_ k_test_ whsec_",
        r"\b(?P<secret>(?:[sr]k_(?:live|test)|whsec)_[A-Za-z0-9]{16,})"),
    ("Slack token", "xox xapp-", r"\b(?P<secret>(?:xox[abeprs]|xapp)-[A-Za-z0-9-]{10,})"),
    ("webhook address", "hooks.slack.com /api/webhooks/",
        r"(?:hooks\.slack\.com/services|/api/webhooks)/(?P<secret>[\w/-]{20,})"),
    ("AWS key", "AKIA ASIA", r"\b(?P<secret>A[KS]IA[A-Z0-9]{16})\b"),
    ("AWS key", "SECRET ecret",
        r"(?i:secret[_ ]?(?:access[_ ]?)?key)(?: is|[\"']? ?[=:])? ?[\"']?"
        r"(?P<secret>[A-Za-z0-9/+]{40})(?![\w/+])"),
    ("Azure key", "AccountKey=", r"AccountKey=(?P<secret>[A-Za-z0-9/+]{40,}=*)"),
    ("Google key", "AIza ya29. GOCSPX-",
        r"\b(?P<secret>AIza[\w-]{30,}|ya29\.[\w.-]{30,}|GOCSPX-[\w-]{20,})"),
    ("access token", "npm_ hf_ gsk_ dop_v1_ shpat_ lin_api_ xai- pypi- hvs. SG.",
        r"\b(?P<secret>(?:npm_|hf_|gsk_|dop_v1_|shpat_|lin_api_|xai-)[A-Za-z0-9]{30,}"
        r"|pypi-Ag[\w-]{30,}|hvs\.[\w-]{24,}|SG\.[\w-]{16,}\.[\w-]{16,})"),
    ("signed token", "eyJ", r"(?<![\w-])(?P<secret>eyJ[\w-]{8,}\.[\w-]{8,}\.[\w-]{8,})"),
    ("authorization header", "earer uthorization",
        r"(?i:\bbearer|authorization: (?:basic|token)) "
        r"(?P<secret>(?=[A-Za-z._~+/-]{0,200}[0-9=])[\w.~+/-]{16,}=*)"),
)  # fmt: skip
_HINTS = sorted({hint for _, hints, _ in _SHAPES for hint in hints.split()})
_KEY_BEGINS = r"-----BEGIN [A-Z0-9 ]{0,30}PRIVATE KEY(?: BLOCK)?-----"
_KEY_ENDS = r"-----END [A-Z0-9 ]{0,30}PRIVATE KEY(?: BLOCK)?-----"
_KEY_LINE = r"[A-Za-z0-9+/=]+|(?:Proc-Type|DEK-Info|Version|Comment): .*"


def mask(text: str) -> tuple[str, tuple[str, ...]]:
    """The text without its credentials, and the kinds that were found."""
    kinds: list[str] = []
    if "PRIVATE KEY" in text:
        # Without its last line, a key runs for as long as the text looks like one.
        body = rf"(?s:(?:(?!-----BEGIN).)*?){_KEY_ENDS}|(?:(?:\s|\\n)*[A-Za-z0-9+/=]{{16,}})+|\Z"
        text, count = re.subn(f"{_KEY_BEGINS}(?:{body})", MASK, text)
        kinds += ["private key"] * count
    if any(map(text.__contains__, _HINTS)):
        for kind, hints, pattern in _SHAPES:
            if any(map(text.__contains__, hints.split())):
                masked = _compiled(pattern).sub(_masked, text)
                kinds += [kind] * (masked != text)
                text = masked
    return text, tuple(dict.fromkeys(kinds))


def masking_message(kinds: tuple[str, ...]) -> str:
    return f"Masked before storing: {', '.join(kinds)}. --allow-secrets stores it as given."


class LineMasker:
    """Masks texts in order, so that a private key is caught when it arrives a line at a time."""

    def __init__(self) -> None:
        self._in_key = False

    def mask(self, text: str) -> tuple[str, tuple[str, ...]]:
        if self._in_key:
            self._in_key = bool(re.fullmatch(_KEY_LINE, text))
            if self._in_key or re.search(_KEY_ENDS, text):
                return MASK, ("private key",)
        if "PRIVATE KEY" in text and not re.search(_KEY_ENDS, text):
            self._in_key = bool(re.search(_KEY_BEGINS, text))
        return mask(text)


@cache
def _compiled(pattern: str) -> re.Pattern[str]:
    # A token starts a word, also after an escaped line break in a log.
    return re.compile(pattern.replace(r"\b(?P", r"(?:\b|(?<=\\[nrt]))(?P"))


def _masked(match: re.Match[str]) -> str:
    secret = match["secret"]
    if re.fullmatch(r"\$[A-Z_]+|\$?\{[^}]*\}+|<[^>]*>|\*+", secret):  # A placeholder for one.
        return match[0]
    start, end = match.span("secret")
    return match.string[match.start() : start] + MASK + match.string[end : match.end()]
