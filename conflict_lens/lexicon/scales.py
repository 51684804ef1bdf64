"""Words that exclude each other, and words that mean the same."""

from .notation import entries, led, words

# A scale lists its sides; "/" joins the words of one side. Nothing is on two sides at once.
_SCALES = """enabled/on/active/activated disabled/off/inactive/deactivated/suspended, true/yes
    false/no, up/online/running/live/reachable/operational down/offline/stopped/unreachable,
    passing/succeeding failing, working/functional/fixed/repaired broken,
    open/reopened/unresolved closed/merged/resolved/shut, public private/internal,
    required/mandatory/compulsory/needed optional, allowed/permitted/unblocked
    forbidden/disallowed/banned/prohibited/blocked, paid unpaid/overdue, approved/accepted
    rejected/denied/declined pending, done/complete/completed/finished
    in-progress/ongoing/incomplete/unfinished in-review paused cancelled, over-budget
    under-budget, oldest newest, on-track/early delayed/late, available/free
    busy/unavailable/occupied/booked, in-stock out-of-stock, healthy/well
    unhealthy/sick/ill/degraded, stable/reliable flaky/unstable, synchronous/sync
    asynchronous/async, ascending descending, mutable immutable, stateful stateless,
    manual/manually automatic/automated/automatically, static dynamic, read-only
    writable/read-write, visible/shown hidden/invisible, locked unlocked, empty full, valid
    invalid/expired, supported unsupported/deprecated, up-to-date outdated/stale, open-source
    closed-source/proprietary, draft/unpublished published, strict lenient/loose/relaxed,
    verbose/detailed/long/lengthy terse/brief/concise/short/minimal, formal casual/informal, dark
    light, fast/quick slow, cheap/affordable expensive/overpriced, easy hard,
    simple complex/complicated,
    big/large/huge small/tiny, hot/warm cold/cool, loud/noisy quiet, good/great/excellent
    bad/poor/terrible/awful, happy unhappy/sad/miserable, rich broke, safe/secure
    unsafe/insecure/dangerous, strong weak, clean dirty, wet dry, alive dead, awake asleep,
    present absent, positive negative, optimistic pessimistic, confident nervous/anxious/worried,
    thick thin, high/urgent/critical medium/normal low, increasing/rising/growing
    decreasing/falling/shrinking, single married engaged divorced/separated widowed, employed
    unemployed retired, full-time part-time, remote/remotely onsite/on-site/in-person hybrid,
    permanent temporary, vegan vegetarian pescatarian omnivore, beginner/novice intermediate
    advanced/expert/fluent, junior mid-level senior staff, introvert/introverted
    extrovert/extroverted, left-handed right-handed, left right, horizontal vertical, portrait
    landscape, uppercase lowercase, metric imperial, celsius fahrenheit, tab space, inclusive
    exclusive, centralized decentralized, monolith microservice, eager lazy, wired wireless,
    indoor outdoor, morning afternoon evening/night, window aisle, above below, explicit
    implicit, local global, camelcase snake_case kebab-case pascalcase, lf crlf, alpha beta ga,
    opt-in opt-out, vacant filled, in-house outsourced,
    profitable unprofitable, red green blue yellow orange purple pink black white gray brown
    silver gold teal navy beige blonde maroon violet indigo turquoise olive"""

# word -> (the scale's first word, the first word of its side)
SIDES: dict[str, tuple[str, str]] = {}
for _scale in entries(_SCALES):
    _sides = [side.split("/") for side in _scale.split()]
    SIDES.update({word: (_sides[0][0], side[0]) for side in _sides for word in side})

NEGATIVE_PREFIXES = ("non-", "non", "un", "dis", "in", "im", "ir", "il")

# Adjectives that describe a thing without naming its value: "my manager is kind".
DESCRIPTIONS = words("""nice kind friendly smart clever funny new old young tall fine okay ok
    amazing awesome important wrong correct ready tired away here home back fun weird odd tricky
    messy slow huge lovely brilliant strict rude electric legacy secret unique common rare sensitive
    confusing annoying boring interesting missing unknown unclear fragile heavy tight modern
    pregnant sober shy calm lazy fair cute cozy bright french german popular similar different""")
DESCRIBING_SUFFIXES = ("ous", "able", "ible", "ive", "ish", "ical", "ent")

# True synonyms only: two facts that differ in nothing else are duplicates.
SYNONYMS = led("""live reside, use utilize, favorite favourite fave fav preferred go-to,
    primary main, color colour, gray grey, favor favour, license licence, center centre,
    organize organise, neighbor neighbour, neighborhood neighbourhood, behavior behaviour,
    manager boss, child kid children, mother mom mum, father dad, person people, repo repository,
    database db, config configuration, doc documentation, production prod, development dev,
    environment env, app application, directory dir folder, maximum max, minimum min,
    postgres postgresql, kubernetes k8s, javascript js, typescript ts, mongodb mongo,
    node nodejs node.js, dependency dep, password pwd, email e-mail, bike bicycle, buy purchase,
    begin commence, movie film, apartment flat, phone cellphone smartphone,
    colleague coworker co-worker, advisor adviser, headquarters hq, ram memory, info information,
    authentication auth, message msg, spec specification, tv television, photo picture,
    vacation holiday, autumn fall, about approximately approx roughly, cancelled canceled,
    reply response, new-york nyc, practice practise, analyze analyse, optimize optimise,
    specialize specialise""")

# Given names that are also words.
GIVEN_NAMES = words("""will may june april august mark bill grant chase rose hope drew pat sue rob
    ray wade page reed dean carter parker brook cliff dale miles chip sky major lane""")

# Common nouns that no other lexicon lists. A known word loses its plural and is not a name.
NOUNS = words("""account admin agent api app article artifact asset attempt approval argument
    bedroom board body bot box browser button campaign card cert certificate class cli column
    command component config connection container contract cookie core cpu credential cron
    customer dashboard data dataset demo deployment device diagram disk doc documentation domain
    emoji engineer entry event exception expense feature field fixture form function gpu guest
    header hook icon incident infra input instance interface invoice ip item job kitchen layer
    library line machine meeting method metric migration module network newsletter node
    notification object onboarding outage page parameter password payment people permission person
    photo pipeline plugin pod podcast pr product production program property proxy replica
    resource response result retro row schema screen script secret sensor service session shard
    signup site snapshot staging standup string subscriber suite system table task telemetry
    template tenant thread ticket tool topic traffic transaction user users variable video view
    volume web webhook website widget wiki wifi worker workflow character word lunch dinner
    breakfast class lesson party trip flight wedding conference office house plant movie song game
    band season sport food question answer quote semicolon comma kid everyone nobody checkout
    nut peanut egg mushroom olive onion bee cat dog copy backup""")
