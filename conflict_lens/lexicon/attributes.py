"""Nouns that name an attribute, and how many values each takes."""

from .notation import entries, words

# Nouns for something that has one value at a time.
ONE_ATTRIBUTES = words("""name surname nickname username handle title role position job occupation
    profession employer company home address city town country hometown residence location region
    zone timezone locale headquarters capital birthday birthplace age height weight size salary rent
    price cost fee rate budget balance revenue currency email phone-number number extension ip host
    hostname port url endpoint domain path directory folder bucket branch version release license
    status state stage phase priority severity level tier plan mode theme font color style format
    encoding language framework runtime database db engine backend frontend server provider vendor
    registrar platform os distro shell terminal editor ide browser compiler bundler linter formatter
    checker runner packager orm cache queue broker cdn ci image algorithm strategy policy method
    protocol scheme driver model timeout ttl limit quota threshold interval frequency schedule
    cadence deadline date time day hour duration length count capacity password passphrase passcode
    pin token secret key id code prefix suffix namespace cluster registry repo remote environment
    team department project office desk room floor seat venue car vehicle laptop phone computer bank
    gym school university college major diet religion pronoun carrier insurer insurance pharmacy
    commute type target default setting value codename slogan motto tagline logo mascot sprint
    milestone score rank grade ssid channel indentation convention stack storage gateway processor
    tracker focus website blog citizenship nationality subscription membership neighborhood
    apartment workplace ringtone wallpaper software tool app system service library client solution
    suite supplier courier brand make airline hotel store shop supermarket cafe church club league
    sport degree course subject thesis topic class year semester term shift route station stop line
    building campus site postcode zip street district county lot spot space badge locker mailbox
    capacity speed volume width depth amount total margin discount deposit income wage allowance
    premium mortgage payment period cycle lifetime expiry delay latency uptime coverage concurrency
    parallelism seed temperature ratio percentage version edition variant flavor profile preset
    template scope origin gateway proxy balancer dns vpn firewall scheduler logger parser renderer
    generator installer bundle artifact output command script label alias signature greeting voice
    accent airport terminal gate berth cabin ward clinic hospital practice surgery parish
    constituency landline fax pager sku isbn iban vin plate registration serial firmware kernel chip
    cpu gpu mouse headset watch tablet camera lens printer router modem isp utility broadband tariff
    pension bonus commission equity valuation runway headcount uptime availability turnaround cutoff
    curfew kickoff renewal expiration anniversary nameday specialty specialization discipline minor
    gpa handicap belt league dose dosage caterer network set header prompt bedtime palette
    avatar icon banner headline audience market niche point card account hour tone format chat wifi
    ticker trigger window keyboard layout architecture resolution eta sla retention unit base source
    destination source-of-truth bottleneck""")
# Those of the above that are things too, so "the server is a mess" names no server.
THINGS = words("""company home server database db engine backend frontend provider vendor platform
    browser editor cache queue broker image cluster registry repo environment team department
    project office desk room car vehicle laptop phone computer bank gym school university college
    website blog apartment keyboard gateway processor tracker framework runtime model release branch
    directory bucket endpoint host stack storage driver runner sprint ci city town country software
    tool app system service library client solution suite supplier brand airline hotel store shop
    club course class building site station line proxy scheduler logger parser renderer script
    command template card account chat output bundle artifact venue terminal shell compiler key
    token code plan target source unit base""")
# Nouns that name the same attribute of a person as a frame does.
SAME_ATTRIBUTE = {
    wording: attribute
    for attribute, wordings in {
        "home": "city, town, residence, home city, home base, city residence, place residence",
        "employer": "company, workplace, place work",
        "manager": "supervisor, direct manager",
        "title": "role, position, job role, occupation, profession",
        "car": "vehicle",
        "school": "university, college",
        "phone-number": "number",
        "editor": "ide",
    }.items()
    for wording in entries(wordings)
}
# The attributes that a verb can speak of: "eats ramen most" may be about a favorite food.
VERB_ATTRIBUTES = {
    verb: words(nouns)
    for verb, nouns in {
        "eat": "food meal dish snack cuisine restaurant diet breakfast lunch dinner dessert fruit",
        "drink": "drink beverage coffee tea wine beer",
        "listen": "music band genre artist album song podcast",
        "read": "book author novel genre newspaper",
        "watch": "movie show series",
        "play": "game sport instrument position team club",
        "drive": "car vehicle",
        "ride": "bike motorcycle",
        "speak": "language",
        "code": "language editor",
        "program": "language",
        "write": "language editor",
        "browse": "browser",
        "study": "major subject school university college course language",
        "attend": "school university college",
        "train": "gym sport coach",
        "exercise": "gym",
        "shop": "store shop supermarket",
        "support": "team club",
        "sit": "desk seat office floor",
        "carry": "phone laptop",
        "commute": "commute transport",
        "cost": "price",
        "charge": "price fee rate",
        "expire": "expiry ttl lifetime",
        "retain": "retention",
        "earn": "salary raise",
        "bank": "bank account",
        "see": "doctor dentist therapist",
    }.items()
}
# People of whom one has one at a time.
ONE_ROLES = words("""manager supervisor advisor director lead leader head chief ceo cto cfo coo
    president chair chairman chairperson owner assignee captain coach mentor doctor dentist
    therapist optician physician cardiologist dermatologist pediatrician vet gp accountant lawyer
    landlord landlady barber hairdresser trainer tutor assistant agent contact on-call spouse wife
    husband partner girlfriend boyfriend fiance fiancee mayor governor minister principal
    recruiter physio physiotherapist psychiatrist nanny babysitter mechanic approver sponsor""")
SPECIALIST_ENDINGS = ("ologist", "trist", "ontist", "ician", "opath")
# People, and pets, of whom one can have several.
MANY_ROLES = words("""sister brother sibling son daughter child mother father parent aunt uncle
    cousin niece nephew grandmother grandfather grandma grandpa friend colleague teammate neighbor
    roommate flatmate client customer student cofounder co-founder founder maintainer contributor
    member author reviewer intern employee teacher baby dog cat pet puppy kitten""")
ROLES = ONE_ROLES | MANY_ROLES
# Nouns, and labels before a colon, that head a list.
MANY_ATTRIBUTES = MANY_ROLES | words("""todo note tip hint example e.g. warning caution important
    reminder remember idea lesson gotcha pitfall bug issue error problem fix fixme task action item
    rule constraint requirement decision fact observation insight finding learning preference
    question answer hobby interest skill allergy goal feature dependency risk benefit option step
    tag see link reference pattern do avoid good bad pro con like dislike info debug warn log event
    summary context update change done added fixed feat chore refactor doc test fyi nb ps memo
    assistant user system human alias strength weakness concern blocker reason use""")
# Words that make any noun single-valued: "favorite film", "default region".
SINGLING = words("""favorite primary default current only top native official active latest next
    best home biggest largest smallest oldest youngest newest highest lowest
    nearest closest worst sole chief maximum minimum usual first middle total""")
# A value of these is exact, capitals and all.
CASE_SENSITIVE = words("""password passphrase passcode token secret key id identifier variable
    function class method file filename folder directory path branch tag flag username ssid""")
# "Is on the Atlas team" is "their team is Atlas".
PLACEMENTS = words("""project team squad department division plan tier office floor shift campus
    desk timezone role building region cohort rotation track grade semester trimester""")
# Nouns that only say what sort of thing the word before them names.
SORT_NOUNS = words("""card layout subscription membership support framework database editor theme
    format client cluster instance platform provider engine backend runner mode diet branch repo
    phone laptop car bank gym integration pipeline style version stack flag feature
    toggle setting option""")
PROBLEMS = words("""bug leak issue problem error defect crash regression vulnerability debt loan
    race-condition deadlock outage glitch typo""")
# What a quantity is taken to measure when no more is said: "raised Pro to $15" is about its price.
MEASURED_BY = {
    "#": words("version count number"),
    "#money": words("price cost fee"),
    "#date": words("date day deadline"),
    "#weekday": words("date day"),
    "#clock": words("time schedule"),
    "#rate": words("frequency cadence schedule"),
    "#version": words("version"),
}
# A verb, and the noun for whoever does it: if Ann manages Bo, Bo's manager is Ann.
AGENT_NOUNS = {
    "manage": "manager",
    "supervise": "manager",
    "lead": "lead",
    "coach": "coach",
    "mentor": "mentor",
    "own": "owner",
    "maintain": "maintainer",
    "employ": "employer",
}
