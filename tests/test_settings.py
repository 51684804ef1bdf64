from datetime import datetime

import pytest

from memkit import InvalidInput
from memkit.settings import load_settings
from memkit.times import parse_as_of, parse_duration, parse_moment


@pytest.fixture
def config(scratch_home):
    path = scratch_home / "config" / "memkit" / "config.toml"
    path.parent.mkdir(parents=True)
    return path


def test_a_flag_beats_the_environment_which_beats_the_file(config, monkeypatch):
    assert load_settings().retention == "90d"
    config.write_bytes(b'\xef\xbb\xbfretention = "1d"\r\ndb = "here.db"\r\n')
    assert load_settings()[:1] == (str(config.parent / "here.db"),)
    assert load_settings().retention == "1d"
    monkeypatch.setenv("MEMKIT_RETENTION", "2d")
    assert load_settings().retention == "2d"
    assert load_settings(retention="3d").retention == "3d"


@pytest.mark.parametrize("line", ["retention = 30", 'resolver = "gpt"', 'half_life = "0s"', "= x"])
def test_a_bad_setting_names_its_file(config, line):
    config.write_text(line)
    with pytest.raises(InvalidInput, match=r"config\.toml"):
        load_settings()


@pytest.mark.parametrize(
    ("text", "seconds"), [("0s", 0), ("1h30m", 5400), ("2 days", 172800), ("forever", float("inf"))]
)
def test_durations(text, seconds):
    assert parse_duration(text) == seconds


@pytest.mark.parametrize("text", ["", "d", "-1d", "5", "1x", "nand", "1d2"])
def test_what_is_not_a_duration(text):
    with pytest.raises(InvalidInput):
        parse_duration(text)


@pytest.mark.parametrize(
    "text", ["2024-03-25", "2024/03/25", "25.03.2024", "3/25/2024", "March 25, 2024", "25 Mar 2024"]
)
def test_a_date_without_a_zone_is_local(text):
    assert parse_moment(text) == datetime(2024, 3, 25).astimezone()


@pytest.mark.parametrize(
    "text", ["03/04/2024", "March 5", "12", "2024-13-01", "0001-01-01", "9" * 32 + "h"]
)
def test_an_unclear_date_is_refused(text):
    with pytest.raises(InvalidInput):
        parse_moment(text)


def test_as_of_a_day_includes_that_day():
    assert parse_as_of("2024-03-25") > parse_moment("2024-03-25T23:59")
    assert parse_as_of("2024-03-25T00:00") == parse_moment("2024-03-25")


@pytest.mark.parametrize("zone", ["GMT+0200 (Eastern European Standard Time)", "UTC+2", "+02:00"])
def test_an_offset_is_east_of_greenwich(zone):
    assert parse_moment(f"Fri Mar 01 2024 10:00:00 {zone}") == parse_moment("2024-03-01T08:00Z")
