"""The shape that every clause is read into."""

from .clauses import Phrase, terms
from .lexicon.grammar import CEASED, CONTENT, DATED, HAVE, LATELY, NAME, NOW, NUMBER, VAGUE
from .lexicon.kinds import TOPICS
from .lexicon.relations import UNKNOWN
from .words import Word

USER = "user"  # I, my, User, the user
WE = "we"  # we, you, and whoever an order is given to

# Only what is HOLDING can replace or be replaced. The rest stays true whatever comes later.
HOLDING, HAPPENED, SUPPOSED = "holding", "happened", "supposed"

_ANONYMOUS = frozenset(
    """he she it they that this these those his her its their some many several few
    one-of another someone somebody something""".split()
)

Terms = tuple[str, ...]


class Change:
    """A report that something is different now: what changed, from what, to what."""

    __slots__ = ("arrived", "ended", "firm", "theme", "verb")

    def __init__(
        self, verb: str, theme: list[Word], ended: list[Word], arrived: list[Word], *, firm: bool
    ) -> None:
        self.verb = verb  # "" for a mere contrast: "uv instead of pip"
        self.theme = theme
        self.ended = ended
        self.arrived = arrived
        self.firm = firm  # False while it is under way, or if the verb may mean less


class Claim:
    """One statement: under some conditions, an attribute of a subject has a value.

    The defaults are class attributes so that reading a clause sets only what the clause says.
    """

    subject: Terms = ()
    person = False  # the subject is somebody, or something known by name alone
    attribute: Terms = ()
    arity = UNKNOWN
    value: Terms = ()
    conditions: Terms = ()  # when and where it holds
    slot = ""  # conditions, subject and attribute: the question that the value answers

    negated = False
    mood = HOLDING
    cues = 0
    modal = ""
    verb = ""  # with opposites folded together: "hates" is a negated "like"
    said = ""  # the verb as it was said
    passive = False
    nominal = False  # the attribute is a noun: "her manager is ...", "port: ..."
    preposition = ""  # of a location: "on Zoom" and "in Room 4" may both be true
    manner: Word | None = None  # an adverb that is no cue
    change: Change | None = None
    _roots: frozenset[str] | None = None

    def __init__(self, words: list[Word]) -> None:
        self.words = words
        self.subject_words: list[Word] = []
        self.value_words: list[Word] = []
        self.phrases: list[Phrase] = []  # conditions and details alike

    def set_value(self, words: list[Word]) -> None:
        """Make `words` the value."""
        self.value_words, self.value = words, terms(words)

    @property
    def is_order(self) -> bool:
        """Whether the clause is a standing instruction: "Run the tests"."""
        return not self.subject_words and self.change is None

    @property
    def is_anonymous(self) -> bool:
        """Whether the subject is known only from a context that is lost: "it", "some tests"."""
        if self.verb == "be" and self.subject_words and self.subject_words[0].term in ("a", "an"):
            return not self.nominal and self.attribute != ("exist",)
        return not _ANONYMOUS.isdisjoint(self.subject[:1])

    @property
    def is_pending(self) -> bool:
        """Whether the clause says that something has not happened yet."""
        return self.negated and self.mood == HAPPENED and any(w.tag == HAVE for w in self.words)

    @property
    def signals_change(self) -> bool:
        """Whether the clause says that something is different from before."""
        if self.change:
            return True
        return bool(self.cues & (NOW | LATELY | CEASED | DATED)) and self.mood != SUPPOSED

    @property
    def hinted_attribute(self) -> str:
        """What a bare name may be a value of: "we moved to" a town, "I joined" a firm."""
        named = self.change.arrived if self.change else self.value_words
        if not named or self.negated or not all(word.tag == NAME for word in named):
            return ""
        if self.attribute in (("join",), ("be", "at")):
            return "employer"
        is_bare_move = self.said == "move" and self.attribute == ("use",)
        return "home" if is_bare_move and named[-1].kind in ("", "region") else ""

    @property
    def roots(self) -> frozenset[str]:
        """Every telling word of the clause."""
        if self._roots is None:
            self._roots = frozenset(
                [w.root for w in self.words if w.tag in CONTENT and w.term not in VAGUE]
            )
        return self._roots

    @property
    def topics(self) -> set[str]:
        """The parts of life, and the kinds of thing, that the clause touches."""
        topics = {word.topic for word in self.words if word.topic and word.tag != NUMBER}
        if self.attribute and self.attribute[0] in TOPICS:
            topics.add(TOPICS[self.attribute[0]])
        return topics

    def __repr__(self) -> str:
        return f"Claim({ {name: part for name, part in vars(self).items() if name != 'words'} })"
