"""How many values a relation holds at a time, and the wordings that name the same relation.

A frame is a verb with the preposition, if any, that leads to its value.
"""

from .notation import entries, words

ONE = "one"  # a new value replaces the old
USUALLY_ONE = "usually one"  # a new value is disputed
UNKNOWN = "unknown"  # likewise, until the store shows otherwise
HABIT = "habit"  # several values, though a switch can end one
MANY = "many"  # values only accumulate

# Frames that are another way to name an attribute.
_NAMED_FRAMES = {
    "home": """live in, live at, live on, base in, base from, settle in, relocate to, relocate in,
        make home in, have home in, resident of""",
    "employer": """work at, work for, employ by, employ at, employ with, have job at,
        have job with, employee of, employee at, hire by, hire at, take job at, start job at,
        get job at, accept job at, start at, take role at, take position at, accept position at,
        accept offer from, accept offer at, land job at, start role at, accept role at""",
    "manager": "report to, report into, manage by, work under, move under, answer to",
    "title": "work as, employ as, promote to, demote to, serve as",
    "name": "call, name, go by, rename to, rename, rebrand as, rebrand to, know as, title",
    "spouse": "marry to, married to",
    "headquarters": "headquarter in, headquarter at",
    "deadline": "due, due on, due by, due at, due in",
    "license": "license under, release under",
    "price": "cost, price at, sell for",
    "salary": "earn",
    "weight": "weigh",
    "assignee": "assign to, reassign to",
    "editor": "edit code in, edit code with, edit in",
    "car": "drive",
}
FRAME_ATTRIBUTES = {
    frame: attribute for attribute, frames in _NAMED_FRAMES.items() for frame in entries(frames)
}

_FRAMES = {
    ONE: """write in, build with, build on, build using, implement in, host on, host at, host by,
        host with, host in, locate in, locate at, locate on, situate in, hold on, hold at, hold in,
        schedule for, schedule on, schedule at, set to, default to, pin to, pin at, limit to,
        cap at, point at, point to, resolve to, redirect to, indent with, indent using, hash with,
        hash using, encrypt with, compress with, encode as, encode in, format with, format as,
        sign with, merge with, merge by, merge using, merge via, sort by, order by, sort, key by,
        partition by, address as, refer as, reply in, respond in, answer in, expire after,
        expire in, expire on, expire at, timeout after, retain for, start on, end on, end at,
        begin at, begin on, open at, close at, wake at, go-to-bed at, base on, power by,
        register with, incorporate in, engage to, lead by, head by, bill in, pay in, price in,
        install with, bundle with, compile with, manage with, seat at, sit at, sit on, sit in,
        park at, park in, park on, mount at, install at, install in, listen on, bind to, last,
        measure in, land on, keep in, keep at, keep on, store in, store on, store at, stay at,
        major in, stand at, total, insure with, insure by, rank, rate""",
    USUALLY_ONE: """bank with, bank at, reading, work on, study at, study, attend, date, live with,
        own by, maintain by, run by, handle by, run on, run in, run with, run at, deploy to,
        deploy on, deploy in, deploy with, deploy via, deploy through, serve from, serve by,
        send to, go through, route through, route to, save to, save in, backup to, log to,
        train at, play for, coach by, teach at, work from, work in, commute by, commute on,
        travel by, rent, ride, lead, prefer, supervise by, mentor by, track in, test with,
        lint with, pay with, pay by, pay through, ship with, ship in, ship on, publish on,
        stay in, stay with, fly with, shop at, target, authenticate with, authenticate via,
        exercise at, specialize in, focus on, meet on, meet at, meet in, get from""",
    HABIT: """use, drink, eat, play, go to, read, wear, take, watch, listen to, code in, rely on,
        subscribe to, smoke, practice, learn, run, do, buy, buy from, pay for, write, follow, keep,
        cook, teach, work with, see, volunteer at, belong to, member of, develop in, program in,
        want, favor, make, get, go, work, sell""",
    MANY: """like, know, speak, have, own, need, support, depend on, include, contain, allow,
        accept, handle, provide, offer, expose, emit, return, throw, send, receive, import, export,
        call to, connect to, talk to, integrate with, contribute to, maintain, manage, mentor,
        trust, visit, collect, understand, believe in, care about, value, cover, check, validate,
        log, track, monitor, generate, produce, create, publish, publish to, read from, write to,
        write about, enable, show, display, ignore, skip, block, review, help, help with, fix,
        cause, trigger, convert, parse, serve, store, cache, define, implement, test, build,
        collaborate with, invest in, donate to, suffer from, struggle with, apply to, add,
        consist of, compatible with, available in, available on, login with, use by, use in,
        use for, pass, pass on, break, crash on, crash, fail on, owe, miss, remember, feel,
        travel to, meet with, meet, process, consume, extend, wrap, host, share, print, grow""",
}
FRAME_ARITY = {frame: arity for arity, frames in _FRAMES.items() for frame in entries(frames)}

# What happens once. Two accounts of it cannot both be right, but the later need not be.
ONCE_ONLY = frozenset(entries("born in, born on, die in, die on, found in, grow-up in"))

# Verbs that hold no matter what the subject does now: leaving Oslo does not end liking it.
ATTITUDES = words("like know understand miss remember trust admire speak visit owe recommend")
# "Uses Helix as their editor" is "their editor is Helix".
CHOOSING_VERBS = words("use rely prefer have choose pick adopt favor run switch move change go")
# "Is on the Atlas team" is "their team is Atlas".
PLACING_VERBS = words("be work assign reassign move transfer switch join spend sit upgrade start")
PLACEMENTS = words("""project team squad department division plan tier office floor shift campus
    desk""")
# After these a number is a version that replaces the last, not one more thing in a list.
VERSIONED_VERBS = words("be use run need pin target build base")

# Nouns for something that has one value at a time.
ONE_ATTRIBUTES = words("""name surname nickname username handle title role position job occupation
    profession employer company home address city town country hometown residence location region
    zone timezone locale headquarters capital birthday birthplace age height weight size salary
    rent price cost fee rate budget balance revenue currency email phone-number number extension
    ip host hostname port url endpoint domain path directory folder bucket branch version release
    license status state stage phase priority severity level tier plan mode theme font color
    style format encoding language framework runtime database db engine backend frontend server
    provider vendor registrar platform os distro shell terminal editor ide browser compiler
    bundler linter formatter checker runner packager orm cache queue broker cdn ci image
    algorithm strategy policy method protocol scheme driver model timeout ttl limit quota threshold
    interval frequency schedule cadence deadline date time day hour duration length count capacity
    password passphrase passcode pin token secret key id code prefix suffix namespace cluster
    registry repo remote environment team department project office desk room floor seat venue
    car vehicle laptop phone computer bank gym school university college major diet religion
    pronoun carrier insurer insurance pharmacy commute type target default setting value
    codename slogan motto tagline logo mascot sprint milestone score rank grade ssid channel
    indentation convention stack storage gateway processor tracker focus website blog citizenship
    nationality subscription membership neighborhood apartment workplace ringtone wallpaper
    keyboard layout architecture resolution eta sla retention unit base source destination""")
# Those of the above that are things too, so "the server is a mess" names no server.
THINGS = words("""company home server database db engine backend frontend provider vendor platform
    browser editor cache queue broker image cluster registry repo environment team department
    project office desk room car vehicle laptop phone computer bank gym school university college
    website blog apartment keyboard gateway processor tracker framework runtime model release
    branch directory bucket endpoint host stack storage driver runner sprint ci city town country
    venue terminal shell compiler key token code plan target source unit base""")
# Nouns that name the same attribute of a person as a frame does.
SAME_ATTRIBUTE = {
    wording: attribute
    for attribute, wordings in {
        "home": "city, town, residence, home city, home base, city residence, place residence",
        "employer": "company, workplace, place work",
        "manager": "supervisor, direct manager",
        "title": "role, position, job role, occupation, profession",
        "car": "vehicle",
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
    best maximum minimum usual first middle total""")
# A value of these is exact, capitals and all.
CASE_SENSITIVE = words("""password passphrase passcode token secret key id identifier variable
    function class method file filename folder directory path branch tag flag username ssid""")
