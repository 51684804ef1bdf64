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
    "employer": """work at, work for, employ by, employ at, employ with, have job at, have job with,
        employee of, employee at, hire by, hire at, take job at, start job at, get job at,
        sign offer with, take job with, accept job at, start at, take role at, take position at,
        accept position at, accept offer from, accept offer at, land job at, start role at,
        start job with, accept role at""",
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
    "school": "study at, student at, enroll at",
    "gym": "exercise at",
    "owner": "own by",
    "assignee": "assign to, reassign to",
    "editor": "edit code in, edit code with, edit in",
    "car": "drive",
    "retention": "retain for",
    "expiry": "expire after",
    "timeout": "timeout after",
    "length": "last",
    "limit": "limit to, cap at",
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
        major in, wrap at, upload to, route to, facilitate by, chair by, put in, place in,
        govern by, render with, start in, end in, sign as, display in, display as, launch on,
        release on, generate with, lint with, store as, save as, validate with, style with,
        send via, send from, pay on, renew on, deploy from, deploy with, deploy via, run under,
        assign, cut from, kick-off at, stand at, total, insure with, insure by, rank, rate,
        track in""",
    USUALLY_ONE: """bank with, bank at, reading, work on, study, attend, date, live with,
        maintain by, run by, handle by, run on, run in, run with, run at, deploy to, deploy on,
        deploy in, deploy through, serve from, serve by, send to, go through, route through,
        save to, save in, backup to, log to, train at, play for, coach by, teach at, work from,
        work in, commute by, commute on, travel by, publish on, be from, test with, rent, ride,
        lead, prefer, supervise by, mentor by, pay with, pay by, pay through, ship with,
        ship in, ship on, stay in, stay with, fly with, shop at, target, authenticate with,
        authenticate via, specialize in, focus on, meet on, meet at, meet in, get from""",
    HABIT: """use, drink, eat, play, go to, read, wear, take, watch, listen to, code in, rely on,
        subscribe to, smoke, practice, learn, run, do, buy, buy from, pay for, write, follow, keep,
        cook, teach, work with, see, volunteer at, belong to, member of, develop in, program in,
        want, favor, make, get, go, work, sell""",
    MANY: """like, know, speak, have, own, need, support, depend on, include, contain, allow,
        accept, handle, provide, offer, expose, emit, return, throw, send, receive, import, export,
        call to, connect to, talk to, integrate with, contribute to, maintain, manage, mentor,
        trust, visit, collect, understand, believe in, care about, value, cover, check, validate,
        log, track, monitor, generate, produce, create, publish, read from, write to, write about,
        enable, show, display, ignore, skip, block, review, help, help with, fix, cause, trigger,
        convert, parse, serve, store, cache, define, implement, test, build, collaborate with,
        invest in, donate to, suffer from, struggle with, apply to, add, consist of,
        compatible with, login with, use by, use in, use for, pass, pass on, break, crash on, crash,
        fail on, owe, miss, remember, feel, support by, call by, link to, sponsor, celebrate,
        monitor by, notify by, translate into, flag, install from, load from, fetch from, make with,
        make of, make from, ship to, hold, affect, interest in, post to, fluent in, certify in,
        travel to, meet with, meet, process, consume, extend, wrap, host, share, print, grow""",
}
FRAME_ARITY = {frame: arity for arity, frames in _FRAMES.items() for frame in entries(frames)}

# A job is done to a thing in one way at a time: "images are resized with libvips".
PROCESSES = words("""resize render parse hash encrypt compress build bundle compile format generate
    manage handle track store save serve host deploy send deliver process schedule trigger sign
    validate lint index cache route issue bill pay encode serialize authenticate provision package
    publish release install merge sort name number display log backup sync convert translate
    measure calculate compute power drive do run record write style configure load fetch""")
MEANS = words("with using via through by as in from")
# After "in" or "with" these say in what manner, and answer no question of where or with what.
MANNER_NOUNS = words("""form format style mode mind order fashion way parallel batch place general
    advance full bulk condition shape detail care love time""")

# Frames that mean the same as another.
_WORDINGS = {
    "write in": "implement in",
    "build with": "build using, build on",
    "host on": "host at, host by, host with, host in",
    "store in": "keep in, keep on, keep at, store on, store at",
    "deploy to": "deploy on",
    "retain for": "keep for, store for",
    "expire after": "expire in",
    "indent with": "indent using",
    "hash with": "hash using",
    "merge with": "merge by, merge using, merge via",
    "sort by": "order by",
    "point to": "point at, resolve to",
    "reply in": "respond in, answer in",
    "bank with": "bank at",
    "be from": "come from",
    "depend on": "rely upon",
    "send via": "send through, send with",
    "start at": "begin at",
    "start on": "begin on",
}
SAME_FRAME = {other: frame for frame, others in _WORDINGS.items() for other in entries(others)}

# Frames that say where a thing is or, given a day or an hour, when.
SITUATING_FRAMES = dict.fromkeys(
    entries("""be in, be on, be at, live in, live at, live on, live under, locate in, locate at,
    locate on, situate in, base in, hold on, hold at, hold in, happen on, happen at, happen in,
    take-place on, take-place at, take-place in, schedule for, schedule on, schedule at, plan for,
    set for, meet on, meet at, meet in, fall on, find in, find at"""),
    "location",
) | {"be with": "provider", "be by": "means"}

# Attributes that all say where a thing is kept or run. A move in one is a move in any.
WHEREABOUTS = frozenset(
    tuple(frame.split())
    for frame in entries("""location, host on, run on, run in, deploy to, deploy in, store in,
        save to, go to, send to, log to, route to, serve from, track in, write to""")
)

# What happens once. Two accounts of it cannot both be right, but the later need not be.
ONCE_ONLY = frozenset(entries("born in, born on, die in, die on, found in, grow-up in"))

# Verbs that hold no matter what the subject does now: leaving Oslo does not end liking it.
ATTITUDES = words("like know understand miss remember trust admire speak visit owe recommend")
# Verbs whose objects are items of a range.
CATALOGUING_VERBS = ATTITUDES | words("sell stock offer make buy own carry provide wear collect")
# "Uses Helix as their editor" is "their editor is Helix".
CHOOSING_VERBS = words("use rely prefer have choose pick adopt favor run switch move change go")
# These put the subject on a team, a plan or the like.
PLACING_VERBS = words("""be work assign reassign move transfer switch join spend sit upgrade start
    belong become""")
# These give their object a state: "keep replies short".
STATE_GIVING_VERBS = words("keep make leave find want like prefer set have mark")
# After these a number is a version that replaces the last, not one more thing in a list.
VERSIONED_VERBS = words("be use run need pin target build base")
