"""Function words, and the adverbs and idioms that colour a statement."""

from .notation import entries, labelled, words

# Tags for open-class words.
WORD, NAME, CODE, NUMBER = "word", "name", "code", "number"
CONTENT = frozenset((WORD, NAME, CODE, NUMBER))

# Tags for function words.
ARTICLE, OWNER, PRONOUN, GENITIVE = "article", "owner", "pronoun", "genitive"
BE, HAVE, DO, MODAL = "be", "have", "do", "modal"
PREPOSITION, OF, CONDITION, RELATIVE = "preposition", "of", "condition", "relative"
AND, COMMA, COLON, STOP, REASON = "and", "comma", "colon", "stop", "reason"
MARK, ADVERB = "mark", "adverb"
AUXILIARIES = frozenset((BE, HAVE, DO, MODAL))

TAGS = labelled(
    {
        ARTICLE: "the a an this these those",
        OWNER: "my our your his her their its",
        PRONOUN: "i we you he she they it me us him them there myself",
        GENITIVE: "'s",
        BE: "is are am was were be been being",
        HAVE: "has have had having",
        DO: "do does did",
        MODAL: "must should shall can may might could would will",
        PREPOSITION: """in on at to from with by for as into onto under over through via about
            after before during within without outside inside between across against per since
            until behind near off around above below toward towards than using except beyond
            throughout upon instead-of in-favor-of""",
        OF: "of",
        CONDITION: "when whenever while if unless whether once wherever",
        RELATIVE: "that which who where what whom whose",
        AND: "and or & + plus nor",
        COMMA: ",",
        COLON: ": =",
        STOP: ". ; ! ? but so then however — – -- -",
        REASON: "because otherwise although though",
        MARK: "( ) [ ] { } \" ' * **",
    }
)

# Cues are bits: a clause's cues are those of all its words together.
NOT, NOW, CEASED, ALSO, ONLY, MOSTLY = 1, 2, 4, 8, 16, 32
UNSURE, FORMERLY, DATED, SOMETIMES, AHEAD, LATELY = 64, 128, 256, 512, 1024, 2048

_CUES = {
    0: """always really very absolutely definitely totally truly certainly currently presently
        still please ever quite simply indeed fully completely entirely yet already directly
        strongly highly permanently officially successfully basically at-present""",
    NOT: "not never no neither",
    NOW: """now nowadays these-days from-now-on henceforth instead again actually correction""",
    LATELY: "just recently finally lately newly back-from",
    CEASED: "anymore",
    NOT | CEASED: "no-longer",
    ALSO: "also too additionally as-well moreover furthermore",
    ONLY: "only exclusively solely",
    MOSTLY: "mostly mainly primarily usually normally typically generally most-of-all",
    SOMETIMES: "sometimes occasionally often rarely seldom frequently temporarily",
    UNSURE: """maybe perhaps probably possibly apparently allegedly supposedly reportedly someday
        hopefully hypothetically ideally likely potentially tentatively almost nearly""",
    FORMERLY: "formerly previously originally initially used-to historically earlier",
    DATED: "yesterday today tonight ago",
    AHEAD: "tomorrow soon eventually going-to",
}
CUES = {word: cue for cue, group in _CUES.items() for word in group.split()}

CONTRACTIONS = {
    "can't": "can not",
    "cant": "can not",
    "cannot": "can not",
    "won't": "will not",
    "shan't": "shall not",
    "ain't": "is not",
    "dont": "do not",
    "doesnt": "does not",
    "didnt": "did not",
    "isnt": "is not",
    "arent": "are not",
    "im": "i am",
    "ive": "i have",
    "it's": "it is",
    "he's": "he is",
    "she's": "she is",
    "that's": "that is",
    "there's": "there is",
    "let's": "we should",
    "w/": "with",
    "w/o": "without",
    "->": "to",
    "→": "to",
}
CLITICS = {"n't": "not", "'m": "am", "'re": "are", "'ve": "have", "'ll": "will", "'d": "would"}

# A full stop after these does not end the sentence.
ABBREVIATIONS = words("dr mr mrs ms prof st jr sr inc ltd co corp vs etc approx mt ft")

# Several words that act as one, written "words>the one word", with verbs in their base form.
_IDIOMS = """no longer>no-longer, any more>anymore, any longer>anymore, no more>no-longer,
    instead of>instead-of, rather than>instead-of, in place of>instead-of, in favor of>in-favor-of,
    right now>currently, at the moment>currently, at present>currently, for now>currently,
    these day>these-days, from now on>from-now-on, from here on>from-now-on, go forward>from-now-on,
    start today>now, from today>now, as well>also, as well as>and, in addition>also,
    on the side>also, one day>someday, some day>someday, at some point>someday,
    most of all>most-of-all, best of all>most-of-all, most of the time>mostly, at all>really,
    at time>sometimes, in the past>formerly, back then>formerly, a lot>really, for good>permanently,
    after all>actually, turn out>actually, away from>from, out of>from, over to>to, back to>to,
    up to date>up-to-date, out of date>outdated, out of stock>out-of-stock, in stock>in-stock,
    sell out>out-of-stock, in progress>in-progress, on hold>paused, on track>on-track,
    ahead of schedule>on-track, on schedule>on-track, behind schedule>delayed, on call>on-call,
    open source>open-source, closed source>closed-source, full time>full-time, part time>part-time,
    read only>read-only, by hand>manually, in person>in-person, last name>surname,
    family name>surname, time zone>timezone, due date>deadline, email address>email, ip address>ip,
    phone number>phone-number, mobile number>phone-number, cell number>phone-number,
    pull request>pr, job title>title, line manager>manager, daily driver>primary,
    chief executive officer>ceo, date of birth>birthday, code editor>editor, text editor>editor,
    vs code>vscode, visual studio code>vscode, operating system>os, package manager>packager,
    github action>github-actions, gitlab ci>gitlab-ci, google meet>google-meet, google cloud>gcp,
    apple music>apple-music, cold brew>cold-brew, new york>new-york, new york city>new-york,
    come off>quit, take off>remove, drop out of>drop-out, move out of>move-out, opt out of>opt-out,
    give back>give-up, new place>home, give up on>give-up, give up>give-up,
    go back>revert, local time>local-time, source of truth>source-of-truth,
    out of order>broken, race condition>race-condition, shut down>shut-down, cut out>cut-out,
    break up>break-up, split up>break-up, call off>cancel, pass away>die, lay off>lay-off,
    step down>resign, move out>move-out, move in with>move-in-with, phase out>remove,
    get rid of>remove, rip out>remove, tear down>remove, take down>remove, turn off>disable,
    switch off>disable, turn on>enable, switch on>enable, trade in>trade, hand over>hand-over,
    hand off>hand-over, take over>take-over, go up>rise, go down>decrease, roll back>revert,
    cut back>reduce, push back>postpone, wake up>wake, get up>wake, go to bed>go-to-bed,
    grow up>grow-up, back up>backup, sign in>login, log in>login, sign up>signup, set up>setup,
    time out>timeout, pay off>pay-off, take up>start, pick up>pick-up, give birth>give-birth,
    drop out>drop-out, opt out>opt-out, make sure>ensure, think about>consider, think of>consider,
    look into>consider, can not stand>hate, a fan of>fond-of, a big fan of>fond-of,
    in charge of>in-charge-of, responsible for>in-charge-of, at least>at-least, at most>at-most,
    up to>to, down to>to, as of>from-now-on, in review>in-review, under review>in-review,
    generally available>ga, in beta>beta, in alpha>alpha, over budget>over-budget,
    under budget>under-budget, on budget>under-budget, for today>temporarily, just for>temporarily,
    this once>temporarily, no more than>at-most, one of>one-of, get marry>wed, get divorce>divorce,
    get engage>betroth, such as>such-as, the most>most-of-all, back from>back-from,
    work out>exercise, take place>take-place, kick off>kick-off, cut over>switch, out with>drop,
    sign off>approve, go out>ship, next to>near, swap out>swap, have get>have, trade up>upgrade,
    step into>become, move up>move, move in>move-in-with, clear out>remove, out for>for,
    in the future>someday"""
IDIOMS = dict(entry.split(">") for entry in entries(_IDIOMS))
IDIOM_OPENINGS = frozenset(idiom.partition(" ")[0] for idiom in IDIOMS)

# Prepositions that say how or with what. Any other says when or where a fact holds.
MANNER = words("with as by via through using since from to into onto under over than about")
# Put before a preposition whose phrase picks out the subject, and so is never a mere detail.
PICKING = "the one "
# These only place a condition: "in staging" and "for staging" are one condition.
PLACING = words("in on at for during within inside")
# Heads that say less than the word before them: "the billing service" is about billing.
BLAND_HEADS = words("""service table system app project team tool job server module account file
    page plan process endpoint script package library""")
# Words that carry too little to link two facts.
VAGUE = words("""all any every each some both other another thing everything anything something
    nothing everyone one new old use get go make take have be do work user way lot own more most
    time day week month year back out up down here good first last next entire whole""")
