"""Answers Node, a line of JSON for each line of JSON: first a problem, then its programs."""

import json
import os
import resource
import signal
import sys

from . import confine
from .evalplus_tests import EvalPlusTests
from .failure import BadTests, Failure
from .humaneval_tests import HumanEvalTests
from .livecodebench_tests import LiveCodeBenchTests
from .process import Launcher, Process

FORMS = {"humaneval": HumanEvalTests, "evalplus": EvalPlusTests, "livecodebench": LiveCodeBenchTests}
# The tester's own CPU time for one request. It runs out only if a test never ends.
SECONDS = 120


def serve(orders):
    # A test may print, or read.
    requests, replies = open(os.dup(0), encoding="utf-8"), open(os.dup(1), "w")
    launcher = Launcher(orders)
    os.dup2(launcher.nothing, 0)
    os.dup2(launcher.nothing, 1)
    confine.limit(resource.RLIMIT_AS, 2 * confine.MEMORY, resource.RLIM_INFINITY)

    def reply(message):
        print(json.dumps(message), file=replies, flush=True)

    with Process(launcher, {"source": ""}, 10, 10) as trial:
        trial.load()
    reply({"python": sys.version.split()[0]})

    tests = None
    for request in map(json.loads, requests):
        signal.setitimer(signal.ITIMER_PROF, SECONDS)
        try:
            if "form" in request:
                tests = read_tests(launcher, request)
                reply({})
            else:
                reply({**verdict(tests, request), "expected": tests.take_news()})
        except BadTests as fault:
            reply({"fault": str(fault)})


def read_tests(launcher, request):
    try:
        return FORMS[request["form"]](launcher, request)
    except BadTests:
        raise
    except Exception as error:
        raise BadTests(f"Its tests cannot be read. {type(error).__name__}: {error}") from None


def verdict(tests, program):
    try:
        return {"outcome": "correct", "reason": tests.run(program)}
    except Failure as failure:
        # A lone surrogate from a program cannot be stored.
        return {"outcome": failure.outcome, "reason": failure.reason.encode(errors="replace").decode()}
