"""Numbers, units and the calendar."""

from .notation import labelled, words

NUMBER_WORDS = {
    word: str(number)
    for number, word in enumerate(
        """zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen
        fifteen sixteen seventeen eighteen nineteen twenty""".split()
    )
}
for _tens, _name in enumerate("twenty thirty forty fifty sixty seventy eighty ninety".split(), 2):
    NUMBER_WORDS[_name] = f"{_tens}0"

# unit -> (what it measures, its size). Units convert only where the conversion is exact.
_UNITS = {
    ("time", 1): "ms millisecond milliseconds",
    ("time", 1000): "s sec secs second seconds",
    ("time", 60_000): "min mins minute minutes",
    ("time", 3_600_000): "h hr hrs hour hours",
    ("time", 86_400_000): "d day days night",
    ("time", 604_800_000): "wk week weeks",
    ("months", 1): "month months mo",
    ("months", 3): "quarter quarters",
    ("months", 12): "year years yr yrs",
}
SCALED_UNITS = {word: unit for unit, group in _UNITS.items() for word in group.split()}
PLAIN_UNITS = labelled(
    {
        "size": "kb mb gb tb kib mib gib tib byte bytes gig gigs gigabytes megabytes",
        "count": "times x",
        "share": "% percent",
        "money": "dollar dollars euro euros pounds usd eur gbp bucks",
        "length": "mm cm km mile miles meters metres feet ft inch inches px",
        "mass": "mg g kg lb lbs kilos grams",
        "clock": "am pm a.m. p.m. o'clock",
    }
)
SAME_UNIT = {"percent": "%", "a.m.": "am", "p.m.": "pm", "gigs": "gb", "gigabytes": "gb"}
CURRENCY_SIGNS = "$€£¥₹"

# A rate, as the period between two occurrences.
RATES = {
    "hourly": "hour",
    "daily": "day",
    "nightly": "night",
    "weekly": "week",
    "monthly": "month",
    "quarterly": "quarter",
    "yearly": "year",
    "annually": "year",
}

_MONTHS = """january february march april may june july august september october november
    december""".split()
MONTHS = {name: month[:3] for month in _MONTHS for name in (month, month[:3])} | {"sept": "sep"}
_WEEKDAYS = "monday tuesday wednesday thursday friday saturday sunday".split()
WEEKDAYS = {name: day for day in _WEEKDAYS for name in (day, day + "s")}
PERIODS = words("""day while holiday week month year night morning afternoon evening weekend quarter
    sprint season spring summer autumn fall winter semester""")

# After these a number is a setting. After any other noun it names something: "ticket 77".
SETTING_NOUNS = words("""port version floor level room desk gate extension size age page-size tier
    grade net priority v number locker seat suite apartment unit platform rank""")
