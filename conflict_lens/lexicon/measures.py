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

# (what it measures, its size in the base unit, the base unit): the unit's spellings.
# Units share a base only where the conversion is exact.
_UNITS = {
    ("time", 1, "ms"): "ms millisecond milliseconds",
    ("time", 1000, "ms"): "s sec secs second seconds",
    ("time", 60_000, "ms"): "min mins minute minutes",
    ("time", 3_600_000, "ms"): "h hr hrs hour hours",
    ("time", 86_400_000, "ms"): "d day days night",
    ("time", 604_800_000, "ms"): "wk week weeks",
    ("months", 1, "mo"): "month months mo",
    ("months", 3, "mo"): "quarter quarters",
    ("months", 12, "mo"): "year years yr yrs",
    ("size", 1, "b"): "byte bytes",
    ("size", 2**10, "b"): "kb kib kilobytes",
    ("size", 2**20, "b"): "mb mib megabytes megs",
    ("size", 2**30, "b"): "gb gib gig gigs gigabytes",
    ("size", 2**40, "b"): "tb tib terabytes",
    ("length", 1, "mm"): "mm",
    ("length", 10, "mm"): "cm",
    ("length", 1000, "mm"): "meters metres",
    ("length", 1_000_000, "mm"): "km kilometers kilometres",
    ("length", 1, "in"): "inch inches",
    ("length", 12, "in"): "feet ft",
    ("length", 63_360, "in"): "mile miles",
    ("length", 1, "px"): "px pixels",
    ("mass", 1, "mg"): "mg",
    ("mass", 1000, "mg"): "g grams",
    ("mass", 1_000_000, "mg"): "kg kilos",
    ("mass", 1, "lb"): "lb lbs",
    ("share", 1, "%"): "% percent",
    ("count", 1, "x"): "times x",
    ("clock", 1, "am"): "am a.m",
    ("clock", 1, "pm"): "pm p.m",
    ("clock", 1, ""): "o'clock",
}
UNITS = {word: unit for unit, group in _UNITS.items() for word in group.split()}
BIT_UNITS = ("Kb", "Mb", "Gb")  # not KB, MB and GB
MULTIPLES = {"k": 1000, "m": 1_000_000}
CURRENCY_SIGNS = "$€£¥₹"
CURRENCIES = labelled({"$": "dollar dollars usd bucks", "€": "euro euros eur", "£": "pounds gbp"})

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
    "annual": "year",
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
