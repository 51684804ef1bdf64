import subprocess
import sys
from pathlib import Path

import pytest

from conflict_lens import read


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("Backups run nightly at 02:00", "backups  run nightly at 02:00."),
        ("Zoë lives in Tromsø", "Zoe\u0308 lives in Tromsø"),
        ("I don’t eat meat", "I do not eat meat!"),
        ("retries: 5", "retries:5"),
        ("I like TypeScript", "i like typescript"),
    ],
)
def test_trivia_leave_the_fingerprint_alone(one, other):
    assert read(one).fingerprint == read(other).fingerprint


@pytest.mark.parametrize(
    "texts",
    [
        ("I like C", "I like C++", "I like C#"),
        ("The offset is 5", "The offset is -5", "The offset is 5%", "The offset is .5"),
        ("The file is src/App.ts", "The file is src/app.ts"),
        ("Call retryUpload first", "Call retryupload first"),
        ("Pass -v to it", "Pass -V to it"),
        ("MODE=Fast", "MODE=fast"),
        ("The token is Abcd", "The token is abcd"),
        ("The build is green", "The build is green?"),
        ("x > 5", "x < 5", "x >= 5"),
        ("I feel 😀", "I feel 😢"),
    ],
)
def test_meaningful_differences_change_the_fingerprint(texts):
    assert len({read(text).fingerprint for text in texts}) == len(texts)


@pytest.mark.parametrize(
    ("text", "subject"),
    [
        ("I live in Oslo", "user"),
        ("My manager is Priya", "user"),
        ("The user likes tea", "user"),
        ("Caroline: I went to a concert", "caroline"),
        ("Caroline: That sounds great!", "caroline"),
        ("Nadia Banks's favorite drink is tea", "nadia banks"),
        ("The capital of Great Britain is London", "great britain"),
        ("Always run the tests", ""),
    ],
)
def test_subject(text, subject):
    assert read(text).subject == subject


@pytest.mark.parametrize(
    "template",
    [
        "The head coach of {} is {}.",
        "The headquarters of {} is located in the city of {}.",
        "The company that produced {} is {}.",
        "{} was created in the country of {}.",
        "{} speaks the language of {}.",
        "{} is famous for {}.",
        "{}'s child is {}.",
    ],
)
def test_a_slot_is_found_by_structure(template):
    subjects = ("Martin Luther King, Jr.", "Blood on the Tracks", "Shapur I")
    values = ("Oslo", "United States of America", "Alice in Wonderland")
    slots = [{read(template.format(s, v)).slot for v in values} for s in subjects]
    assert all(len(slot) == 1 and "" not in slot for slot in slots)
    assert len(set().union(*slots)) == len(subjects)


def test_conditions_and_tense_are_part_of_the_slot():
    assert read("Log level in staging is debug").slot == read("staging log level: info").slot
    assert read("Log level in staging is debug").slot != read("Log level in prod is info").slot
    assert read("Ann lives in Oslo").slot != read("Ann lived in Rome").slot


@pytest.mark.parametrize(
    ("text", "roles"),
    [
        ("Ines lives in Ghent", ("Ines", "lives in", "Ghent")),
        ("ledger-api is owned by Noor", ("ledger-api", "is owned by", "Noor")),
        ("My manager is Priya", ("user", "manager", "Priya")),
        ("Ines works at Acme as a designer", ("Ines", "works at", "Acme")),
        ("Ines does not live in Ghent", None),
        ("Ines might live in Ghent", None),
        ("Run the tests", None),
    ],
)
def test_roles(text, roles):
    assert read(text).roles == roles


def test_importing_loads_no_resolver():
    code = "import sys, conflict_lens; assert 'conflict_lens.resolver' not in sys.modules"
    subprocess.run([sys.executable, "-c", code], check=True, cwd=Path(__file__).parents[2])
