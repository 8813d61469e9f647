"""LiveCodeBench's form: pairs of an input and an output, for a method or for standard input."""

import base64
import decimal
import json
import os
import tempfile
import zlib

from .failure import BadTests, Failure, brief, call_text, wrong
from .process import Exited, Process, packed, value_of
from .tests import Tests
from .wire import decode

SECONDS = 6
# Its programs find these names imported. The order matters: `pow` is the built-in one, and `random` the module.
STARRED = """string re datetime collections heapq bisect copy math random statistics itertools functools operator io sys
    json builtins typing""".split()
PREAMBLE = "\n".join(
    [
        *(f"from {module} import *" for module in STARRED),
        *(f"import {module}" for module in STARRED[:-2]),
        "sys.setrecursionlimit(50000)",
        "if hasattr(sys, 'set_int_max_str_digits'): sys.set_int_max_str_digits(50000)",
    ]
)


class LiveCodeBenchTests(Tests):
    def __init__(self, launcher, request):
        row = request["row"]
        self.launcher, self.entry = launcher, json.loads(row.get("metadata") or "{}").get("func_name")
        cases = read_cases(row["public_test_cases"]) + read_cases(row.get("private_test_cases"))
        if not cases:
            raise BadTests("It has no test cases.")
        self.cases = [(case["input"], case["output"]) for case in cases]
        if self.entry:
            self.cases = [(list(map(json.loads, given.split("\n"))), json.loads(due)) for given, due in self.cases]
            self.calls = [(packed(arguments), SECONDS) for arguments, _ in self.cases]

    def run(self, program):
        loading = {"source": program["text"], "preamble": PREAMBLE}
        if self.entry:
            self.call_method({**loading, "entry": self.entry, "is_method": True})
        else:
            for number, (given, expected) in enumerate(self.cases, 1):
                try:
                    self.run_script(loading, given, expected)
                except Failure as failure:
                    raise failure.at(f"Test {number}, input {brief(given)}")
        return f"passes {len(self.cases)} tests"

    def call_method(self, program):
        with Process(self.launcher, program, SECONDS, SECONDS * (len(self.cases) + 1)) as process:
            process.load()
            process.ask(self.calls)
            for number, (arguments, expected) in enumerate(self.cases, 1):
                try:
                    answer = value_of(process.receive(SECONDS))
                    if (list(answer) if isinstance(answer, tuple) else answer) != expected:
                        raise wrong(answer, expected)
                except Failure as failure:
                    raise failure.at(f"Test {number}, {call_text(self.entry, arguments)}")

    def run_script(self, program, given, expected):
        with memory_file() as stdin, memory_file() as stdout:
            stdin.write(given.encode())
            stdin.seek(0)
            with Process(self.launcher, program, SECONDS, SECONDS + 1, stdin.fileno(), stdout.fileno()) as process:
                try:
                    process.load()
                except Exited:
                    pass  # A script is graded by what it has printed, however it leaves.
            stdout.seek(0)
            printed = stdout.read().decode(errors="replace")
        ours, theirs = printed.strip().split("\n"), expected.strip().split("\n")
        if len(ours) != len(theirs) or not all(map(same_line, ours, theirs)):
            raise wrong(printed.strip(), expected.strip())


def read_cases(text):
    """Private cases are often JSON, pickled, compressed and in base 64. The pickle is read as plain data only."""
    if not text:
        return []
    return json.loads(text if text.lstrip().startswith("[") else decode(zlib.decompress(base64.b64decode(text))))


def same_line(ours, theirs):
    """Equal but for the spaces at the ends, or as lists of exact decimals."""
    try:
        return ours.strip() == theirs.strip() or numbers(ours) == numbers(theirs)
    except decimal.InvalidOperation:
        return False


def numbers(line):
    return list(map(decimal.Decimal, line.split()))


def memory_file():
    return open(os.memfd_create("stream"), "w+b") if hasattr(os, "memfd_create") else tempfile.TemporaryFile()
