"""Use similarity of meaning, given as plain numbers, to catch a change that shares no word.

Facts that are alike are as often both true, so similarity only says *which* fact a reported change
concerns. At most it raises one dispute. It never replaces a fact, nor merges one.
"""

from collections.abc import Sequence

from .claim import HOLDING, SUPPOSED, Claim
from .judging import compare
from .lexicon.grammar import ALSO, CEASED, LATELY, NOW
from .links import SPEAKERS, link_between, roots
from .reading import Reading
from .suspicions import are_separate_events
from .verdict import UNRELATED, Verdict

_LEAST = 0.3
# What a report needs on top of that if it only tells of something recent, and again if it names
# the old fact's subject, which makes any two sentences alike.
_MERE_NEWS = 0.15
_SHARED_NAME = 0.3
_MAY_HAVE_ENDED = Verdict("dispute", "The new fact reports a change, and is close in meaning.")
_WORTH_ASKING = Verdict("add", "The two facts are close in meaning.", unclear=True)
_NEVER = float("inf")


def reconsider(
    new: Reading,
    olds: Sequence[Reading],
    verdicts: Sequence[Verdict | None],
    similarities: Sequence[float],
    *,
    chance: float = 0.0,
) -> list[Verdict]:
    """Amend the verdicts of `judge`. A fact that only its similarity proposed has None.

    A similarity is a cosine, near zero for unrelated texts. `chance` is what the luckiest
    unrelated fact may reach, in a store of this size.
    """
    least = max(_LEAST, chance)
    amended = [verdict or UNRELATED for verdict in verdicts]
    explained = [at for at, verdict in enumerate(amended) if verdict.action != "add"]
    suspects = []
    for at, (old, similarity) in enumerate(zip(olds, similarities, strict=True)):
        if at in explained or similarity < least:
            continue
        verdict = verdicts[at] or compare(old, new)
        if verdict.action in ("update", "dispute"):
            suspects.append(at)
        elif verdict == UNRELATED or verdict.unclear:
            if similarity >= least + _surcharge(old, new):
                suspects.append(at)
        else:
            continue  # The words show why both hold.
        amended[at] = _WORTH_ASKING
    if suspects and all(amended[at].action == "dispute" for at in explained):
        closest = max(explained + suspects, key=similarities.__getitem__)
        if closest in suspects:
            amended[closest] = _MAY_HAVE_ENDED
    return amended


def _surcharge(old: Reading, new: Reading) -> float:
    """Return how much more than the least similarity it takes to suspect `old`."""
    return min((_between(was, now) for was in old.claims for now in new.claims), default=_NEVER)


def _between(old: Claim, new: Claim) -> float:
    is_switch = bool(new.change and new.change.verb)  # "X instead of Y" only contrasts
    is_change = is_switch or bool(new.cues & (NOW | CEASED))
    if not (is_change or new.cues & LATELY) or new.cues & ALSO or new.mood == SUPPOSED:
        return _NEVER
    if old.mood != HOLDING or not link_between(old, new) or are_separate_events(old, new):
        return _NEVER
    if old.is_order and not is_switch:
        return _NEVER  # rules stand side by side until one is withdrawn
    named = old.subject not in SPEAKERS and bool(roots(old.subject_words) & new.roots)
    return _MERE_NEWS * (not is_change) + _SHARED_NAME * named
