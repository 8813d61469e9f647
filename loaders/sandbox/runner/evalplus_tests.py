"""The form of HumanEval+ and MBPP+: lists of inputs, on which a program must agree with the canonical solution."""

import contextlib
import hashlib
import json

from .evalplus_rules import MATCH_OR_NONE, agreement, restore_types
from .failure import BadTests, Failure, call_text, reference_solution, wrong
from .process import Process, packed, value_of
from .tests import FunctionTests
from .wire import holds_opaque

# As in EvalPlus: a test may take four times as long as the canonical solution does, and at least a second.
LEAST_SECONDS, FACTOR, TOTAL_SECONDS = 1, 4, 60
LOAD_SECONDS, REFERENCE_SECONDS = 10, 600


class EvalPlusTests(FunctionTests):
    """Some answers are hundreds of megabytes, so what is kept of each is a digest, and the time that it took.

    An answer with another digest may still be right, and only then is the expected value itself fetched.
    """

    def __init__(self, launcher, request):
        row = request["row"]
        super().__init__(launcher, row)
        self.task, self.row = str(row.get("task_id")), row
        self.suites = ["base", "plus"] if request["tests"] == "plus" and row.get("plus_input") else ["base"]
        self.agrees, self.is_by_value = agreement(self.task, self.entry, float(row.get("atol") or 0))
        self.expected, self.has_news = request["expected"] or {}, False
        self.inputs, self.values = {}, {}
        if not self.cases("base"):
            raise BadTests("Its base_input is empty.")

    def take_news(self):
        news, self.has_news = self.has_news, False
        return self.expected if news else None

    def run(self, program):
        counts = [f"{self.run_suite(suite, self.whole(program))} {suite}" for suite in self.suites]
        return f"passes {' and '.join(counts)} tests"

    def cases(self, suite):
        """Each test's arguments, the same packed, the digest of its answer, and its seconds."""
        if suite not in self.inputs:
            try:
                inputs = [restore_types(self.task, each) for each in json.loads(self.row[f"{suite}_input"])]
            except (ValueError, TypeError) as error:
                raise BadTests(f"Its {suite}_input is not a list of lists of arguments: {error}") from None
            calls = list(map(packed, inputs))
            if suite not in self.expected:
                self.expected[suite], self.has_news = self.run_reference(inputs, calls), True
            self.inputs[suite] = [(*case, *known) for *case, known in zip(inputs, calls, self.expected[suite])]
        return self.inputs[suite]

    def start_reference(self):
        return Process(self.launcher, self.reference, LOAD_SECONDS, REFERENCE_SECONDS)

    def run_reference(self, inputs, calls):
        expected = []
        with reference_solution(), self.start_reference() as process:
            process.load()
            process.ask([(call, REFERENCE_SECONDS) for call in calls])
            for arguments in inputs:
                try:
                    answer = process.receive(LOAD_SECONDS)
                    if holds_opaque(answer) and self.entry not in MATCH_OR_NONE:
                        raise Failure("error", "the answer is not plain data, so no other can be compared with it")
                except Failure as failure:
                    raise failure.at(call_text(self.entry, arguments))
                expected.append([digest(answer), round(max(LEAST_SECONDS, FACTOR * process.spent), 2)])
        return expected

    def run_suite(self, suite, program):
        cases = self.cases(suite)
        total = TOTAL_SECONDS + sum(seconds for *_, seconds in cases if seconds > LEAST_SECONDS)
        with contextlib.ExitStack() as stack:
            process, reference = stack.enter_context(Process(self.launcher, program, LOAD_SECONDS, total)), None
            process.load()
            process.ask([(call, seconds) for _, call, _, seconds in cases])
            for index, (arguments, call, expected, seconds) in enumerate(cases):
                try:
                    answer = process.receive(seconds)
                    if self.is_by_value and digest(answer) == expected:
                        continue
                    if expected not in self.values:
                        with reference_solution():
                            if not reference:
                                reference = stack.enter_context(self.start_reference())
                                reference.load()
                            self.values[expected] = reference.call(call, REFERENCE_SECONDS)
                    value = value_of(answer)
                    if not self.agrees(value, self.values[expected], arguments):
                        raise wrong(value, self.values[expected])
                except Failure as failure:
                    raise failure.at(f"{suite.title()} test {index + 1}, {call_text(self.entry, arguments)}")
        return len(cases)


def digest(answer):
    return hashlib.sha256(answer).hexdigest()[:24]
