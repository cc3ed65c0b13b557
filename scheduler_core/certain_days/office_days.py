"""Where the days on which offices close are not just the `holidays` package's public holidays.

Keys are ISO 3166 codes. The package also lists days that only banks, schools, the state or one
faith take off, and half days. Those are left out, as most offices work on them.
"""

# Further categories of the package's, each with how the English names to take begin, or all of it.
ALSO_CLOSED: dict[str, dict[str, tuple[str, ...]]] = {
    "BR": {"optional": ("Carnival", "Corpus Christi")},
    "CA": {
        "optional": (
            *("Victoria Day", "Thanksgiving Day", "Boxing Day"),
            *("Civic Holiday", "Heritage Day", "Natal Day", "Terry Fox Day"),
        )
    },
    "CH": {
        "de_facto": (),
        "optional": ("Saint Berchtold", "Good Friday", "Easter", "Pentecost", "Saint Stephen"),
    },
    "DK": {"optional": ("Constitution Day", "Christmas Eve", "New Year's Eve")},
    "GL": {"optional": ("National Day", "Christmas Eve", "New Year's Eve")},
    "HK": {"optional": ()},  # The general holidays. Its "public" ones are the statutory minimum.
    "JP": {"bank": ()},  # 31 December to 3 January.
    "LI": {"bank": ("Saint Berchtold", "Good Friday", "Christmas Eve", "New Year's Eve")},
    "MO": {"optional": ()},
    "SE": {"de_facto": ()},  # The eves of Midsummer, Christmas and New Year.
    "TT": {"optional": ("Carnival",)},
}
# In place of those, for a country as a whole: federal offices close on more than all provinces do.
ALSO_CLOSED_NATIONWIDE: dict[str, dict[str, tuple[str, ...]]] = {"CA": {"government": ()}}

# Holidays, as (month, day), for which offices close on the next free weekday if they fall at the
# weekend. The law leaves the day to the employer, so the package lists none, or only for Sundays.
SUBSTITUTED = {
    "CA": ((1, 1), (7, 1), (12, 25), (12, 26)),
    "IE": ((1, 1), (3, 17), (12, 25), (12, 26)),
}

# Weekends, with 0 for Sunday. The package gives some countries only their legal day of rest, and
# has none on record for Libya and Palestine.
WEEKENDS = {
    **dict.fromkeys(("AI", "CD", "HK", "KN", "NE", "PY", "TK", "VE"), (0, 6)),
    **dict.fromkeys(("LY", "PS"), (5, 6)),
    "SO": (4, 5),
}

# Nearly every region of these has days of its own, so few people work to the nationwide list.
REGIONAL = frozenset({"AU", "BA", "BQ", "CA", "CH", "ES", "FM", "MY", "SH"})

# The package's United Kingdom has only the days that all four nations share, which leaves out
# Easter Monday and the August bank holiday. Nobody works to that calendar.
USUAL_REGION = {"GB": "ENG"}
