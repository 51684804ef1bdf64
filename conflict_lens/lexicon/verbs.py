"""Verbs: which words are verbs, how they inflect, and which of them report a change."""

from .notation import labelled, led, words

# Hardly ever nouns, so they mark the verb of a sentence wherever they stand.
PLAIN_VERBS = words("""abandon accept achieve acquire adhere admire adopt adore allow analyze
    appear apply appoint approve arrive ask assign assume attend authenticate authorize automate
    avoid bake become begin believe belong borrow bring buy calculate cancel carry celebrate choose
    collaborate collect combine come communicate compile compress compute configure confirm connect
    consider consist consult consume contain continue contribute convert create decide declare
    decommission define delete deliver deny depart depend deprecate describe despise destroy detect
    detest develop die disable disallow discontinue discover discuss dislike distribute distrust
    ditch divorce donate drop earn eat educate emit employ enable encode encourage encrypt enforce
    enjoy enroll ensure establish evaluate exceed exclude execute exist expect expire explain
    expose extend fail favor feel fetch find finish follow forbid forget found generate get give go
    graduate grow handle happen hate headquarter hear hide hire hold identify ignore implement
    improve include incorporate indent initialize inject install integrate intend introduce invest
    invoke join keep know learn leave lend let leverage like listen live locate loathe lose love
    maintain make manage marry maximize meditate meet migrate minimize need obey occur omit operate
    oppose optimize organize outgrow owe own pay perform permit persist prefer prepare prevent
    prioritize produce prohibit promote propose protect provide publish put quit reassign rebrand
    receive recommend reduce refactor refinance refuse reject relocate rely remain remember remove
    rename renew replace represent require reside resign resize resolve respond retain retire
    revoke rewrite rotate sanitize save say see seem sell send serve settle sing sit speak
    specialize specify spend submit subscribe suggest supersede supervise take teach tell terminate
    think throw translate treat try understand uninstall unsubscribe use utilize validate verify
    wake want wear weigh write give-up shut-down cut-out break-up lay-off move-out move-in-with
    hand-over take-over go-to-bed grow-up pay-off pick-up give-birth drop-out opt-out wed betroth
    postpone reschedule revert rebalance recover reopen add rebuild demote inherit commute
    serialize render mentor admit agree announce cease complete conduct oversee resume activate
    deactivate unlock unblock""")

# As often nouns as verbs, so the words around them decide.
NOUN_VERBS = words("""access address aim alert answer archive associate attach audit backup ban bank
    base batch bike bill bind block book boot break browse build bump bundle cache call cap capture
    catch cause change charge chat check clean clear click climb clone close coach code comment
    commit contact control cook copy cost count cover crash cut cycle dance date deadline debug
    decrease default delay deploy design display document double downgrade download draft draw dress
    drink drive edit email end engage escape estimate exercise exit export face feed file fill
    filter fire fit fix flag flip fly focus force fork format forward freeze fund grant group guard
    halve hand hash head help hike hit hope host hurt import increase index insure jog key label
    land last launch lead lease license lift limit link lint list load lock log login look lower map
    mark match measure mention merge message mirror miss mock monitor mount move name note notify
    number offer open order output pack package page paint park parse pass patch pause pick pin
    place plan play point poll port post power practice present price print process profile prompt
    pull purchase push query queue quote raise rank rate reach read reboot record redirect refer
    refresh refund register release rent repeat reply report request reset rest restart restore
    retry return review ride rise roll route rule run sail scale scan schedule scrap search seat
    select separate set setup shift ship shop show shrink sign signup ski skip sleep smoke sort
    source split stage stand start state stay step stick stop store stream study style sunset supply
    support surf swap swim switch sync tag talk target test time timeout total track trade train
    transfer transition travel trigger triple trust turn type update upgrade upload visit volunteer
    vote wait walk warn watch win wish work wrap correct kill reverse major slip pivot cross respect
    interest rate-limit kick-off take-place shorten journal shoot fall certify squash rebase trim
    slash boost dial expand suspend stub inline nest annotate paginate restrict govern wipe dump axe
    shelve disband dissolve abolish withdraw rescind escalate mute lack grade defend affect leak
    hurt provision""")

VERBS = PLAIN_VERBS | NOUN_VERBS

IRREGULAR_PAST = led("""raise upped, become became, begin began begun, bind bound,
    break broke broken, bring brought, build built, buy bought, catch caught, choose chose chosen,
    come came, draw drew drawn, drink drank drunk, drive drove driven, eat ate eaten, feed fed,
    feel felt, fly flew flown, forbid forbade forbidden, forget forgot forgotten,
    freeze froze frozen, get got gotten, give gave given, go went gone, grow grew grown, hear heard,
    hide hid hidden, hold held, keep kept, know knew known, lay laid, lead led, learn learnt,
    leave left, lend lent, lose lost, make made, meet met, outgrow outgrew outgrown, pay paid,
    rebuild rebuilt, rewrite rewrote rewritten, ride rode ridden, rise rose risen, run ran,
    say said, see saw seen, sell sold, send sent, shrink shrank shrunk, sing sang sung, sit sat,
    sleep slept, speak spoke spoken, spend spent, stand stood, swim swam, take took taken,
    teach taught, tear tore torn, tell told, think thought, throw threw thrown,
    understand understood, wake woke, wear wore worn, win won, write wrote written, show shown,
    shoot shot, fall fell fallen, wind wound, deal dealt, hang hung, steal stole stolen, do done,
    born born""")
UNCHANGED_PAST = words(
    "quit cut set put shut split reset hit run read sunset found shut-down cut-out become come"
)

# What a verb says about change when it reports something that has happened.
SWITCH, SWAP, OUST, END, BEGIN = "switch", "swap", "oust", "end", "begin"
CHANGES = labelled(
    {
        # ... (a thing) (from the old) to the new
        SWITCH: """switch move migrate change upgrade downgrade update relocate transfer convert
            transition shift bump raise increase decrease reduce lower cut extend double halve
            triple rise grow shrink resize rename rebrand rewrite port promote demote reassign
            reschedule postpone delay revert refinance rebalance correct hand-over set reset flip
            rebuild scale push turn slip pivot hand trim slash boost dial expand bring shorten""",
        # ... the old with the new
        SWAP: "replace swap trade",
        # the new ... the old
        OUST: "supersede take-over",
        # ... the old (for the new)
        END: """stop quit leave drop ditch abandon cancel remove delete uninstall unsubscribe sell
            give-up shut-down cut-out decommission deprecate discontinue retire revoke terminate
            close end wipe dump axe shelve disband dissolve abolish withdraw rescind scrap sunset
            kill resign fire lay-off outgrow break-up divorce die move-out pay-off drop-out opt-out
            cease archive expire patch fix resolve finish graduate lose recover complete""",
        BEGIN: """start begin join become adopt hire accept appoint wed betroth give-birth settle
            move-in-with resume automate enroll""",
    }
)
# These end a piece of work rather than a state, so they never retire a fact outright.
MILD_ENDINGS = words("""fix patch resolve finish graduate lose recover complete deprecate archive
    close""")
MENDING = words("fix resolve")
# These report a change only together with what it changed to.
NEEDS_A_TARGET = words("""push set turn update raise cut port scale grow correct reset flip slip
    bring hand""")
# An order to change is news only with these; "Remove dead code" is a standing rule.
ORDERED_CHANGES = words("stop switch quit cut")

# These mark a step in a life or a project, after which something else may no longer be so.
MILESTONES = words("""get buy take sign land launch ship release renew reach cross hit pass win
    open merge install receive earn raise approve have go come return pivot publish defend
    complete find rent add restore signup pick-up submit""")
APPOINTING = words("hire appoint choose pick select name elect adopt")
STATES_ENTERED = {"wed": "married", "betroth": "engaged", "divorce": "divorced"}
# "After the reorg ..." tells how things are now, where "after lunch ..." gives a condition.
UPHEAVALS = words("reorg reorganization restructuring merger acquisition rebrand promotion rewrite")
# Once done, these leave a thing in the state that they name: "we disabled it" is "it is disabled".
RESULT_VERBS = words("""enable disable activate deactivate lock unlock reopen unblock close merge
    approve reject expire""")

# What follows these is an intention or somebody's idea, not a fact.
HEDGING_VERBS = words("""consider evaluate plan hope wish intend propose suggest think believe
    wonder suspect guess explore debate dream discuss hear claim seem""")
HEDGING_BEFORE_TO = words("want aim expect try offer like love")

# A verb that is another's opposite, or its stronger form: "hates" is "does not like".
OPPOSED_VERBS = led("""like dislike hate despise loathe detest dread, use avoid, enable disable,
    allow forbid disallow prohibit ban deny, include exclude omit, support oppose, trust distrust,
    accept reject refuse, pass fail, show hide, have lack, agree disagree, respect ignore""")
KINDRED_VERBS = led("""like love enjoy adore admire, allow permit, need require, have has had,
    do does did doing""")
