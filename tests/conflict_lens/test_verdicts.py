"""One or two pairs for each rule. The index is part of each test: a pair must also be found."""

import pytest

from conflict_lens import compare, judge, read


def action(old, new):
    old, new = read(old), read(new)
    found = not set(old.filed_under).isdisjoint(key for key, _ in new.probes)
    return compare(old, new).action if found or old.fingerprint == new.fingerprint else "add"


def actions(olds, new):
    return [verdict.action for verdict in judge(read(new), [read(old) for old in olds])]


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("Ines lives in Ghent", "Ines lives in Turku"),
        ("I live in Ghent", "User moved to Turku"),
        ("Noor is my manager", "User reports to Priya"),
        ("Kofi works at Tarnworks", "Kofi took a job at Brightloom"),
        ("Cache TTL is 60s", "cache ttl: 5 minutes"),
        ("POOL_SIZE=5", "POOL_SIZE=20"),
        ("Wrap lines at 80 characters", "Wrap lines at 100 characters"),
        ("We use Node 18", "Bumped Node to 20"),
        ("Tomas likes pair programming", "Tomas dislikes pair programming"),
        ("I love my job", "I hate my job"),
        ("Always squash commits", "Do not squash commits"),
        ("Telemetry is on", "We disabled telemetry"),
        ("The vendor is reliable", "The vendor is unreliable"),
        ("Keep replies formal", "Keep replies casual"),
        ("Eamon has not signed the lease yet", "Eamon has signed the lease"),
        ("The web app is built with Webpack", "We moved the web app from Webpack to Vite"),
        ("Use moment for dates", "Use Luxon instead of moment for dates"),
        ("I drink coffee every morning", "I stopped drinking coffee"),
        ("The demo is on Tuesday", "The demo was postponed to Friday"),
        ("Will Stone lives in Bath", "Will Stone lives in York"),
        ("Caroline: I live in Bath", "Caroline: I live in York"),
        ("Ich wohne in Kiel", "Ich wohne in Ulm"),
        ("Я пью кофе", "Я больше не пью кофе"),
        ("Works at Tarnworks", "Works at Brightloom"),
        ("I am an analyst at Tarnworks", "I am an analyst at Brightloom"),
        ("Yara works at Deloitte", "Yara joined KPMG"),
        ("Payments are handled by Ines", "Omar handles payments now"),
        ("The cluster has 3 nodes", "Scaled the cluster to 5 nodes"),
        ("There are 14 open bugs", "There are 6 open bugs"),
        ("The hall has 20 seats", "The hall has 32 seats"),
        ("The budget for Q3 is $40k", "The Q3 budget was cut to $25k"),
        ("Invoice 12 is unpaid", "Invoice 12 has been paid"),
        ("The essay is due in May", "The essay is due in August"),
        ("Logs are kept for 30 days", "Log retention is 90 days"),
        ("The editor I use is Vim", "The editor I use is Helix"),
        ("I use Notion for notes", "I take my notes in Obsidian now"),
        ("User has no pets", "User adopted a dog"),
        ("Use single quotes", "Use double quotes"),
        ("Our CEO is Dana Whit", "Dana Whit stepped down as CEO"),
        ("There is a deadlock in the scheduler", "The deadlock in the scheduler is fixed"),
    ],
)
def test_a_stale_fact_is_replaced(old, new):
    assert action(old, new) == "update"


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("Andrea lives in Ghent", "Andreas lives in Turku"),
        ("db01 is in Frankfurt", "db02 is in Dublin"),
        ("Ines lives in Ghent", "Ines's sister lives in Porto"),
        ("ledger-api uses Postgres", "ledger-api is owned by Noor"),
        ("ledger-api uses Postgres", "report-job uses ledger-api"),
        ("Ines speaks Catalan", "Ines speaks Dutch"),
        ("Log level in staging is debug", "Log level in prod is error"),
        ("The port is 80 for HTTP", "The port is 443 for HTTPS"),
        ("The flight to Oslo is at 9am", "The flight to Rome is at 2pm"),
        ("The trip takes 2 hours by train", "The trip takes 5 hours by car"),
        ("I drink coffee", "I don't drink coffee after dinner"),
        ("My manager is Priya", "My manager is on holiday"),
        ("The heating is on in winter", "The heating is off in summer"),
        ("The iOS app uses Sentry", "We removed Sentry from the Android app"),
        ("Build 41 passed", "Build 42 failed"),
        ("I live in Ghent", "I might move to Lyon"),
        ("I live in Ghent", "I used to live in Lyon"),
        ("We use MySQL", "Should we move from MySQL to Postgres?"),
        ("We use MySQL", "We never migrated from MySQL to Postgres"),
        ("Solveig uses Emacs", "Imran switched from Emacs to Vim"),
        ("I love Denver", "I left Denver"),
        ("Ann trusts Bo", "Bo trusts Ann"),
        ("Ida lives in Bergen, Norway", "Ida lives in Bergen"),
        ("We use Postgres 16.2", "We use Postgres 16"),
        ("The launch is on March 3", "The launch is in March"),
        ("I like C", "I like C++"),
        ("Отчёты хранятся на сервере в Казани", "Борис пишет тесты"),
        ("我喜欢猫", "我喜欢狗"),
        ("Sanne mentors Idris", "Idris mentors Sanne"),
        ("Sanne coaches Idris", "Idris coaches Sanne"),
        ("I work at Tarnworks", "I moved to Cloudflare"),
        ("Works for small inputs", "Works for Python"),
        ("2 servers run Debian", "3 servers run Ubuntu"),
        ("404 errors are logged", "500 errors are logged"),
    ],
)
def test_a_fact_that_is_still_true_is_left_alone(old, new):
    assert action(old, new) == "add"


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("Ravi banks with Monzo", "Ravi banks with Starling"),
        ("Ravi is reading Emma", "Ravi is reading Dune"),
        ("The widget frobnicates with Alpha", "The widget frobnicates with Beta"),
        ("I live in Porto and work at Acme", "I live in Rome"),
        ("I live in Porto", "I live in Portugal"),
        ("I live in Oslo", "I left Oslo for the weekend"),
        ("I have a bike", "I sold my bike helmet"),
        ("I own Google stock", "I switched from Google to Bing"),
        ("I love my job", "I quit"),
        ("The API logs passwords", "The API must not log passwords"),
        ("Some tests are flaky", "Some tests are stable"),
        ("We stock 10mm bolts", "We stock 12mm bolts"),
        ("She lives in Rome", "She lives in Milan"),
        ("Ola lives in SF", "Ola lives in San Francisco"),
        ("The password is Heron", "The password is heron"),
        ("La reunión es el lunes", "La reunión es el jueves"),
        ("I work at Tarnworks", "I joined Brightloom"),
        ("I live in Cork", "We moved to Galway"),
        ("I live in Cork", "I moved to Anthropic"),
        ("I do not have a car", "I bought a toy car"),
        ("I work at Tarn College", "I graduated from Tarn College"),
        ("The key is in the drawer", "The key is in use"),
        ("Access is limited to admins", "Access is limited to business hours"),
        ("Orders are stored in Postgres", "Orders are now sent to Snowflake"),
    ],
)
def test_an_unclear_pair_is_disputed(old, new):
    assert action(old, new) == "dispute"


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("Odile prefers tabs", "odile prefers TABS."),
        ("Odile prefers tabs", "Tabs are what Odile prefers"),
        ("I live in Tartu", "User is based in Tartu"),
        ("Hana's boss is Ivo", "Hana reports to Ivo"),
        ("Mia owns the wiki", "The wiki is owned by Mia"),
        ("The build takes 90 seconds", "The build takes 1.5 minutes"),
        ("The talk starts at 3pm", "The talk starts at 15:00"),
        ("The wedding is on 2026-06-20", "The wedding is on June 20, 2026"),
        ("Do not commit secrets", "Never commit secrets"),
    ],
)
def test_a_restatement_is_a_duplicate(old, new):
    assert action(old, new) == "duplicate"


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("I like jazz", "I love jazz"),
        ("I drink tea", "I only drink tea"),
        ("I drink tea", "I drink tea because coffee keeps me up"),
        ("Deploy before lunch", "Deploy after lunch"),
        ("I live in Berlin", "I moved from Lisbon to Berlin"),
        ("The link is 5 Mb", "The link is 5 MB"),
        ("Ann employs Bo", "Ann is employed by Bo"),
    ],
)
def test_a_fact_that_says_more_is_never_swallowed(old, new):
    assert compare(read(old), read(new)).action != "duplicate"


def test_one_fact_can_retire_several():
    olds = ["Jenkins runs our tests", "Jenkins builds our images", "Tests are written in Go"]
    assert actions(olds, "Jenkins has been decommissioned") == ["update", "update", "add"]


def test_an_unknown_relation_with_several_values_stops_being_disputed():
    olds = ["The gizmo frobs Beta", "The gizmo frobs Alpha"]
    assert actions(olds[1:], "The gizmo frobs Gamma") == ["dispute"]
    assert actions(olds, "The gizmo frobs Gamma") == ["add", "add"]


def test_other_subjects_show_which_attribute_a_value_belongs_to():
    facts = ["Ann Roy lives in Bath", "Ann Roy works at Tarnworks"]
    assert actions(facts, "Ann Roy moved to Brightloom") == ["update", "add"]
    witness = "Bo Ito works at Brightloom"
    assert actions([*facts, witness], "Ann Roy moved to Brightloom") == ["add", "update", "add"]


def test_one_write_raises_only_a_few_disputes():
    olds = [f"I own Acme {things}" for things in "pens mugs hats bags caps pins".split()]
    assert 0 < actions(olds, "I dropped Acme").count("dispute") <= 3


def test_a_pair_with_only_its_subject_in_common_is_left_to_a_model():
    old, new = read("Ann teaches physics"), read("Ann herds goats")
    assert compare(old, new).action == "add"
    assert compare(old, new).unclear
    assert not set(old.filed_under).isdisjoint(key for key, _ in new.wide_probes)
    assert not compare(old, read("Bo herds goats")).unclear


def test_a_long_note_is_never_replaced_for_one_of_its_sentences():
    note = "Ann lives in Bath. " + "She also keeps bees and grows pears. " * 30
    assert action(note, "Ann lives in York") == "dispute"
