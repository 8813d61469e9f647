"""Why a program did not pass, in words that fit on a line or two."""

import contextlib
import reprlib

LONGEST = 160


class Failure(BaseException):
    """Not an Exception, so that a test's own `except` does not swallow it."""

    def __init__(self, outcome, detail):
        self.outcome, self.detail, self.test = outcome, detail, None

    def at(self, test):
        self.test = self.test or test
        return self

    @property
    def reason(self):
        return f"{self.test or 'On loading'}: {self.detail}"


class BadTests(Exception):
    """The fault is in the problem, so no program gets a verdict."""


@contextlib.contextmanager
def reference_solution():
    try:
        yield
    except Failure as failure:
        raise BadTests(f"Its own solution fails. {failure.reason}") from None


class Brief(reprlib.Repr):
    def __init__(self):
        super().__init__()
        self.maxlevel = 4
        self.maxlist = self.maxtuple = self.maxset = self.maxdict = 16
        self.maxstring = self.maxother = LONGEST

    def repr_int(self, number, level):
        bits = number.bit_length()
        return f"<an integer of {bits} bits>" if bits > 10_000 else super().repr_int(number, level)


def clip(text):
    return text if len(text) <= LONGEST else f"{text[:LONGEST]}…"


def brief(value):
    return clip(Brief().repr(value))


def call_text(entry, arguments):
    return f"{entry}({clip(', '.join(map(brief, arguments)))})"


def wrong(answer, expected):
    return Failure("wrong", f"gave {brief(answer)}, expected {brief(expected)}")
