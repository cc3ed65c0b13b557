"""The words of schedules. Each spelling stands for a symbol of the grammar, and may have a value.

Spellings are in lower case, with a space wherever people write a space or a hyphen.
"""

from typing import Any

from scheduler_core.times.formatting import MONTHS, WEEKDAYS
from scheduler_core.times.instants import USUAL_WEEKEND

WEEKEND = frozenset(USUAL_WEEKEND)
LONG_UNITS = ("day", "week", "month", "quarter", "year")  # The shortest first.

_SPELLINGS = {
    ",": "also",
    "a": "a, an",
    "after": "after, following",
    "about": "about, regarding, about pending",
    "all": "all",
    "by_clock": "by the clock",
    "ago": "earlier",
    "all_day": "all day, all day long, around the clock, round the clock, 24 hours a day, "
    "day and night, throughout the day, 24 hours",
    "always": "all year, all year round, year round, forever, indefinitely, with no end date, "
    "no end date, 365 days a year, sharp, exactly, precisely, on the dot, local time, my time, "
    "inclusive, recurring, repeating, repeats, repeated, repeat, recur, recurs, without fail, "
    "in total, total, onwards, onward, going forward, from now on, "
    "until further notice",
    "am": "am, a m",
    "and": "and, plus, as well as, and also, and again, then again, and then again, and once more",
    "at": "at",
    "before": "before, prior to, preceding, ahead of",
    "between": "between, btw, between the hours of",
    "both": "both",
    "but": "but, however",
    "counting": "counting from, counted from, anchored on, anchored to, anchored at",
    "day": "day, days, d, calendar day, calendar days",
    "end": "end, close",
    "ending": "ending, ends, stop, stops, stopping, finishing, finish, expires, expiring, "
    "last run, final run, the last run, end date, last one",
    "every": "every, each, q, evry, ev, evey, evrey, eveyr, each and every, every single",
    "except": "except, except for, excepting, excluding, excl, exclude, but not, not, never, "
    "but never, other than, apart from, skipping, skip, skips, but skip, barring, with the "
    "exception of, save for, not including, omitting, leaving out, minus, no, no runs, "
    "not counting, do not run, don't run, dont run, should not run, shouldn't run, "
    "must not run, not run, paused, pause, pausing, avoiding, avoid, without, but no, w / o",
    "left_out": "excluded, excepted, skipped, off",
    "for": "for",
    "from": "from",
    "half": "half",
    "holiday": "holiday, holidays, public holiday, public holidays, bank holiday, bank holidays, "
    "federal holiday, federal holidays, national holiday, national holidays, "
    "statutory holiday, statutory holidays, legal holidays, official holidays, hols, "
    "bank hols, public hols",
    "hour": "hour, hours, hr, hrs, h",
    "if": "if, when, whenever, provided, as long as",
    "in": "in, during, throughout",
    "including": "including, incl, even on, even at",
    "into": "into, onto, via, across",
    "instead": "instead",
    "is": "is, falls, lands, fall, land, are, would fall, happens to be, falls in",
    "it": "it, that, this date, that date, the date, that day, they, either, it's, its, that's",
    "minute": "minute, minutes, min, mins, mn",
    "month": "month, months, mo, mth, mths, calendar month",
    "moved": "move, moved, moving, moves, shift, shifted, shifting, roll, rolled, rolling, rolls, "
    "push, pushed, use, bring, brought, postpone, postponed, defer, deferred",
    "nearest": "nearest, closest",
    "next": "next, the following",
    "noon": "noon, midday, mid day",
    "midnight": "midnight",
    "now": "now, immediately, right away, right now",
    "oclock": "o'clock, oclock, o clock",
    "of": "of",
    "older": "older than, newer than",
    "on": "on",
    "once": "once, one time, one off, just once, only once, a single time, single run",
    "only": "only, just",
    "or": "or, nor",
    "other": "other",
    "alternate": "alternate, alternating, alt",
    "outside": "outside, outside of",
    "past": "past",
    "per": "per",
    "pm": "pm, p m",
    "previous": "previous, prior, the preceding",
    "quarter": "quarter, quarters, qtr, calendar quarter",
    "runs": "runs, occurrences, occurrence, executions, iterations, repetitions, checks",
    "seconds": "seconds, sec, secs, s",
    "rest": "rest, remainder",
    "shorter": "shorter, short",
    "starting": "starting, starts, start, beginning, begins, begin, commencing, effective, as of, "
    "first run, the first run, first one, start date, since, with the first run, first occurrence",
    "the": "the",
    "then": "then, in which case, in that case",
    "this": "this, this coming, the coming, coming",
    "through": "through, thru, up to and including, through to, to and including, "
    "until and including",
    "time": "time, time zone, timezone, tz, standard time, daylight time",
    "times": "times, x",
    "to": "to",
    "unless": "unless, except when, except if, but not if, but not when, not if, skip if",
    "until": "until, till, til, 'til, up to, up until, untill",
    "week": "week, weeks, wk, wks",
    "with": "with",
    "within": "within",
    "workday": "weekday, weekdays, week day, week days, workday, workdays, work day, work days, "
    "working day, working days, business day, business days, biz day, biz days, wkday, "
    "wkdays, bd, wd",
    "workweek": "work week, workweek, working week, business week, during the week",
    "weekend": "weekend, weekends, week end, week ends, weekend day, weekend days, wknd, wknds",
    "year": "year, years, yr, yrs, calendar year",
    "interval": "interval, intervals, increments, frequency, basis, cadence",
    "back": "back, backward, backwards",
    "forward": "forward, forwards",
    "top": "top",
    # These are in the sentences that we write.
    "window": "a window, a sliding window, sliding window",
    "delay": "with a delay of",
    "listed": "holidays listed to, dates listed to",
    "has_one": "that has one, when there is one, if there is one, where there is one, if any",
    "by_date": "the hours after midnight count as the next day",
    "as_weekend": "as the weekend",
    "no_weekend": "with no weekend",
    "worked": "taking in the weekend days that are worked there",
    "waits": "then waits, then wait",
}

# Words that stand for several.
SHORTHANDS = {
    "everyday": "every day",
    "24/7": "all_day",
    "24x7": "all_day",
    "7 days a week": "every day",
    "seven days a week": "every day",
    "all week": "every day",
    "all days": "every day",
    "day of the week": "day",
    "days of the week": "day",
    "minutely": "every minute",
    "half hourly": "every half hour",
    "quarter hourly": "every quarter hour",
    "fortnight": "2 week",
    "twice": "2 times",
    "thrice": "3 times",
    "eom": "end of month",
    "eoq": "end of quarter",
    "eoy": "end of year",
    "weeknight": "workday night",
    "weeknights": "workday night",
    "tonight": "today night",
    "penultimate": "2nd last",
    "next to last": "2nd last",
    "last but one": "2nd last",
    "patch tuesday": "the 2nd tuesday of the month",
    "odd days": f"day {' and '.join(map(str, range(1, 32, 2)))} of the month",
    "even days": f"day {' and '.join(map(str, range(2, 32, 2)))} of the month",
    "every even hour": "every 2 hour by_clock",
    "mwf": "mon and wed and fri",
    "mtwtf": "mon to fri",
    "mtwrf": "mon to fri",
    "mtwthf": "mon to fri",
    "tth": "tue and thu",
    "tuth": "tue and thu",
    "tr": "tue and thu",
    "mw": "mon and wed",
    "christmas": "25 december",
    "christmas day": "25 december",
    "christmas eve": "24 december",
    "boxing day": "26 december",
    "new year's day": "1 january",
    "new years day": "1 january",
    "new year's eve": "31 december",
    "new years eve": "31 december",
}

_UNITS = ["one", "two", "three", "four", "five", "six", "seven", "eight", "nine"]
_TEENS = "ten eleven twelve thirteen fourteen fifteen sixteen seventeen eighteen nineteen"
_TENS = ["twenty", "thirty", "forty", "fifty", "sixty", "seventy", "eighty", "ninety"]
_ODD_ORDINALS = {"one": "first", "two": "second", "three": "third", "five": "fifth"}
_ODD_ORDINALS |= {"eight": "eighth", "nine": "ninth", "twelve": "twelfth"}
_SHORT_WEEKDAYS = ("su suns", "mons", "t tu tues", "w weds", "th thur thurs", "f fr", "sa sats")
# How often each of these words says to run, as a count and the symbol of a unit.
_ADVERBS = {
    "hourly": (1, "hour"),
    "hrly": (1, "hour"),
    "wkly": (1, "week"),
    "mthly": (1, "month"),
    "qtrly": (1, "quarter"),
    "daily": (1, "day"),
    "dialy": (1, "day"),
    "weekly": (1, "week"),
    "fortnightly": (2, "week"),
    "monthly": (1, "month"),
    "quarterly": (1, "quarter"),
    "yearly": (1, "year"),
    "annually": (1, "year"),
    "annual": (1, "year"),
    "semiannually": (6, "month"),
    "semi annually": (6, "month"),
    "half yearly": (6, "month"),
}


def _numbers() -> dict[str, int]:
    numbers = {name: value for value, name in enumerate([*_UNITS, *_TEENS.split()], 1)}
    for tens, name in enumerate(_TENS, 2):
        numbers[name] = tens * 10
        numbers |= {f"{name} {unit}": tens * 10 + ones for ones, unit in enumerate(_UNITS, 1)}
    return numbers


def _ordinal(number: str) -> str:
    *tens, last = number.split()
    regular = last[:-1] + "ieth" if last.endswith("y") else last + "th"
    return " ".join([*tens, _ODD_ORDINALS.get(last, regular)])


def _words() -> dict[str, tuple[str, Any]]:
    words: dict[str, tuple[str, Any]] = {
        spelling: (symbol, None)
        for symbol, spellings in _SPELLINGS.items()
        for spelling in spellings.split(", ")
    }
    numbers = _numbers()
    for name, number in numbers.items():
        words |= {name: ("num", number), _ordinal(name): ("ord", number)}
        for minutes in ("fifteen", "thirty", "forty five") if number <= 12 else ():
            words[f"{name} {minutes}"] = ("hhmm", f"{number}:{numbers[minutes]}")
    for day, name in enumerate(map(str.lower, WEEKDAYS)):
        spellings = [name, f"{name}s", f"{name}'s", name[:3], *_SHORT_WEEKDAYS[day].split()]
        words |= dict.fromkeys(spellings, ("weekday", day))
    for month, name in enumerate(map(str.lower, MONTHS), 1):
        words |= dict.fromkeys([name, name[:3]], ("monthname", month))
    for part in ("morning", "afternoon", "evening", "night"):
        words |= dict.fromkeys([part, f"{part}s"], ("daypart", part))
    words |= {adverb: ("adverb", how_often) for adverb, how_often in _ADVERBS.items()}
    return words | {
        "sept": ("monthname", 9),
        "second": ("second", 2),  # A place in order, or a unit.
        "m": ("m", 1),  # Monday, or minutes.
        "last": ("last", -1),
        "final": ("last", -1),
        "nightly": ("nightly", None),
        "overnight": ("daypart", "night"),
        "today": ("relative", 0),
        "tomorrow": ("relative", 1),
        "tmrw": ("relative", 1),
        "day after tomorrow": ("relative", 2),
    }


WORDS = _words()

# Words with no one meaning: why, and what could be written in their place.
_EVERY_OTHER_WEEK = (
    "{} can mean every two weeks, or twice a week.",
    "every 2 weeks",
    "twice a week",
)
_EVERY_OTHER_MONTH = (
    "{} can mean every two months, or twice a month.",
    "every 2 months",
    "on the 1st and 15th of every month",
)
_OFFICE_HOURS = ("{} differ from place to place.", "09:00 to 17:00", "08:00 to 18:00")
_END_OF_DAY = ("{} is no one time.", "17:00", "18:00", "23:59")
_TWICE_A_YEAR = ("{} can mean twice a year, or every two years.", "every 6 months")
_TWICE_A_MONTH = ("{} does not say which days.", "on the 1st and 15th of every month")
UNCLEAR: dict[str, tuple[str, ...]] = {
    **dict.fromkeys(["biweekly", "bi weekly"], _EVERY_OTHER_WEEK),
    **dict.fromkeys(["bimonthly", "bi monthly"], _EVERY_OTHER_MONTH),
    **dict.fromkeys(["biannually", "bi annually", "biannual"], _TWICE_A_YEAR),
    **dict.fromkeys(["business hours", "office hours", "working hours"], _OFFICE_HOURS),
    **dict.fromkeys(["work hours", "opening hours", "normal business hours"], _OFFICE_HOURS),
    **dict.fromkeys(["eod", "cob", "end of day", "end of the day"], _END_OF_DAY),
    "close of business": _END_OF_DAY,
    **dict.fromkeys(["lunchtime", "lunch time", "lunch"], ("{} is no one time.", "12:00", "13:00")),
    **dict.fromkeys(["mid month", "middle of the month"], ("{} is no one day.", "15th monthly")),
    **dict.fromkeys(["semimonthly", "semi monthly"], _TWICE_A_MONTH),
    **dict.fromkeys(
        [
            f"{edge} of {which} week"
            for edge in ("start", "beginning", "end", "first day", "last day")
            for which in ("the", "each", "every")
        ],
        ("{} is not the same day for everyone.", "Monday", "Friday", "Sunday"),
    ),
    "first week": ("{} can be the first seven days, or begin on a Monday.", "first 7 days"),
    "last week of": ("{} can be the last seven days, or begin on a Monday.", "last 7 days of"),
    "first weekend": ("{} can lie in two months.", "first Saturday", "first Saturday and Sunday"),
    "few": ("{} is no one number.", "2", "3", "5"),
    "couple of": ("{} is no one number.", "2", "3"),
}
