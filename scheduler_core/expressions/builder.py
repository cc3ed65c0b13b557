"""Turning syntax into nodes.

Each date function becomes three steps: read the text, compute, and write the result. Where one
function's text goes straight into another, the writing and reading cancel out.
"""

from collections.abc import Callable
from functools import partial

from scheduler_core import lazy
from scheduler_core.expressions.compiler import value_of
from scheduler_core.expressions.dates import reading, timestamps
from scheduler_core.expressions.dates.formats import ROUND_TRIP, DateFormat, date_format_of
from scheduler_core.expressions.dates.locales import DEFAULT_LOCALE
from scheduler_core.expressions.dates.substrings import CUTS, formats_of_cut
from scheduler_core.expressions.errors import Invalid, Unknown, misused
from scheduler_core.expressions.functions.numbers import COMPARISONS
from scheduler_core.expressions.nodes import FUNCTIONS, LOGIC, Functions, Node, Nodes, Op
from scheduler_core.expressions.parser import Call, Literal, Syntax
from scheduler_core.times.instants import DAY, HOUR
from scheduler_core.times.zones import UTC_ZONE
from scheduler_core.wording import shown

_TAKE_STAMPS = ("ticks", "dayofweek", "dayofmonth", "dayofyear", "datedifference")
_RELATIVE = (*COMPARISONS, "equals", "sub")
_TIME_SUFFIX = lazy.pattern("[T ][0-9:.Z]{1,20}")
_SAMPLE: timestamps.Stamp = (638_362_352_590_000_001, True)  # 22 November 2023, 07:34:19.0000001.


def format_written(node: Node) -> DateFormat | None:
    """The format in which a node writes a timestamp. None for other nodes, or if it can vary."""
    if node.op is Op.WRITE and all(arg.is_constant for arg in node.args[1:]):
        return date_format_of(*(arg.value for arg in node.args[1:]))
    return None


def is_evaluated(name: str) -> bool:
    """Whether we evaluate the function with this lower-case name."""
    return name in FUNCTIONS or name in _DATE_FUNCTIONS or name in LOGIC


class Builder(Nodes):
    """Builds nodes from syntax. Most methods build the date function of a similar name."""

    def __init__(
        self, functions: Functions | None = None, now: timestamps.Stamp | None = None
    ) -> None:
        """Without `now`, the time is left open, to be given at each evaluation."""
        super().__init__()
        self._supplied = functions or {}
        self._now = self.constant(now) if now else self.call(Op.NOW)

    def build(self, syntax: Syntax) -> Node:
        """The node for some syntax. Never raises: what has no value is an UNKNOWN node."""
        if isinstance(syntax, Literal):
            return self.constant(syntax.value)
        try:
            return self._function(syntax)
        except Unknown as reason:
            return self.unknown(reason)
        except TypeError:  # A date function was given the wrong number of arguments.
            return self.unknown(misused(syntax.spelling))

    def _function(self, syntax: Call) -> Node:
        name = syntax.name
        if name in LOGIC:
            return self._logic(syntax)
        args = [self.build(arg) for arg in syntax.args]
        if name in self._supplied:
            return self.constant(self._supplied[name](*map(value_of, args)))
        if name in _DATE_FUNCTIONS:
            return _DATE_FUNCTIONS[name](self, *args)
        if name in _TAKE_STAMPS:
            return self.call(name, *map(self.read, args))
        if name == "startswith" and len(args) == 2 and isinstance(args[1].value, str):
            args[0] = self._cut("take", [args[0], self.constant(len(args[1].value))]) or args[0]
        if name == "concat" and len(args) == 2 and (joined := self._with_suffix(*args)):
            return joined
        if name in _RELATIVE and all(arg.op == "ticks" and len(arg.args) == 1 for arg in args):
            times = [self._on_any_day(arg.args[0]) for arg in args]
            args = [self.call("ticks", time) for time in times if time] if all(times) else args
        if name in FUNCTIONS:
            return (name in CUTS and self._cut(name, args)) or self.call(name, *args)
        if faulty := [arg for arg in args if isinstance(arg.value, Invalid)]:
            return faulty[0]
        raise Unknown(f"It uses {shown(syntax.spelling + '()')}, whose value is not known here.")

    def _logic(self, syntax: Call) -> Node:
        if len(syntax.args) != 3 if syntax.name == "if" else not syntax.args:
            raise misused(syntax.name)
        first = self.build(syntax.args[0])
        if syntax.name == "if" and isinstance(first.value, bool):
            return self.build(syntax.args[1 if first.value else 2])
        node = self.call(syntax.name, first, *map(self.build, syntax.args[1:]))
        return node if any(arg.args for arg in node.args) else self.constant(value_of(node))

    def _cut(self, name: str, args: list[Node]) -> Node | None:
        """substring(), split() and the like of a written timestamp, as a format, or None."""
        if not args or not (date_format := format_written(args[0])):
            return None
        stamp = args[0].args[0]
        found = formats_of_cut(date_format, FUNCTIONS[name], [arg.value for arg in args[1:]])
        if isinstance(found, list):
            return self.call("createarray", *(self.write(stamp, self.constant(p)) for p in found))
        return self.write(stamp, self.constant(found)) if found else None

    def _with_suffix(self, written: Node, suffix: Node) -> Node | None:
        """concat() of a date and a time such as 'T08:00:00Z', as one format, or None."""
        if not format_written(written) or not _TIME_SUFFIX.fullmatch(str(suffix.value)):
            return None
        stamp, format_arg, locale = written.args
        if format_arg.value != "yyyy-MM-dd":
            return None
        return self.write(stamp, self.constant(f"yyyy-MM-dd'{suffix.value}'"), locale)

    def _on_any_day(self, stamp: Node) -> Node | None:
        """Moves a time that was read without a date from today to a fixed day. Otherwise None.

        Where the date cancels out, this lets the result be the same on every day.
        """
        match stamp:
            case Node(Op.READ, (Node("concat", (day, time)),)) if day is self._today():
                return self.call(Op.READ, self.call("concat", self.constant("2000-01-02 "), time))
        return None

    def _today(self) -> Node:
        return self.utc_now(self.constant("yyyy-MM-dd "))

    def read(self, text: Node) -> Node:
        """A node for the timestamp in a text."""
        date_format = format_written(text)
        sample = date_format.write(_SAMPLE) if date_format else text.value
        if isinstance(sample, str) and reading.TIME_ALONE.fullmatch(sample.strip()):
            # .NET takes a time alone to be today's.
            text = self.call("concat", self._today(), text)
        elif date_format and (kept := self._kept_by(date_format, text.args[0])):
            return kept
        return self.call(Op.READ, text)

    def _kept_by(self, date_format: DateFormat, stamp: Node) -> Node | None:
        """The timestamp that writing in this format and reading back gives, or None if unsure."""
        fields, round_trip = date_format.fields, date_format_of(ROUND_TRIP)
        if (fields, date_format.texts) == (round_trip.fields, round_trip.texts):
            return stamp
        if "yyyy" not in fields or any(field[-1] in "fFK" for field in fields):
            return None
        # A morning and an evening, early and late in a month, show up any field that is misread.
        samples = [_SAMPLE, timestamps.shift(_SAMPLE, -19 * DAY + 12 * HOUR)]
        try:
            read_back = [reading.read(date_format.write(sample)) for sample in samples]
        except Unknown:
            return None
        wanted = [timestamps.truncate(sample, date_format.step)[0] for sample in samples]
        if [ticks for ticks, _ in read_back] != wanted or not _is_plain(date_format):
            return None
        marked = self.call(Op.MARK, stamp, self.constant(read_back[0][1]))
        return self.call(Op.TRUNCATE, marked, self.constant(date_format.step))

    def write(
        self, stamp: Node, format_arg: Node | None = None, locale: Node | None = None
    ) -> Node:
        """A node for a timestamp's text. Raises Unknown for a bad constant format."""
        written_as = (
            format_arg or self.constant(ROUND_TRIP),
            locale or self.constant(DEFAULT_LOCALE),
        )
        node = self.call(Op.WRITE, stamp, *written_as)
        format_written(node)  # A bad format fails whatever the time.
        return node

    def utc_now(self, format_arg: Node | None = None) -> Node:
        return self.write(self._now, format_arg)

    def format(
        self, text: Node, format_arg: Node | None = None, locale: Node | None = None
    ) -> Node:
        node = self.write(stamp := self.read(text), format_arg, locale)
        shows = format_written(node)
        time = self._on_any_day(stamp) if shows and not shows.date_fields else None
        return self.write(time, format_arg, locale) if time else node

    def add(self, text: Node, count: Node, unit: Node, format_arg: Node | None = None) -> Node:
        stamp = self.read(text)
        if not unit.is_constant:
            return self.write(self.call(Op.ADD, stamp, count, unit), format_arg)
        seconds, months = timestamps.unit_length(unit.value)
        amount = self.call(Op.TIMES, count, self.constant(seconds or months))
        return self.write(self.call(Op.SHIFT if seconds else Op.MONTHS, stamp, amount), format_arg)

    def add_units(
        self, text: Node, count: Node, format_arg: Node | None = None, *, unit: str
    ) -> Node:
        return self.add(text, count, self.constant(unit), format_arg)

    def subtract(self, text: Node, count: Node, unit: Node, format_arg: Node | None = None) -> Node:
        return self.add(text, self.call(Op.TIMES, count, self.constant(-1)), unit, format_arg)

    def start_of(self, text: Node, format_arg: Node | None = None, *, seconds: int) -> Node:
        return self.write(
            self.call(Op.TRUNCATE, self.read(text), self.constant(seconds)), format_arg
        )

    def start_of_month(self, text: Node, format_arg: Node | None = None) -> Node:
        return self.write(self.call("startofmonth", self.read(text)), format_arg)

    def from_utc(self, text: Node, zone: Node, format_arg: Node | None = None) -> Node:
        return self.write(
            self.call(Op.FROM_UTC, self.read(text), self.call(Op.ZONE, zone)), format_arg
        )

    def to_utc(self, text: Node, zone: Node, format_arg: Node | None = None) -> Node:
        return self.write(
            self.call(Op.TO_UTC, self.read(text), self.call(Op.ZONE, zone)), format_arg
        )

    def convert(
        self, text: Node, source: Node, target: Node, format_arg: Node | None = None
    ) -> Node:
        in_utc = isinstance(source.value, str) and timestamps.zone(source.value) is UTC_ZONE
        return self.from_utc(text if in_utc else self.to_utc(text, source), target, format_arg)


def _is_plain(date_format: DateFormat) -> bool:
    """Whether a format has no literal digits, which might agree with the samples by chance."""
    return not any(character.isdigit() for text in date_format.texts for character in text)


_DATE_FUNCTIONS: dict[str, Callable[..., Node]] = {
    "utcnow": Builder.utc_now,
    "formatdatetime": Builder.format,
    "parsedatetime": lambda builder, *args: builder.write(builder.call("parsedatetime", *args)),
    "addseconds": partial(Builder.add_units, unit="Second"),
    "addminutes": partial(Builder.add_units, unit="Minute"),
    "addhours": partial(Builder.add_units, unit="Hour"),
    "adddays": partial(Builder.add_units, unit="Day"),
    "addtotime": Builder.add,
    "subtractfromtime": Builder.subtract,
    "getfuturetime": lambda builder, *args: builder.add(builder.utc_now(), *args),
    "getpasttime": lambda builder, *args: builder.subtract(builder.utc_now(), *args),
    "startofhour": partial(Builder.start_of, seconds=HOUR),
    "startofday": partial(Builder.start_of, seconds=DAY),
    "startofmonth": Builder.start_of_month,
    "convertfromutc": Builder.from_utc,
    "converttoutc": Builder.to_utc,
    "converttimezone": Builder.convert,
}
